"""Reads the entries that `akb --format jsonl` exported."""

import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from factwatch_models.corrections import facts
from factwatch_models.corrections.candidates import field_words
from factwatch_models.corrections.claims import Claim
from factwatch_models.corrections.english import triples
from factwatch_models.corrections.english.phrases import SLOT
from factwatch_models.corrections.evidence import LISTED
from factwatch_models.corrections.judging import Parser
from factwatch_models.corrections.mentions import mentions, widen
from factwatch_models.records import Triple

from ...errors import FactwatchError
from .corpora import json_objects

log = logging.getLogger(__name__)

_TEXTS = ("page", "kind", "old", "new", "sentence", "new_sentence", *Triple._fields)
_HOW = "make the file with `factwatch akb --share --format jsonl`"


class SharedEntry(NamedTuple):
    """An entry, as far as an export and `check` tell of it."""

    claim: Claim
    page: str
    revision: int
    old: str
    new: str
    new_sentence: str
    confidence: float
    url: str

    @classmethod
    def of(cls, row: Mapping[str, Any], claim: Claim, url: str) -> "SharedEntry":
        """The entry whose other parts are under their names in `row`."""
        return cls(claim=claim, url=url, **{key: row[key] for key in cls._fields[1:-1]})


def _whole(text: str, value: str, kind: str) -> tuple[int, int] | None:
    """Where the text has the swapped value; of a date, the whole of it."""
    found = re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text) or re.search(re.escape(value), text)
    return found and (found.span() if kind == "entity" else widen(text, *found.span()))


def _claim(row: dict[str, Any]) -> Claim | None:
    """Without its grammar, which takes the parser. None if the triples do not show the swap."""
    topic = row["page"].partition(" (")[0]
    mistake = Triple(row["subject"].removesuffix(f" (in {topic})"), row["predicate"], row["object"])
    for part, old in reversed(mistake._asdict().items()):
        new = str(row.get(f"new_{part}", "")).removesuffix(f" (in {topic})")
        was, now = _whole(old, row["old"], row["kind"]), _whole(new, row["new"], row["kind"])
        if old != new and was and now:
            frame = mistake._replace(**{part: old[: was[0]] + SLOT + old[was[1] :]})
            field = str(row.get("field") or mistake.predicate) if row["kind"] == "infobox" else ""
            return Claim(
                frame=frame,
                new_frame=frame,
                wrong=old[slice(*was)],
                right=new[slice(*now)],
                sentence=row["sentence"],
                topic=topic,
                verb=field_words(field),
                person=bool(row.get("person")),
                field=field,
            )
    return None


def _bare_claim(row: dict[str, Any]) -> Claim | None:
    """Of an entry without its sentence. None unless its fact is one of the article's subject itself."""
    topic, fact = row["page"].partition(" (")[0], str(row.get("fact"))
    if row["subject"] != topic and fact != "start":
        return None
    return facts.as_claim(topic, fact, row["old"], row["new"], person=bool(row.get("person")))


def with_grammar(claim: Claim, parse: Parser) -> Claim:
    """The claim with its verb and voice, which an export lacks, from a parse of its sentence."""
    span = next(mentions(claim.sentence, claim.wrong, claim.right), None)
    if claim.field or span is None:
        return claim
    [doc] = parse([claim.sentence])
    reading = triples.read(doc, span)
    return claim._replace(verb=reading.verb, passive=reading.passive, nested=reading.nested)


def read(path: Path) -> Iterator[SharedEntry]:
    """The listed entries that can be looked for. Raises FactwatchError if the file is no such export."""
    used = doubtful = vague = 0
    for number, row in json_objects(path, _HOW):
        kinds = {**dict.fromkeys(_TEXTS, str), "revision": int, "confidence": int | float}
        if key := next((key for key, kind in kinds.items() if not isinstance(row.get(key), kind)), ""):
            raise FactwatchError(f'{path}, line {number}: "{key}" is missing or of the wrong type; {_HOW}')
        if row["confidence"] < LISTED:
            doubtful += 1
        elif row["old"] and row["new"] and (claim := _claim(row) if row["sentence"] else _bare_claim(row)):
            used += 1
            yield SharedEntry.of(row, claim, url=str(row.get("url") or ""))
        else:
            vague += 1
    if unused := doubtful + vague:
        reasons = {"too little is said of what was corrected": vague, "low confidence": doubtful}
        why = "; ".join(f"{reason}: {count:,}" for reason, count in reasons.items() if count)
        log.info("%s: %s of %s entries cannot be used (%s).", path, f"{unused:,}", f"{used + unused:,}", why)
