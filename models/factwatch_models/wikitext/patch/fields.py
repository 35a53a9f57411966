"""A patch: the new wikitext of a value's field, of those that date it, and of the one with its references."""

import re
from collections.abc import Mapping

from rapidfuzz.distance import Prefix

from ...records import Citation
from ..values import Value, ValueReader
from .markup import notes, replaced
from .references import named_references, reference, still_needed
from .rewriting import rewritten

MAX_FIELD = 10_000  # characters of wikitext; a longer field gets no patch

_BREAK = re.compile(r"<br[^<>]*>(?!\s*\()|\n", re.I)
_BARE = re.compile(r"[-−]?[\d\s.,'’]+")  # an infobox may calculate with it, so nothing may be added


def patched(wikitext: str, new: Value, reader: ValueReader, citation: Citation | None = None) -> str | None:
    """One field on its own; see `patch_fields`. None if it cannot be sure."""
    return patch_fields({"": wikitext}, "", new, reader, citation=citation).get("")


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
    if any(not 0 < len(fields.get(one, "")) <= MAX_FIELD for one in [*values, reference_field or name]):
        return {}
    old = reader.read(fields[name])
    is_bare = bool(_BARE.fullmatch(fields[name]))
    is_dated_beside = any(value.date for value in (others or {}).values())
    if new.quantity and not old.as_of and (is_bare or is_dated_beside):
        values[name] = new._replace(quantity=new.quantity._replace(as_of=None))
    patch = {}
    for one, value in values.items():
        if (text := rewritten(fields[one], value, reader)) is None:
            return {}
        patch[one] = text
    if all(patch[one] == fields[one] for one in patch):
        return {}
    if reference_field:
        patch.setdefault(reference_field, fields[reference_field])
    places = {}
    for one in dict.fromkeys([name, reference_field or name]):
        patch[one], places[one] = _without_notes(fields[one], patch[one], reader)
    lost = {one: _lost_notes(fields[one], patch[one], reader) for one in patch}
    removed = "".join(lost.values())
    # The reference goes where the old one was. A value that had none gets one only if it has room.
    if holder := [one for one in patch if lost[one]][:1] or ([name] if citation and not is_bare else []):
        at = places.get(holder[0], len(patch[holder[0]]))
        patch[holder[0]] = replaced(patch[holder[0]], (at, at), reference(citation, removed, reader))
    if not _keep_named_references(fields, patch, removed, article):
        return {}
    return {one: text for one, text in patch.items() if text != fields[one]}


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
    places = [(len(new[:first].rstrip(" ")), last) for first, last in places if start <= first < end]
    at = places[-1][0] - sum(last - first for first, last in places[:-1]) if places else end
    for place in reversed(places):
        new = replaced(new, place, "")
    return new, at


def _lost_notes(old: str, new: str, reader: ValueReader) -> str:
    return "".join(old[start:end] for start, end in notes(old, reader.formats) if old[start:end] not in new)


def _keep_named_references(
    fields: Mapping[str, str], patch: dict[str, str], removed: str, article: str
) -> bool:
    """Moves each definition that is still needed to another field that uses it. False if there is none."""
    for needed in still_needed(removed, article):
        uses = (
            (name, use.place)
            for name, text in {**fields, **patch}.items()
            for use in named_references(text)
            if use.name == needed.name
        )
        if not needed.defines or not (use := next(uses, None)):
            return False
        name, place = use
        patch[name] = replaced(patch.get(name, fields[name]), place, removed[slice(*needed.place)])
    return True
