"""Which sentences an edit reworded. Only the lines that differ are looked at."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix
from rapidfuzz.process import extractOne

from ..languages import Language
from ..wikitext import sentences

MAX_LINES = 60  # changed lines on each side; a larger edit is a rewrite
MAX_SENTENCES = 200
MAX_SENTENCE = 1500  # characters of wikitext
_SIMILAR = 0.6
_SIMILAR_ALONE = 0.3  # where no other pairing is possible; a long link can be most of a short sentence


class Rewording(NamedTuple):
    """A sentence's wikitext before and after an edit."""

    old: str
    new: str
    sources: tuple[str, ...]  # the references that the edit added to the sentence


def changed_lines(old: str, new: str) -> tuple[list[str], list[str]]:
    """The lines of prose that only `old` has, and those that only `new` has."""
    if old == new:
        return [], []
    start = old.rfind("\n", 0, Prefix.similarity(old, new)) + 1
    tail = min(Postfix.similarity(old, new), min(len(old), len(new)) - start)
    line_end = old.find("\n", len(old) - tail)
    tail = 0 if line_end < 0 else len(old) - line_end
    before, after = old[start : len(old) - tail].split("\n"), new[start : len(new) - tail].split("\n")
    same = set(before).intersection(after)
    return (
        [line for line in before if line not in same and sentences.is_prose(line)],
        [line for line in after if line not in same and sentences.is_prose(line)],
    )


# A line that one edit wrote is often the one that the next edit changes.
_split = lru_cache(maxsize=256)(sentences.split)


def rewordings(old_lines: list[str], new_lines: list[str], language: Language) -> Iterator[Rewording]:
    """Each sentence that went away, with the new sentence that is most like it."""
    if not old_lines or not new_lines or max(len(old_lines), len(new_lines)) > MAX_LINES:
        return
    before, after = (
        {sentence.wikitext: sentence.references for line in lines for sentence in _split(line, language)}
        for lines in (old_lines, new_lines)
    )
    removed = [text for text in before if text not in after and len(text) <= MAX_SENTENCE]
    added = [text for text in after if text not in before and len(text) <= MAX_SENTENCE]
    if not added or max(len(removed), len(added)) > MAX_SENTENCES:
        return
    cutoff = _SIMILAR_ALONE if len(removed) == len(added) == 1 else _SIMILAR
    for old in removed:
        if best := extractOne(old, added, scorer=Indel.normalized_similarity, score_cutoff=cutoff):
            new = added.pop(best[2])
            yield Rewording(old, new, tuple(note for note in after[new] if note not in before[old]))
