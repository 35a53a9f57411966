"""A date that the article gives otherwise than its infobox."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, takewhile, tee
from operator import eq

from ...document import Article, Box, Field, Sentence
from ...profile import Aspect
from ...records import DAY, YEAR
from ...wikitext.values import Date, Value
from . import statements
from .restatements import Conflict, Form, Restatement, Restatements, Statement, field_key

_FIRST_SHIFT = 1000  # before it, the calendars differ by so few days that a slip is likelier
_LAST_JULIAN = 1923  # Greece changed calendars last
_LAST_MARCH_NEW_YEAR = 1752  # until then, England's year began on 25 March
_ERAS = (56, 57, 543, 621, 622)  # years by which the Vikram, Buddhist and Persian calendars differ from ours
_MAX_FIELD_GAP = 3  # years; further apart, two fields tell of two events, as of a death and a reburial
_MAX_LOOSE_GAP = 2  # years
_MAX_TOLD = 30  # sentences with one year


def aspects(value: Value) -> tuple[Aspect, ...]:
    """What of a dated value can be restated."""
    return (Aspect.DATE, Aspect.END) if value.span and value.span.end else (Aspect.DATE,)


def can_restate(value: Value, form: Form) -> bool:
    """Whether such a part can restate a date: a sentence needs its day, and a field a single date."""
    if form is Form.SENTENCE:
        return bool(value.dates[0].day)
    return form is not Form.FIELD or (len(value.dates) == 1 and not value.span)


def _gap(value: Value, statement: Statement) -> int:
    return min(abs(own.year - statement.date.year) for own in value.dates)


def _is_other_calendar(first: Date, second: Date) -> bool:
    """Whether two dates may be one day, in Old Style and New Style or in two eras."""
    earlier, later = sorted((first, second))
    if later.year - earlier.year in _ERAS:
        return True
    if not (_FIRST_SHIFT <= earlier.year <= _LAST_JULIAN and (first.day or second.day)):
        return False
    shift = (earlier.year // 100 - earlier.year // 400 - 2) * DAY
    shifts = [shift - DAY, shift, shift + DAY]  # editors often convert by another century's difference
    if earlier.year < _LAST_MARCH_NEW_YEAR and any(0 < date.month <= 3 for date in (first, second)):
        a_year = Date(earlier.year + 1).start - Date(earlier.year).start
        shifts += [a_year, a_year + shift]
    return any(earlier.start + shift <= later.end and later.start <= earlier.end + shift for shift in shifts)


def fits(value: Value, date: Date) -> bool:
    """Whether a date agrees with any of a value's: a band may re-form, and a film opens land by land."""
    if any(date.agrees(own) or _is_other_calendar(date, own) for own in value.dates):
        return True
    first, last = min(value.dates).start, max(value.dates).end
    return bool(value.span) and last - first < 2 * YEAR and first <= date.start <= last  # during an event


def _is_slip(value: Value, date: Date) -> bool:
    """Whether a date is one of the value's but for one part, or with day and month swapped."""
    near = (own for own in value.dates if own.day and abs(own.year - date.year) <= statements.SLIP)
    swapped = date.year, date.day, date.month
    return any(sum(map(eq, own, date)) == 2 or own == swapped for own in near)


def bears_on(value: Value, statement: Statement) -> bool:
    """Whether a date is the field's at all: the body tells of many births, so there it must be very like."""
    if statement.form is Form.FIELD:
        return can_restate(value, statement.form) and _gap(value, statement) <= _MAX_FIELD_GAP
    if statement.form is not Form.SENTENCE:
        return True
    return bool(statement.date.day) and (_is_slip(value, statement.date) or fits(value, statement.date))


def telling(article: Article, date: Date) -> list[Sentence]:
    """The sentences of the prose that give a date, at least as exactly."""
    return [
        sentence
        for sentence in islice(article.sentences(re.compile(str(abs(date.year)))), _MAX_TOLD)
        if any(found.date.agrees(date) and (found.date.day or not date.day) for found in sentence.dates)
    ]


def _is_earlier_stage(conflict: Conflict, own: Date) -> bool:
    """Whether a band may have begun twice: the years are far apart, or the other one heads a section."""
    year, wikitext = conflict.statement.date.year, conflict.field.box.article.wikitext
    return abs(year - own.year) > _MAX_LOOSE_GAP or bool(re.search(rf"(?m)^==.*(?<![\d–-]){year}", wikitext))


def _is_explained(conflict: Conflict) -> bool:
    """Whether the article tells of two events, or of a doubt."""
    restatement, value, other = conflict.restatement, conflict.field.value, conflict.statement.date
    own = max(value.dates) if restatement.aspect is Aspect.END else min(value.dates)
    if (
        conflict.statement.form is Form.ARGUMENT
    ):  # whatever sources say, the age must follow from the shown date
        return False
    if restatement.fact.loose and _is_earlier_stage(conflict, own):
        return True
    if not other.month:
        own = Date(own.year)
    # "1990 (USA)" is one release of several.
    if not restatement.is_firm and other < own and not value.span and (value.words or value.items):
        return True
    theirs, ours = (
        {found.text for found in telling(conflict.field.box.article, date)} for date in (other, own)
    )
    if any(word in sentence.lower() for word in restatement.fact.unless for sentence in theirs | ours):
        return True
    return bool(theirs & ours if restatement.is_firm else theirs and ours)


def stated(field: Field, restatement: Restatement) -> Iterator[Statement]:
    """The dates at a restatement's cue. The text is read as they are taken."""
    article, (form, words) = field.box.article, restatement.cue
    found: Iterable[Statement]
    if form is Form.SENTENCE:
        years, others = (date.year for date in field.value.dates), article.profile.restated.others
        further = statements.dates_in_prose(article, statements.search_for(words), years)
        # The first sentence is at hand, and mostly agrees: then the body need not be searched.
        found = chain(statements.dates_of(article.first_sentence, form, article.first_dates), further)
        found = (said for said in found if said.words.isdisjoint(others))
    elif form in (Form.FIELD, Form.ARGUMENT):
        is_day_known = all(date.day for date in field.value.dates)
        found = statements.in_fields(_by_key(field.box).get(words, ()), is_day_known=is_day_known)
    else:
        read = statements.in_categories if form is Form.CATEGORY else statements.in_first_sentence
        found = read(article)
    return filter(restatement.shows, found)


def _is_of_subject(said: Statement, restatement: Restatement) -> bool:
    """The body tells of many births and deaths, so only the subject may stand before the verb."""
    sentence = said.part
    if not (isinstance(sentence, Sentence) and restatement.is_known and restatement.is_firm):
        return True
    article, verbs = sentence.article, statements.cue_words(restatement.cue.words)
    name = statements.cue_words(f"{article.title} {article.first_sentence.partition('(')[0]}")
    opening = takewhile(lambda word: word not in verbs, statements.cue_words(sentence.text))
    return {*name, *article.profile.restated.subjects}.issuperset(opening)


def _conflict(field: Field, restatements: Sequence[Restatement]) -> Conflict | None:
    """The field's conflict that is quickest to check."""
    value, article = field.value, field.box.article
    fitting = (restatement for restatement in restatements if restatement.aspect in aspects(value))
    own = [restatement for restatement in fitting if can_restate(value, restatement.cue.form)]
    if not own or statements.is_doubtful(value):
        return None
    dissent, backing = [], set()
    for restatement in own:
        searched, shown = tee(said for said in stated(field, restatement) if bears_on(value, said))
        if any(fits(value, statement.date) for statement in searched):
            backing.add(restatement.cue.form)
        elif against := [said for said in shown if _is_of_subject(said, restatement)]:
            if any(statements.is_doubted(article.reader, statement) for statement in against):
                return None
            if not restatement.is_firm and len({statement.date.year for statement in against}) > 1:
                return None  # a song that is filed under two years was released twice
            dissent.append(Conflict(field, restatement, against[0]))
    dissent = [found for found in dissent if found.restatement.is_firm or found.statement.form not in backing]
    if not dissent:
        return None
    opening = (said for said in statements.in_first_sentence(article) if _gap(value, said) <= statements.SLIP)
    if any(statements.is_doubted(article.reader, statement) for statement in opening):
        return None
    order = list(Form)
    return min(dissent, key=lambda found: (not found.restatement.is_firm, order.index(found.statement.form)))


@lru_cache(maxsize=4)
def _by_key(box: Box) -> dict[str, list[Field]]:
    fields = defaultdict(list)
    for name, field in box.filled.items():
        fields[field_key(name)].append(field)
    return fields


def _belongs_elsewhere(conflict: Conflict, index: Restatements) -> bool:
    """Whether the statement restates another field: the death and not the burial, or a cover version."""
    field, restatement, statement = conflict[:3]
    for other in _dated_fields(field.box.article):
        if other is field or other is statement.field or not fits(other.value, statement.date):
            continue
        is_sure = restatement.is_known and other.box is field.box
        rivals = (rival for rival in index.get(field_key(other.name), ()) if rival.is_known or not is_sure)
        if not (restatement.is_firm or is_sure) or any(rival.shows(statement) for rival in rivals):
            return True
        # The years of a reign may stand where those of a life would.
        is_loose = not restatement.is_firm or (other.value.span and not statement.date.month)
        if statement.form is Form.FIRST_SENTENCE and is_loose:
            return True
    return False


@lru_cache(maxsize=4)
def _dated_fields(article: Article) -> list[Field]:
    return list(filter(statements.is_dated, article.fields))


def _rank(conflict: Conflict) -> tuple[bool, bool, int]:
    """Of two fields that disagree with each other, the older is listed."""
    return not conflict.restatement.is_known, not conflict.field.value.date, conflict.field.written_at


def conflicts(fields: Iterable[Field], index: Restatements) -> Iterator[Conflict]:
    """The conflicts of an infobox's restated dates: one for each disagreement, however many it touches."""
    found = (_conflict(field, index[field_key(field.name)]) for field in fields if statements.is_dated(field))
    seen: set[frozenset[int]] = set()
    for conflict in sorted(filter(None, found), key=_rank):
        years = frozenset((conflict.field.value.dates[0].year, conflict.statement.date.year))
        if not (years in seen or _belongs_elsewhere(conflict, index) or _is_explained(conflict)):
            seen.add(years)
            yield conflict
