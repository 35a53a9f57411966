"""Whether a subject has ended, so that its figures rightly stand still."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from typing import NamedTuple

from ..document.document import Box, PageFacts
from ..findings.evidence import Context
from ..wikitext.values import Date, Value
from .dating import ENDS, KIND, fields_named

_ASIDE = re.compile(r"\([^()]*\)")
_YEAR = re.compile(r"\b\d{3,4}\b")


class Sign(Enum):
    """What shows an ending, in the bot's own words."""

    FIELD = "“{field}” says that its subject has ended"
    LAST_DATE = "the date in “{field}” suggests that its subject has ended"
    SPAN = "the years in “{field}” have ended"
    TEMPLATE = "this infobox is for things of the past"
    CATEGORY = "a category says that its subject has ended"
    PAST_TENSE = "the first sentence speaks of its subject in the past tense"
    FORMER = "the first sentence calls its subject former or retired"


class Ending(NamedTuple):
    sign: Sign
    field: str = ""  # for the signs that are fields; it may be in the page's main infobox
    date: Date | None = None
    is_death: bool = False
    box: Box | None = None  # that has the field

    @property
    def words(self) -> str:
        return self.sign.value.format(field=self.field)


@cache
def _phrases(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Finds any of them as whole words, the longest first."""
    options = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{options or '(?!)'})(?!\w)", re.I)


@cache
def _globs(globs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(".*".join(map(re.escape, one.split("*"))) for one in globs) or "(?!)", re.I)


def _says_going(value: Value, page: PageFacts) -> bool:
    is_open = value.span is not None and value.span.is_open
    return is_open or bool(_phrases(page.profile.endings.going).match(value.text))


def _says_over(value: Value, page: PageFacts) -> bool:
    return not _says_going(value, page) and bool(_phrases(page.profile.endings.over).search(value.text))


def _by_fields(box: Box, context: Context) -> Iterator[Ending]:
    page, template = box.page, box.page.profile.template(box.family)
    deaths = fields_named(box, template.dies)
    learned = [rule.field for rule in context.rules.of(KIND, box.family) if rule.form == ENDS]
    given = deaths + fields_named(box, template.ends)
    for name in (*given, *filter(box.filled.get, learned)):
        value = box.fields[name].value
        is_blank = not value.filled_by_template and not any(map(str.isalnum, value.text))
        date = value.date or max(value.dates, default=None)
        if not (is_blank or _says_going(value, page) or (date and date.start > context.clock.end)):
            yield Ending(Sign.FIELD if name in given else Sign.LAST_DATE, name, date, is_death=name in deaths)
    for name in fields_named(box, template.status):
        if _says_over(value := box.fields[name].value, page):
            yield Ending(Sign.FIELD, name, max(value.dates, default=None))
    if template.ended:
        yield Ending(Sign.TEMPLATE)
    for name in fields_named(box, template.spans):
        span = box.fields[name].value.span
        if span and span.end and span.end.end < context.clock.end:
            yield Ending(Sign.SPAN, name, span.end)


def _by_categories(page: PageFacts) -> Iterator[Ending]:
    words, categories = page.profile.endings, page.article.categories
    is_revived = any(map(_globs(words.revival_categories).fullmatch, categories))
    for globs, is_death in ((words.death_categories, True), (() if is_revived else words.categories, False)):
        for category in filter(_globs(globs).fullmatch, categories):
            year = _YEAR.search(category)
            dates = page.reader.dates_in(category) if year else []
            date = dates[0].date if dates else Date(int(year[0])) if year else None
            yield Ending(Sign.CATEGORY, date=date, is_death=is_death)


def by_first_sentence(page: PageFacts) -> Iterator[Ending]:
    """The ending that its tense or a word such as "former" shows, if any."""
    words = page.profile.endings
    sentence = _ASIDE.sub("", _ASIDE.sub("", page.article.first_sentence))
    if not (verb := _phrases(words.past + words.present).search(sentence)):
        return
    if _phrases(words.past).fullmatch(verb[0]):
        yield Ending(Sign.PAST_TENSE)
    elif former := _phrases(words.former).search(sentence, verb.end()):
        # "is a South African former golfer", but not "is a town and former capital"
        between = sentence[verb.end() : former.start()].split()
        if sum(word.islower() for word in between) <= 1:
            yield Ending(Sign.FORMER)


def _signs(box: Box, context: Context) -> Iterator[Ending]:
    main = next((one for one in box.page.boxes if one.filled), box)
    for one in dict.fromkeys((box, main)):
        yield from (found._replace(box=one) for found in _by_fields(one, context))
    yield from _by_categories(box.page)
    yield from by_first_sentence(box.page)


def ending(box: Box, context: Context) -> Ending | None:
    """What shows that the subject has ended, if anything does: best a death, and best with its date."""
    best = None
    for found in _signs(box, context):
        if found.is_death and found.date:
            return found
        if best is None or (found.is_death, bool(found.date)) > (best.is_death, bool(best.date)):
            best = found
    return best


def is_active(box: Box, wanted: Iterable[str]) -> bool:
    """Whether a field that a profile names holds an open span, or an undated name such as a team's."""
    values = (box.fields[name].value for name in fields_named(box, wanted))
    return any(
        _says_going(one, box.page) or (one.entity and not one.dates and not _says_over(one, box.page))
        for one in values
    )
