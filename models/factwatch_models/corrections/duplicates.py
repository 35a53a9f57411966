"""An editor often corrects one fact in several places, in one edit or in a few."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..records import DAY, Brief
from ..wikitext.values import Date
from . import evidence, facts
from .candidates import Candidate
from .claims import Claim
from .words import words


class Kept(NamedTuple):
    """A swap that passed the filters."""

    candidate: Candidate
    claim: Claim
    evidence: tuple[str, ...]


def _precedence(kept: Kept) -> tuple[bool, bool, float]:
    """A field goes first, since its mistake is also found in sentences."""
    confidence = evidence.confidence(kept.evidence)
    return confidence >= evidence.LISTED, bool(kept.claim.field), confidence


def _has_same_values(first: Candidate, second: Candidate) -> bool:
    if first.dates and second.dates:
        return all(map(Date.agrees, first.dates, second.dates))
    return list(map(words, first.values)) == list(map(words, second.values))


def _is_same_fact(first: Kept, second: Kept, is_read: bool) -> bool:
    """Given the same values. Two events of one year, or two counts, can share them by chance."""
    one, other = first.claim, second.claim
    if one.field and other.field:
        return False
    if one.sentence == other.sentence or facts.is_same(one, facts.of(other)):
        return True
    if all(kept.candidate.dates and kept.candidate.dates[0].day for kept in (first, second)):
        return True
    if not is_read:
        return bool(one.field or other.field)
    is_own = one.frame.subject == other.frame.subject == one.topic
    restates = bool(one.field or other.field) and is_own and not first.candidate.is_time
    return restates or (bool(one.verb) and one.frame == other.frame)


def among(entries: list[Kept], *, is_read: bool) -> Iterator[Candidate]:
    """The swaps of a page that say what a better one of that day does. `is_read` if they were parsed."""
    chosen: dict[object, list[Kept]] = defaultdict(list)
    for kept in sorted(entries, key=_precedence, reverse=True):
        own = kept.candidate
        alike = chosen[own.dates[0].year if own.dates else words(own.wrong)]
        near = (rival for rival in alike if abs(rival.candidate.timestamp - own.timestamp) < DAY)
        rivals = (rival for rival in near if _has_same_values(rival.candidate, own))
        if any(_is_same_fact(rival, kept, is_read) for rival in rivals):
            yield own
        else:
            alike.append(kept)


def unclear(briefs: Mapping[Candidate, Brief]) -> Iterator[Candidate]:
    """Those whose bare brief would seem to repeat, contradict or undo another of their edit."""
    given = {(candidate.swap.revision, brief.fact, brief.new) for candidate, brief in briefs.items()}
    groups = defaultdict(list)
    for candidate, brief in briefs.items():
        groups[candidate.swap.revision, brief.fact, brief.old].append(candidate)
    for taken, group in groups.items():
        agree = len({briefs[candidate] for candidate in group}) == 1 and taken not in given
        yield from group[1:] if agree else group
