"""What Wikidata and other languages say of an article's subject, as far as it bears on a swap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..wikitext.values import Value, same_amount
from .candidates import Candidate
from .mentions import as_date, figures
from .words import words

_TELLING = 100  # a smaller count is in many an infobox by chance


class Elsewhere(NamedTuple):
    """The values that other wikis give for the subject."""

    current: Sequence[Value] = ()
    former: Sequence[Value] = ()  # what held once, and has been succeeded


def _holds(values: Sequence[Value], candidate: Candidate, text: str) -> bool:
    if candidate.is_time:
        date = as_date(text)
        known = (other for value in values for other in value.dates if not value.as_of)
        return date is not None and any(date.agrees(other) and (other.day or not date.day) for other in known)
    if candidate.is_name:
        return any(words(value.entity.partition(" (")[0]) == words(text) for value in values)
    # The swap has the digits alone, without their unit.
    mine = [figure._replace(unit="") for figure in figures(text) if abs(figure.amount) >= _TELLING]
    return any(same_amount(own, other) for own in mine for value in values for other in value.figures)


def succeeds(candidate: Candidate, elsewhere: Elsewhere) -> bool:
    """Whether the old value was true in its time, and the new one is too."""
    known = [*elsewhere.current, *elsewhere.former]
    return _holds(elsewhere.former, candidate, candidate.wrong) and _holds(known, candidate, candidate.right)


def evidence(candidate: Candidate, elsewhere: Elsewhere) -> Iterator[str]:
    """Which of the two values is given elsewhere, if only one is."""
    old, new = (_holds(elsewhere.current, candidate, value) for value in candidate.values)
    if old != new:
        yield "elsewhere_new" if new else "elsewhere_old"
