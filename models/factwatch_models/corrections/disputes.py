"""What a page's other swaps say about one: it was undone, it undid one, or the value keeps moving."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from ..records import DAY
from .candidates import Candidate
from .updates import is_recent
from .words import content, holds, words

ESTABLISHED = 30 * DAY  # a reversal before then is a dispute, whatever its summary
_SAME_SENTENCE = 0.6
_NEIGHBOURS = 50  # swaps of one value that are compared, so that a long edit war stays cheap


def is_announced(candidate: Candidate) -> bool:
    """Whether the edit's summary calls it a fix, or names the new value."""
    summary = candidate.summary
    return summary.fixes or summary.contrasts or holds(summary.text, candidate.swap.new)


def is_explained(candidate: Candidate) -> bool:
    """Whether the edit adds a source, or its summary announces the change."""
    return bool(candidate.swap.sources) or is_announced(candidate)


def _moves(candidate: Candidate) -> bool:
    """Whether a value of this kind, changed again and again, is keeping up with events."""
    return candidate.is_count or (candidate.is_time and is_recent(candidate))


def _same_place(candidate: Candidate, other: Candidate) -> bool:
    if candidate.field or other.field:
        return candidate.slot == other.slot
    sides = candidate, other
    beside = [(words(side.before[-40:])[-1:], words(side.after[:40])[:2]) for side in sides]
    if beside[0] == beside[1] and content(" ".join(beside[0][0] + beside[0][1]))[1:]:
        return True
    contexts = (words(f"{side.before[-80:]} {side.after[:80]}") for side in sides)
    return Indel.normalized_similarity(*contexts) >= _SAME_SENTENCE


def _near(candidate: Candidate, others: list[Candidate]) -> Iterator[Candidate]:
    closest = sorted(others, key=lambda other: abs(other.timestamp - candidate.timestamp))
    for other in closest[:_NEIGHBOURS]:
        if other.swap.revision != candidate.swap.revision and _same_place(candidate, other):
            yield other


class Disputes:
    """A page's candidates, by the values that they remove and add."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._removing: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
        self._adding: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
        self._updates: dict[str, int] = defaultdict(int)
        for candidate in candidates:
            old, new = words(candidate.swap.old), words(candidate.swap.new)
            if old != new:
                self._removing[old].append(candidate)
                self._adding[new].append(candidate)
            replaces = set(old) - set(new) and set(new) - set(old)
            if replaces and candidate.field and not candidate.edit.reverted:
                self._updates[candidate.slot] += 1

    def reason(self, candidate: Candidate) -> str:
        """Why the swap is to be dropped, or ""."""
        old, new, when = words(candidate.swap.old), words(candidate.swap.new), _when(candidate)
        attempts = 0
        for other in _near(candidate, self._removing[new]):
            back = words(other.swap.new) == old
            soon = other.timestamp - candidate.timestamp < ESTABLISHED
            if other.edit.reverted:
                attempts += back
                if back and (attempts > 1 or (soon and _when(other) > when)):
                    return "contested"
            elif _when(other) < when:
                # Undoing the return of a known mistake adds nothing to the first correction.
                # Otherwise it restores what stood before several changes.
                return "contested" if back else "vandalism"
            elif not back:
                return "update" if _moves(candidate) or candidate.field else "superseded"
            elif soon or not is_explained(candidate) or is_explained(other) or other.summary.reverts:
                return "reverted"
        earlier = (other for other in _near(candidate, self._adding[old]) if _when(other) < when)
        if _moves(candidate) and any(not other.edit.reverted for other in earlier):
            return "update"
        rivals = _near(candidate, self._removing[old])
        if any(other.edit.reverted and words(other.swap.new) == new for other in rivals):
            return "contested"
        return "update" if self._updates[candidate.slot] > 2 else ""


def _when(candidate: Candidate) -> tuple[int, int]:
    return candidate.timestamp, candidate.swap.revision
