"""A field's list of names, moved to the front of another field's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..document import Field
from ..records import Place, PlaceKind, Replacement
from ..wikitext.scanner import without
from .new_fact import NoFix

_WRAPPED = re.compile(r"(\{\{[^{}|]*\|\s*)(\*.*?)(\s*\}\})", re.S)
_BREAK = re.compile(r"\s*<br\s*/?>\s*", re.I)
_BULLET = re.compile(r"(?:\A|\n)\*+ *")
_NO_NAME = re.compile(r"'{3}|[:#*\n]|\{\{|<(?!/?small>)")  # a label, a link to a section, a note


class _Names(NamedTuple):
    before: str
    names: list[str]
    between: str  # "" if there is only one
    after: str


def _names(wikitext: str, *, may_end_in_remark: bool = False) -> _Names:
    """Raises NoFix unless it is a plain list, with bullets or line breaks. A name may have references."""
    before, inner, after = found.groups() if (found := _WRAPPED.fullmatch(wikitext)) else ("", wikitext, "")
    if bullet := _BULLET.match(inner):
        listed = _Names(before + bullet[0], _BULLET.split(inner)[1:], f"\n{bullet[0]}", after)
    else:
        listed = _Names("", _BREAK.split(inner), line[0] if (line := _BREAK.search(inner)) else "", "")
    names = listed.names[: -1 if may_end_in_remark and listed.names[1:] else None]
    if any(_NO_NAME.search(without(name, "ref")) or not name.strip() for name in names):
        raise NoFix
    return listed


def moved(field: Field, into: str) -> Iterator[Replacement]:
    """In the style of the list that takes them, which is added if it is absent. Raises NoFix."""
    box, own, new = field.box, _names(field.raw), field.raw
    if old := box.wikitexts.get(into, ""):
        theirs = _names(old, may_end_in_remark=True)
        style = theirs if theirs.between else own._replace(between=own.between or "<br />")
        shown = (box.article.reader.read(name).text for name in (*own.names, *theirs.names))
        if len(set(shown)) < len(own.names + theirs.names) or (
            not theirs.between and "," in without(old, "ref")
        ):
            raise NoFix
        new = (
            style.before + style.between.join(name.strip() for name in own.names + theirs.names) + style.after
        )
    yield from (Replacement(*field.excerpt, ""), Replacement(Place(PlaceKind.FIELD, box.key, into), old, new))
