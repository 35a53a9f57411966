"""The page of the anti-knowledge base, and its CSV file."""

import re
from collections import Counter
from itertools import product
from typing import Any, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from factwatch_models.corrections.evidence import LISTED
from factwatch_models.records import DAY, Correction

from ...faults import isolated
from ..akb_log import what
from ..cells import iso
from ..wording import Wording
from . import data
from .content import Content, Files

_CSV_KEYS = (
    *("page", "revision", "timestamp", "kind", "old", "new", "sentence", "new_sentence"),
    *("subject", "predicate", "object", "score", "confidence", "notes", "fact"),
)
_MAX_PLACES = 30


class _Context(NamedTuple):
    """A sentence without the words that were swapped."""

    before: str
    after: str


def _contexts(sentence: str, words: str) -> list[_Context]:
    starts = [match.start() for match in re.finditer(f"(?={re.escape(words)})", sentence)][:_MAX_PLACES]
    found = [_Context(sentence[:start], sentence[start + len(words) :]) for start in starts]
    return found or [_Context(sentence + " ", "")]


def around(entry: Correction) -> tuple[_Context, _Context]:
    """The text around the swapped words in the old and the new sentence; if they recur, the best match."""
    if not entry.old_sentence:
        return (label := _Context(f"{what(entry, Wording())}: ", "")), label

    def fit(pair: tuple[_Context, _Context]) -> int:
        old, new = pair
        return Postfix.similarity(old.before, new.before) + Prefix.similarity(old.after, new.after)

    olds, news = _contexts(entry.old_sentence, entry.old), _contexts(entry.new_sentence, entry.new)
    return max(product(olds, news), key=fit)


def _notes(entry: Correction) -> list[str]:
    notes = {
        "may be about a living person, or unfit to quote": entry.living and entry.old_sentence,
        "under two days old": not entry.settled,
        "low confidence": entry.confidence < LISTED,
    }
    return [note for note, applies in notes.items() if applies]


def _row(entry: Correction) -> data.Row:
    old, new = around(entry)
    return {
        "page": entry.page,
        "kind": entry.kind,
        "wrong": entry.old,
        "right": entry.new,
        **old._asdict(),
        "rewritten": None if new == old else new._asdict(),
        "day": entry.timestamp // DAY,
        "revision": entry.revision,
        "score": round(entry.score, 3),
        "confidence": round(entry.confidence, 3),
        "notes": _notes(entry),
    }


def _csv_row(entry: Correction) -> list[Any]:
    own = {"timestamp": iso(entry.timestamp), "sentence": entry.old_sentence, **entry.mistake._asdict()}
    own.update(notes="; ".join(_notes(entry)), fact=entry.brief.fact if entry.brief else "")
    return [own[key] if key in own else getattr(entry, key) for key in _CSV_KEYS]


def page(content: Content, files: Files) -> dict[str, Any]:
    """The variables of the page's template. Its rows and CSV file are added to `files`."""
    shown = isolated(lambda entry: (_row(entry), _csv_row(entry)), content.entries)
    files["corrections.csv"] = data.csv_file(_CSV_KEYS, (line for _, (_, line) in shown))
    return {
        "scripts": data.add_rows(files, "corrections", [row for _, (row, _) in shown]),
        "settings": {"total": len(shown)},
        "kinds": Counter(entry.kind for entry, _ in shown).most_common(),
    }
