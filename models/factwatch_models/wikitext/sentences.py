"""The sentences of an article's prose."""

import re

import sentencex

from .scanner import opaque_spans

MAX_LINE = 20_000  # characters; a longer "paragraph" is data or vandalism

_PROSE_LINE = re.compile(r"(?![ |!{}=]|\[\[[^\[\]|:]{1,30}:|__|#REDIRECT)|\{\{[^{}]*\}\}.{20}")
_BULLETS = "*#:; "
# Marks where a reference stood. sentencex keeps a bracketed number with the sentence before it.
_NOTE = re.compile(r"\[(9\d{4})\]")


def is_prose(line: str) -> bool:
    """False for tables, templates, headings, pictures and categories."""
    return 10 < len(line) < MAX_LINE and bool(_PROSE_LINE.match(line))


def split(line: str) -> list[tuple[str, tuple[str, ...]]]:
    """A line's sentences, as wikitext without comments and references, each with its references."""
    line = line.lstrip(_BULLETS)
    if "<" not in line:
        return [(sentence.strip(), ()) for sentence in sentencex.segment("en", line)]
    notes: dict[str, str] = {}
    parts, position = [], 0
    for start, end, tag in opaque_spans(line):
        if tag in ("", "ref"):
            parts.append(line[position:start])
            position = end
        if tag == "ref":
            number = str(90_000 + len(notes))
            notes[number] = line[start:end]
            parts.append(f"[{number}]")
    # A reference that runs over several lines leaves its opening on this one.
    marked = ("".join(parts) + line[position:]).partition("<ref")[0]
    return [
        (_NOTE.sub("", sentence).strip(), tuple(notes.get(number, "") for number in _NOTE.findall(sentence)))
        for sentence in sentencex.segment("en", marked)
    ]
