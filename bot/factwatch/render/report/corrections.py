"""The page of the anti-knowledge base, and its CSV file."""

import re
from collections import Counter
from typing import Any

from rapidfuzz.distance import Postfix, Prefix

from factwatch_models.akb.evidence import LISTED
from factwatch_models.records import DAY, Correction

from ..cells import iso
from . import data
from .content import Content, Files

_CSV_KEYS = (
    *("page", "revision", "timestamp", "kind", "old", "new", "sentence", "new_sentence"),
    *("subject", "predicate", "object", "score", "confidence", "notes"),
)
_MAX_PLACES = 30


def _contexts(sentence: str, words: str) -> list[tuple[str, str]]:
    starts = [match.start() for match in re.finditer(f"(?={re.escape(words)})", sentence)]
    return [(sentence[:start], sentence[start + len(words) :]) for start in starts[:_MAX_PLACES]]


def around(entry: Correction) -> tuple[str, str]:
    """The old sentence before and after the swapped words, which it may hold more than once."""
    corrected = _contexts(entry.new_sentence, entry.new) or [("", "")]

    def fit(context: tuple[str, str]) -> int:
        before, after = context
        return max(
            Postfix.similarity(before, left) + Prefix.similarity(after, right) for left, right in corrected
        )

    return max(_contexts(entry.old_sentence, entry.old), key=fit, default=(entry.old_sentence + " ", ""))


def _notes(entry: Correction) -> list[str]:
    notes = {
        "may be about a living person": entry.living,
        "under two days old": not entry.settled,
        "low confidence": entry.confidence < LISTED,
    }
    return [note for note, applies in notes.items() if applies]


def page(content: Content, files: Files) -> dict[str, Any]:
    # corrections.js reads the rows by position.
    rows = [
        [
            *(one.page, one.kind, one.old, one.new, *around(one), one.timestamp // DAY, one.revision),
            *(round(one.score, 3), round(one.confidence, 3), _notes(one)),
        ]
        for one in content.entries
    ]
    table = (
        [
            *(one.page, one.revision, iso(one.timestamp), one.kind, one.old, one.new, one.old_sentence),
            *(one.new_sentence, *one.mistake, one.score, one.confidence, "; ".join(_notes(one))),
        ]
        for one in content.entries
    )
    files["corrections.csv"] = data.csv_file(_CSV_KEYS, table)
    return {
        "scripts": data.add_rows(files, "corrections", rows),
        "settings": {"total": len(rows)},
        "kinds": Counter(one.kind for one in content.entries).most_common(),
    }
