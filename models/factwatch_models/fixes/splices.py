"""The smallest changes that turn one wikitext into another, so that comments stay and fixes combine."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from ..wikitext.references import outermost
from ..wikitext.scanner import opaque_spans, without
from .markup import Offsets

Splices = dict[Offsets, str]  # what is to stand in place of each stretch of a text

_WORD = re.compile(r"\w+(?:[.,'’]\w+)*|.", re.S)


def _tokens(wikitext: str) -> Iterator[Offsets]:
    """Words and signs, and each footnote whole. Comments are passed over."""
    whole = [(start, end, False) for start, end, tag in opaque_spans(wikitext) if not tag]
    whole += ((note.start, note.end, True) for note in outermost(wikitext))
    position = 0
    for start, end, is_token in [*sorted(whole), (len(wikitext), len(wikitext), False)]:
        if start >= position:
            yield from (word.span() for word in _WORD.finditer(wikitext, position, start))
            yield from [(start, end)] * is_token
            position = end


def between(old: str, new: str, offset: int) -> Splices:
    """What makes `old`, which stands at an offset, say `new`. It keeps its comments and outer spacing."""
    spans = list(_tokens(old))
    filled = [index for index, (start, end) in enumerate(spans) if not old[start:end].isspace()]
    if not filled:
        return {(offset, offset): new}
    spans, new = spans[filled[0] : filled[-1] + 1], new.strip()
    words = [new[start:end] for start, end in _tokens(new)]
    was = [without(old[start:end], "") for start, end in spans]
    changes: list[list[int]] = []
    for step in Levenshtein.opcodes(was, [without(word, "") for word in words]):
        if step.tag != "equal" and changes and changes[-1][1] == step.src_start:
            changes[-1][1::2] = step.src_end, step.dest_end
        elif step.tag != "equal":
            changes.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    splices: Splices = {}
    for first, last, start, end in changes:
        at = spans[first - 1][1] if first else spans[0][0]
        runs = [list(spans[first])] if first < last else [[at, at]]
        for before, span in pairwise(spans[first:last]):
            if before[1] < span[0]:  # a comment lies between
                runs.append(list(span))
            runs[-1][1] = span[1]
        for index, run in enumerate(runs):
            splices[offset + run[0], offset + run[1]] = "" if index else "".join(words[start:end])
    return splices


def joined(first: str, second: str) -> str | None:
    """What two fixes write at one place: the same words, and the footnotes of both. None if they clash."""
    if first == second or not (notes := outermost(second)):
        return first if first == second else None
    words = second[: notes[0].start]
    own = outermost(first)
    if not own or first[: own[0].start] != words or notes[-1].end < len(second) or own[-1].end < len(first):
        return None
    added = (second[note.start : note.end] for note in notes)
    return first + "".join(note for note in added if note not in first)


def overlap(splices: Mapping[Offsets, str]) -> bool:
    """Whether two of them change the same text."""
    return any(first[1] > second[0] for first, second in pairwise(sorted(splices)))


def spliced(text: str, splices: Mapping[Offsets, str]) -> str:
    """The text with the changes made. They must not overlap."""
    parts, position = [], 0
    for (start, end), new in sorted(splices.items()):
        parts += [text[position:start], new]
        position = end
    return "".join(parts) + text[position:]
