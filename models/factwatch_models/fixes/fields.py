"""A patch: the new wikitext of a value's field, and of those that date it or hold its references."""

import re
from collections.abc import Mapping

from rapidfuzz.distance import Prefix

from ..records import Citation
from ..wikitext.plain import HIDDEN
from ..wikitext.values import Value, ValueReader
from .markup import inserted, notes, replaced
from .references import reference, rehoused, still_needed
from .rewriting import rewritten

MAX_FIELD = 10_000  # characters of wikitext; a longer field gets no patch

_BREAK = re.compile(r"<br[^<>]*>(?!\s*\()|\n", re.I)
_BARE = re.compile(r"[-−]?[\d\s.,'’]+")  # an infobox may calculate with it, so nothing may be added


def patch_fields(
    fields: Mapping[str, str],
    name: str,
    new: Value,
    reader: ValueReader,
    *,
    others: Mapping[str, Value] | None = None,
    reference_field: str = "",
    citation: Citation | None = None,
    article: str = "",
) -> dict[str, str]:
    """The new wikitext of each field that changes; empty if it cannot be sure of them all.

    `fields` are the infobox's own, and `name` is to say `new`. `others` are the values of further
    fields, such as the one that dates it. Old references make way for the citation, or for a plain
    place for one. Given the `article`, no named reference that it uses elsewhere is lost.
    """
    values = {name: new, **(others or {})}
    if any(not 0 < len(fields.get(field, "")) <= MAX_FIELD for field in [*values, reference_field or name]):
        return {}
    old = reader.read(fields[name])
    is_bare = bool(_BARE.fullmatch(fields[name]))
    is_dated_beside = any(value.date for value in (others or {}).values())
    if new.quantity and not old.as_of and (is_bare or is_dated_beside):
        values[name] = new._replace(quantity=new.quantity._replace(as_of=None))
    texts = {field: rewritten(fields[field], value, reader) for field, value in values.items()}
    patch = {field: text for field, text in texts.items() if text}
    if len(patch) < len(texts) or patch.items() <= fields.items():
        return {}
    if reference_field:
        patch.setdefault(reference_field, fields[reference_field])
    places, lost = {}, {}
    for field, text in patch.items():
        patch[field], places[field] = _without_notes(fields[field], text, reader)
        old_notes = (fields[field][start:end] for start, end in notes(fields[field], reader.formats))
        lost[field] = "".join(note for note in old_notes if note not in patch[field])
    removed = "".join(lost.values())
    # The reference goes where the old one was. A value that had none gets one only if it has room.
    holder = next((field for field in (name, reference_field, *patch) if lost.get(field)), name)
    if removed or (citation and not is_bare):
        patch[holder] = inserted(patch[holder], places[holder], reference(citation, removed, reader))
    for needed in still_needed(removed, article):
        patch |= rehoused(needed, removed, {**fields, **patch}, holder)
    return {field: text for field, text in patch.items() if text != fields[field]}


def _without_notes(old: str, new: str, reader: ValueReader) -> tuple[str, int]:
    """The new wikitext without the notes on what changed, and where a reference belongs."""
    places = notes(new, reader.formats)
    start, end = 0, len(new)
    if len(reader.read(new).figures) > 1:  # the notes on the other lines stay
        changed = Prefix.similarity(old, new)
        breaks = [match.start() for match in _BREAK.finditer(new)]
        breaks = [at for at in breaks if not any(first <= at < last for first, last in places)]
        start = max((at for at in breaks if at < changed), default=0)
        end = min((at for at in breaks if at > changed), default=len(new))
    places = [
        (len(new[:first].rstrip(" ")), last)
        for first, last in places
        if start <= first < end and not new.endswith(HIDDEN, 0, first)
    ]
    at = places[-1][0] - sum(last - first for first, last in places[:-1]) if places else end
    for place in reversed(places):
        new = replaced(new, place, "")
    return new, at
