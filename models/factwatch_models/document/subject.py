"""What an article is about: whether that is a person, is alive, or has ended."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..languages import phrase_pattern
from ..wikitext.values import Date, Value
from ..wikitext.words import written_words
from . import life_dates
from .fields import Box, Field

if TYPE_CHECKING:
    from .article import Article

LIFESPAN = 115  # years: Wikipedia's policy presumes anyone born since then to be alive
_ASIDE = re.compile(r"\([^()]*\)")


def _bare(name: str) -> list[str]:
    """The words of a name, without what sets it apart from its namesakes: "(film)", ", Kent"."""
    return written_words(_ASIDE.sub("", name).partition(",")[0].casefold())


class Sign(Enum):
    """What shows an ending, in the bot's own words."""

    FIELD = "“{field}” says that its subject has ended"
    LAST_DATE = "the date in “{field}” suggests that its subject has ended"
    SPAN = "the years in “{field}” have ended"
    TEMPLATE = "this infobox is for things of the past"
    CATEGORY = "a category says that its subject has ended"
    LIFE_DATES = "the first sentence gives the dates of a whole life"
    PAST_TENSE = "the first sentence speaks of its subject in the past tense"
    FORMER = "the first sentence calls its subject former or retired"


class Ending(NamedTuple):
    """One sign that a subject has ended."""

    sign: Sign
    field: Field | None = None  # for the signs that are fields
    date: Date | None = None
    is_death: bool = False

    @property
    def words(self) -> str:
        """The sign as a clause for editors."""
        return self.sign.value.format(field=self.field and self.field.name)


class Subject:
    """An article's subject, as its first infobox, its categories and its first sentence tell of it."""

    def __init__(self, article: Article) -> None:
        self._article, self._words = article, article.profile.endings
        self._main = next(iter(article.main_boxes.values()), None)

    def _categories(self, patterns: tuple[str, ...]) -> list[str]:
        matches = phrase_pattern(patterns).fullmatch
        return [category.name for category in self._article.categories if matches(category.name)]

    @cached_property
    def life_dates(self) -> life_dates.LifeDates:
        """The bracket after its name in the first sentence."""
        article = self._article
        return life_dates.after_name(article.first_sentence, article.first_dates, article.profile.language)

    @cached_property
    def _is_called_living(self) -> bool:
        return bool(self._categories(self._words.living_categories))

    @cached_property
    def _birth_fields(self) -> list[Field]:
        is_birth = phrase_pattern(self._words.birth_fields).fullmatch
        return [field for name, field in self._main.filled.items() if is_birth(name)] if self._main else []

    @cached_property
    def _has_life(self) -> bool:
        words = self._words
        is_filed = self._is_called_living or self._categories(words.birth_categories + words.death_categories)
        return bool(is_filed or self._birth_fields or self.life_dates.is_labelled)

    @cached_property
    def _is_animal(self) -> bool:
        has_infobox = self._main and phrase_pattern(self._words.animal_templates).fullmatch(self._main.family)
        return bool(has_infobox or self._categories(self._words.animal_categories))

    @cached_property
    def is_known_person(self) -> bool:
        """Whether a category, a field or its life dates show it to be a person. If not, it still may be."""
        return self._is_called_living or (self._has_life and not self._is_animal)

    @cached_property
    def is_known_thing(self) -> bool:
        """Whether its infobox, a category or its first sentence shows it to be a place, a firm or a work.

        If not, it must be taken for a person. A band, a family, a crime or a list is no such thing.
        """
        things = self._article.profile.things
        is_excepted = phrase_pattern(things.unless_titles).fullmatch(self._article.title.partition(" (")[0])
        if is_excepted or self._has_life or self._categories(things.unless_categories):
            return False
        return bool(
            self._has_infobox_of_thing() or self._categories(things.categories) or self.is_called_thing
        )

    def _has_infobox_of_thing(self) -> bool:
        box, things = self._main, self._article.profile.things
        if not box or not (
            phrase_pattern(things.templates).fullmatch(box.family) or box.named(things.fields)
        ):
            return False
        # With another name or under a heading, it may be for a singer's album or an architect's house.
        names = (_bare(box.fields[name].value.text) for name in box.named(things.name_fields))
        if _bare(self._article.title) not in names:
            return False
        top, _, sections = self._article.wikitext.partition("\n==")
        is_in = re.compile(re.escape(box.template).replace(r"\ ", r"[\s_]+"), re.I).search
        return bool(is_in(top) or not is_in(sections))

    @cached_property
    def is_called_thing(self) -> bool:
        """Whether its first sentence is like "Elmby is a town in Kent", and not "is a film director"."""
        things = self._article.profile.things
        return self.is_called(things.nouns, things.verbs)

    def is_called(self, nouns: Iterable[str], verbs: tuple[str, ...] = ()) -> bool:
        """Whether its first sentence defines it by one of the nouns, or says one of the verbs of it."""
        article, things = self._article, self._article.profile.things
        sentence = _ASIDE.sub("", _ASIDE.sub("", article.first_sentence))
        verb = phrase_pattern(verbs + things.before_noun).search(sentence)
        if not verb or any(
            map(str.islower, set(sentence[: verb.start()].split()) - set(article.title.split()))
        ):
            return False
        if verb[0] in verbs:
            return True
        phrase = phrase_pattern(things.after_noun).split(sentence[verb.end() :])[0].rstrip(" .,")
        # With a capital, it is part of a name: "is a Kansas City based rapper".
        noun = next((noun for noun in nouns if phrase.endswith(f" {noun}")), "")
        modifiers = phrase.removesuffix(noun)
        is_broken = any(map(phrase_pattern(things.not_modifiers).fullmatch, modifiers.split()))
        return bool(noun) and not is_broken and not {",", ";"} & set(modifiers)

    def may_be_alive(self, as_of: int) -> bool:
        """Given that it is a person: False only if the article shows a death, or a birth too long ago."""
        if self._is_called_living:
            return True
        for found in self._signs(self._main, as_of):
            if found.sign is Sign.LIFE_DATES or (found.is_death and (found.date or not found.field)):
                return False
        births = [date for field in self._birth_fields for date in field.value.dates]
        births += [self.life_dates.born.date] if self.life_dates.born and self.life_dates.is_labelled else []
        return not births or max(births).year >= Date.from_time(as_of).year - LIFESPAN

    def _says_going(self, value: Value) -> bool:
        return bool(
            (value.span and value.span.is_open) or phrase_pattern(self._words.going).match(value.text)
        )

    def _says_over(self, value: Value) -> bool:
        return not self._says_going(value) and bool(phrase_pattern(self._words.over).search(value.text))

    def is_active(self, box: Box, wanted: Iterable[str]) -> bool:
        """Whether a field that a profile names holds an open span, or an undated name such as a team's."""
        values = (box.fields[name].value for name in box.named(wanted))
        return any(
            self._says_going(value) or (value.entity and not value.dates and not self._says_over(value))
            for value in values
        )

    def _by_fields(self, box: Box, now: int, last_dates: Iterable[str] = ()) -> Iterator[Ending]:
        template = box.article.profile.template(box.family)
        deaths = box.named(template.dies)
        deaths = [] if deaths and self._is_called_living else deaths
        given = deaths + box.named(template.ends)
        for field in filter(None, map(box.filled.get, (*given, *last_dates))):
            value = field.value
            is_blank = not value.filled_by_template and not any(map(str.isalnum, value.text))
            date = value.date or max(value.dates, default=None)
            if not (is_blank or self._says_going(value) or (date and date.start > now)):
                sign = Sign.FIELD if field.name in given else Sign.LAST_DATE
                yield Ending(sign, field, date, is_death=field.name in deaths)
        for field in map(box.fields.__getitem__, box.named(template.status)):
            if self._says_over(field.value):
                yield Ending(Sign.FIELD, field, max(field.value.dates, default=None))
        if template.ended:
            yield Ending(Sign.TEMPLATE)
        for field in map(box.fields.__getitem__, box.named(template.spans)):
            if (span := field.value.span) and span.end and span.end.end < now:
                yield Ending(Sign.SPAN, field, span.end)

    @cached_property
    def _by_categories(self) -> list[Ending]:
        deaths, ends = map(self._categories, (self._words.death_categories, self._words.categories))
        deaths = [] if deaths and self._is_called_living else deaths
        ends = [] if ends and self._categories(self._words.revival_categories) else ends
        return [Ending(Sign.CATEGORY, None, self._year(name), name in deaths) for name in (*deaths, *ends)]

    def _year(self, category: str) -> Date | None:
        """A year before 1000 is a date only here, where nothing else is counted."""
        early = (Date(int(word)) for word in written_words(category) if word.isdecimal() and len(word) == 3)
        return next(chain((found.date for found in self._article.reader.dates_in(category)), early), None)

    @cached_property
    def by_first_sentence(self) -> Ending | None:
        """The ending that its tense or a word such as "former" shows, if any."""
        words = self._words
        sentence = _ASIDE.sub("", _ASIDE.sub("", self._article.first_sentence))
        if not (verb := phrase_pattern(words.past + words.present).search(sentence)):
            return None
        if phrase_pattern(words.past).fullmatch(verb[0]):
            if (life := self.life_dates).died and life.is_whole_life and not self._is_called_living:
                return Ending(Sign.LIFE_DATES, date=life.died.date, is_death=self.is_known_person)
            return Ending(Sign.PAST_TENSE)
        if not (former := phrase_pattern(words.former).search(sentence, verb.end())):
            return None
        # "is a South African former golfer", but not "is a town and former capital"
        between = sentence[verb.end() : former.start()].split()
        return Ending(Sign.FORMER) if sum(word.islower() for word in between) <= 1 else None

    def _signs(self, box: Box | None, now: int, last_dates: Iterable[str] = ()) -> Iterator[Ending]:
        """The cheapest first."""
        yield from self._by_fields(box, now, last_dates) if box else ()
        yield from self._by_fields(self._main, now) if self._main and self._main is not box else ()
        yield from self._by_categories
        yield from filter(None, [self.by_first_sentence])

    def denies_death(self, field: Field) -> bool:
        """Whether the field tells of a death, while a category says that the subject lives."""
        dies = self._article.profile.template(field.box.family).dies
        return field.name in field.box.named(dies) and self._is_called_living

    def death(self, now: int) -> Date | None:
        """When it died, if the article says so throughout, and no part of it speaks as of someone alive."""
        in_fields = [end for end in self._by_fields(self._main, now) if end.is_death] if self._main else []
        in_categories = [end for end in self._by_categories if end.is_death]
        in_lead = self.by_first_sentence
        if not (in_lead and (in_fields or in_categories)) or in_lead.sign is Sign.FORMER:
            return None
        dates = [end.date for end in (*in_fields, in_lead, *in_categories) if end.date]
        is_agreed = len({date.year for date in dates}) == 1 and (in_fields or not self._birth_fields)
        return dates[0] if is_agreed and dates[0].start <= now else None

    def ending(self, box: Box | None, now: int, last_dates: Iterable[str] = ()) -> Ending | None:
        """What shows that it, or what one of its infoboxes is about, has ended: best a death with its date.

        `last_dates` are further fields of that infobox which were learned to end things.
        """
        best = None
        for found in self._signs(box, now, last_dates):
            if found.is_death and found.date:
                return found
            if best is None or (found.is_death, bool(found.date)) > (best.is_death, bool(best.date)):
                best = found
        return best
