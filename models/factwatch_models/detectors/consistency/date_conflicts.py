"""A date that the article gives otherwise than its infobox."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...document.document import Box, PageFacts
from ...records import DAY, YEAR
from ...wikitext.values import Date, Value
from . import glance, statements
from .known import Aspect, known
from .restatements import Conflict, Form, Mirror, Mirrors, Place, Statement, field_key

_FIRST_SHIFT = 1000  # before it, the calendars differ by so few days that a slip is likelier
_LAST_JULIAN = 1923  # Greece changed calendars last
_LAST_MARCH_NEW_YEAR = 1752  # until then, England's year began on 25 March
_ERAS = (56, 57, 543, 621, 622)  # years by which the Vikram, Buddhist and Persian calendars differ from ours
_MAX_FIELD_GAP = 3  # years; further apart, two fields tell of two events, as of a death and a reburial
_MAX_TOLD = 30  # sentences with one year


def aspects(value: Value) -> tuple[Aspect, ...]:
    return (Aspect.DATE, Aspect.END) if value.span and value.span.end else (Aspect.DATE,)


def can_mirror(value: Value, form: Form) -> bool:
    """A sentence of the body is tied to a field only by its day, and another field only to a single date."""
    if form is Form.SENTENCE:
        return bool(value.dates[0].day)
    return form is not Form.FIELD or (len(value.dates) == 1 and not value.span)


def _date(statement: Statement) -> Date:
    return statement.value.dates[0]


def _gap(value: Value, statement: Statement) -> int:
    return min(abs(own.year - _date(statement).year) for own in value.dates)


def _is_other_calendar(one: Date, other: Date) -> bool:
    """Whether two dates may be one day, in Old Style and New Style or in two eras."""
    earlier, later = sorted((one, other))
    if later.year - earlier.year in _ERAS:
        return True
    if not (_FIRST_SHIFT <= earlier.year <= _LAST_JULIAN and (one.day or other.day)):
        return False
    shift = (earlier.year // 100 - earlier.year // 400 - 2) * DAY
    shifts = [shift - DAY, shift, shift + DAY]  # editors often convert by another century's difference
    if earlier.year < _LAST_MARCH_NEW_YEAR and any(0 < date.month <= 3 for date in (one, other)):
        a_year = Date(earlier.year + 1).start - Date(earlier.year).start
        shifts += [a_year, a_year + shift]
    return any(earlier.start + shift <= later.end and later.start <= earlier.end + shift for shift in shifts)


def agrees(value: Value, date: Date) -> bool:
    """With any of a value's dates: a band may have re-formed, and a film comes out country by country."""
    if any(date.agrees(own) or _is_other_calendar(date, own) for own in value.dates):
        return True
    first, last = min(value.dates).start, max(value.dates).end
    return bool(value.span) and last - first < 2 * YEAR and first <= date.start <= last  # during an event


def _is_slip(value: Value, date: Date) -> bool:
    """Whether a date is one of the value's but for one part, or with day and month swapped."""
    return bool(date.day) and any(
        own.day
        and abs(own.year - date.year) <= statements.SLIP
        and (
            sum(a == b for a, b in zip(own, date, strict=True)) == 2
            or own == (date.year, date.day, date.month)
        )
        for own in value.dates
    )


def bears_on(value: Value, statement: Statement) -> bool:
    """Whether a date is the field's at all: the body tells of many births, so there it must be very like."""
    if statement.form is Form.FIELD:
        return can_mirror(value, statement.form) and _gap(value, statement) <= _MAX_FIELD_GAP
    if statement.form is not Form.SENTENCE:
        return True
    date = _date(statement)
    return _is_slip(value, date) or (bool(date.day) and agrees(value, date))


def _told(page: PageFacts, date: Date) -> list[str]:
    """The sentences of the prose that give a date, at least as exactly."""
    sentences = islice(page.article.sentences_with(str(abs(date.year))), _MAX_TOLD)
    return [
        sentence.text
        for sentence in sentences
        if any(
            one.date.agrees(date) and (one.date.day or not date.day)
            for one in page.reader.dates_in(sentence.text)
        )
    ]


def _is_explained(page: PageFacts, value: Value, conflict: Conflict) -> bool:
    """Whether the article tells of two events, or of a doubt."""
    mirror, other = conflict.mirror, _date(conflict.statement)
    own = max(value.dates) if mirror.aspect is Aspect.END else min(value.dates)
    if not other.month:
        own = Date(own.year)
    # "1990 (USA)" is one release of several.
    if not mirror.is_firm and other < own and not value.span and (value.words or value.items):
        return True
    theirs, ours = _told(page, other), _told(page, own)
    if any(word in sentence.lower() for word in mirror.unless for sentence in (*theirs, *ours)):
        return True
    return bool(set(theirs) & set(ours) if mirror.is_firm else theirs and ours)


def _outside_prose(box: Box, places: Iterable[Place]) -> list[Statement]:
    others = {place.cue for place in places if place.form in (Form.FIELD, Form.ARGUMENT)}
    names = (name for name in box.filled if field_key(name) in others) if others else ()
    return [
        *statements.in_categories(box.page),
        *statements.in_fields(box, statements.dated_fields(box, names)),
    ]


def _in_prose(page: PageFacts, value: Value, places: Iterable[Place]) -> list[Statement]:
    stated = statements.in_first_sentence(page)
    for search in dict.fromkeys(
        statements.search_for(place.cue) for place in places if place.form is Form.SENTENCE
    ):
        stated += statements.dates_in_prose(page, search, (date.year for date in value.dates))
    return stated


def _weighed(box: Box, name: str, own: Sequence[Mirror], stated: Sequence[Statement]) -> Conflict | None:
    """The field's conflict that is quickest to check."""
    value, dissent, backing = box.filled[name].value, [], set()
    opening = (
        one for one in stated if one.form is Form.FIRST_SENTENCE and _gap(value, one) <= statements.SLIP
    )
    if any(statements.is_doubted(box.page.reader, one) for one in opening):
        return None
    for mirror in own:
        shown = [one for one in stated if mirror.shows(one) and bears_on(value, one)]
        if mirror.place.form is Form.SENTENCE:
            shown = [one for one in shown if one.words.isdisjoint(known(box.page.profile).others)]
        if any(agrees(value, _date(one)) for one in shown):
            backing.add(mirror.place.form)
        elif any(statements.is_doubted(box.page.reader, one) for one in shown):
            return None
        elif shown:
            dissent.append(Conflict(field=name, mirror=mirror, statement=shown[0]))
    dissent = [one for one in dissent if one.mirror.is_firm or one.statement.form not in backing]
    if not dissent:
        return None
    best = min(dissent, key=lambda one: (not one.mirror.is_firm, list(Form).index(one.statement.form)))
    against = (one.statement.form for one in dissent if _date(one.statement).agrees(_date(best.statement)))
    return best._replace(against=frozenset(against), backing=frozenset(backing))


def _belongs_elsewhere(box: Box, conflict: Conflict, index: Mirrors) -> bool:
    """Whether the place mirrors another field: the death and not the burial, or a cover version."""
    date, statement, mirror = _date(conflict.statement), conflict.statement, conflict.mirror
    for other in box.page.boxes:
        for name, value in statements.dated_fields(other, other.filled).items():
            if (other is box and name in (conflict.field, statement.field)) or not agrees(value, date):
                continue
            rivals = [one for one in index.get(field_key(name), ()) if one.shows(statement)]
            if other is box and mirror.is_known:
                rivals = [one for one in rivals if one.is_known]
            # The years of a reign may stand where those of a life would.
            is_loose = statement.form is Form.FIRST_SENTENCE and (
                not mirror.is_firm or (value.span and not date.month)
            )
            if rivals or is_loose or not (mirror.is_firm or (mirror.is_known and other is box)):
                return True
    return False


def _conflict(box: Box, name: str, mirrors: Sequence[Mirror]) -> Conflict | None:
    value = box.filled[name].value
    own = [one for one in mirrors if one.aspect in aspects(value) and can_mirror(value, one.place.form)]
    if not own or statements.is_doubtful(value):
        return None
    places = [mirror.place for mirror in own]
    stated = _outside_prose(box, places)
    if not (_weighed(box, name, own, stated) or glance.may_differ(box.page, value, places)):
        return None
    return _weighed(box, name, own, stated + _in_prose(box.page, value, places))


def conflicts(box: Box, mirrored: Mirrors, index: Mirrors) -> Iterator[Conflict]:
    """At most one for each disagreement, however many fields it touches.

    `mirrored` has this box's mirrors by field, and `index` all that there are by `field_key`.
    """
    if not mirrored:
        return
    # The opening is about the first infobox: a later one with the same field is of a remake or a game.
    above = {field_key(name) for one in box.page.boxes[: box.page.boxes.index(box)] for name in one.filled}
    dated = statements.dated_fields(box, (name for name in mirrored if field_key(name) not in above))
    found = (_conflict(box, name, mirrored[name]) for name in dated)
    seen: set[frozenset[int]] = set()

    def rank(one: Conflict) -> tuple[bool, bool, int]:
        """Of two fields that disagree with each other, the older is listed."""
        return not one.mirror.is_known, not dated[one.field].date, box.filled[one.field].steps[-1].time

    for conflict in sorted(filter(None, found), key=rank):
        value = dated[conflict.field]
        years = frozenset((value.dates[0].year, _date(conflict.statement).year))
        if not (
            years in seen
            or _belongs_elsewhere(box, conflict, index)
            or _is_explained(box.page, value, conflict)
        ):
            seen.add(years)
            yield conflict
