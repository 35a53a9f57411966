"""A patch in a form that a public page can carry: it repeats none of the wikitext that it replaces.

The user script knows the old text by its fingerprint, and copies what stays from the live article.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from factwatch_models.records import Infobox

from ..batching import groups

Part = str | list[int]  # new text, or the start and end of what to copy

_TOKEN = re.compile(r"\w+|\W")
_MAX_TRIES = 50  # places of one token from which a run is sought


def fingerprint(text: str) -> int:
    """The text's CRC-32: enough to tell a changed value, and too little to recover a hidden one from."""
    return zlib.crc32(text.encode())


def parts(old: str, new: str) -> list[Part]:
    """`new`, with every word that `old` has too given as a range of `old`, wherever it has moved."""
    source, target = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = [0, *accumulate(map(len, source))]
    places = groups(range(len(source)), lambda place: source[place])

    def run(place: int, at: int) -> int:
        length, most = 0, min(len(source) - place, len(target) - at)
        while length < most and source[place + length] == target[at + length]:
            length += 1
        return length

    found: list[Part] = []
    at = 0
    while at < len(target):
        runs = ((run(place, at), place) for place in places.get(target[at], [])[:_MAX_TRIES])
        length, place = max(runs, key=lambda match: match[0], default=(0, 0))
        text = "".join(target[at : at + max(length, 1)])
        if length and re.search(r"\w", text):
            found.append([offsets[place], offsets[place + length]])
        elif found and isinstance(found[-1], str):
            found[-1] += text
        else:
            found.append(text)
        at += max(length, 1)
    return found


def encode(box: Infobox, patch: Mapping[str, str], guarded: Sequence[str]) -> dict[str, Any]:
    """What fix.js needs to patch an infobox. It refuses once a guarded or patched field has changed."""
    old = {name: box.fields.get(name, "") for name in (*guarded, *patch)}
    whole = "".join(old.values())
    fields: dict[str, Any] = {name: {"name": name, "was": fingerprint(text)} for name, text in old.items()}
    for name, new in patch.items():
        fields[name]["parts"] = parts(whole, new)
    return {"template": fingerprint(box.template.lower()), "fields": list(fields.values())}
