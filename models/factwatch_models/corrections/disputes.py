"""What a page's other swaps say about one: it was undone, it undid one, or the value keeps moving."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from ..records import DAY
from .candidates import Candidate
from .summaries import read_summary
from .updates import is_recent
from .words import content, holds, words

ESTABLISHED = 30 * DAY  # a reversal before then is a dispute, whatever its summary
_SAME_SENTENCE = 0.6
_NEIGHBOURS = 50  # swaps of one value that are compared, so that a long edit war stays cheap


def is_announced(one: Candidate) -> bool:
    """Whether the edit's summary calls it a fix, or names the new value."""
    summary = read_summary(one.edit.comment)
    return summary.fixes or summary.contrasts or holds(summary.text, one.swap.new)


def is_explained(one: Candidate) -> bool:
    return bool(one.swap.sources) or is_announced(one)


def _moves(one: Candidate) -> bool:
    """Whether a value of this kind, changed again and again, is keeping up with events."""
    return one.is_count or (one.is_time and is_recent(one))


def _same_place(one: Candidate, other: Candidate) -> bool:
    if one.field or other.field:
        return one.slot == other.slot
    beside = [(words(each.before[-40:])[-1:], words(each.after[:40])[:2]) for each in (one, other)]
    if beside[0] == beside[1] and content(" ".join(beside[0][0] + beside[0][1]))[1:]:
        return True
    contexts = (words(f"{each.before[-80:]} {each.after[:80]}") for each in (one, other))
    return Indel.normalized_similarity(*contexts) >= _SAME_SENTENCE


class Disputes:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._removing: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
        self._adding: dict[tuple[str, ...], list[Candidate]] = defaultdict(list)
        self._updates: dict[str, int] = defaultdict(int)
        for one in candidates:
            old, new = words(one.swap.old), words(one.swap.new)
            if old != new:
                self._removing[old].append(one)
                self._adding[new].append(one)
                if one.field and not one.edit.reverted and not (set(old) <= set(new) or set(new) <= set(old)):
                    self._updates[one.slot] += 1

    @staticmethod
    def _near(one: Candidate, others: list[Candidate]) -> Iterator[Candidate]:
        closest = sorted(others, key=lambda other: abs(other.swap.timestamp - one.swap.timestamp))
        for other in closest[:_NEIGHBOURS]:
            if other.swap.revision != one.swap.revision and _same_place(one, other):
                yield other

    def reason(self, one: Candidate) -> str:
        """Why the swap is to be dropped, or ""."""
        old, new, when = words(one.swap.old), words(one.swap.new), _when(one)
        followers = list(self._near(one, self._removing[new]))
        attempts = 0
        for other in followers:
            back = words(other.swap.new) == old
            soon = other.swap.timestamp - one.swap.timestamp < ESTABLISHED
            if other.edit.reverted:
                attempts += back
                if back and (attempts > 1 or (soon and _when(other) > when)):
                    return "contested"
            elif _when(other) < when:
                if not back:
                    return "vandalism"  # it restores what stood before several changes
                # Undoing the return of a known mistake adds nothing to the first correction.
                return "contested"
            elif not back:
                return "update" if _moves(one) or one.field else "superseded"
            elif (
                soon
                or not is_explained(one)
                or is_explained(other)
                or read_summary(other.edit.comment).reverts
            ):
                return "reverted"
        earlier = [other for other in self._near(one, self._adding[old]) if _when(other) < when]
        if _moves(one) and any(not other.edit.reverted for other in earlier):
            return "update"
        if any(
            other.edit.reverted and words(other.swap.new) == new
            for other in self._near(one, self._removing[old])
        ):
            return "contested"
        return "update" if self._updates[one.slot] > 2 else ""


def _when(one: Candidate) -> tuple[int, int]:
    return one.swap.timestamp, one.swap.revision
