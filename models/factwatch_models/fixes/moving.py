"""A field's list of names, moved to the front of another field's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..document import Field
from ..records import Place, PlaceKind, Replacement
from ..wikitext.scanner import without
from ..wikitext.templates import read_template
from .applying import parameters
from .new_fact import NoFix

_WRAPPED = re.compile(r"(\{\{[^{}|]*\|\s*)(\*.*?)(\s*\}\})", re.S)
_PIPED = re.compile(r"(\{\{[^{}|]*?)(\s*\|\s*).*?(\s*\}\})", re.S)
_BREAK = re.compile(r"\s*<br\s*/?>\s*", re.I)
_BULLET = re.compile(r"(?:\A|\n)\*+ *")
_NO_NAME = re.compile(r"'{3}|[:#*\n]|\{\{|<(?!/?small>)")  # a label, a link to a section, a note


class _Names(NamedTuple):
    before: str
    names: list[str]
    between: str  # "" if there is only one
    after: str


def _parameters(field: Field) -> _Names | None:
    """A template that lists its parameters, if its wikitext is nothing but these, evenly spaced."""
    found, template = _PIPED.fullmatch(wikitext := field.raw), read_template(wikitext, 0)
    if not (found and template and 1 < len(template.positional) == len(field.value.items)):
        return None
    listed = _Names(found[1] + found[2], [name.strip() for name in template.positional], found[2], found[3])
    return listed if listed.before + listed.between.join(listed.names) + listed.after == wikitext else None


def _names(field: Field, *, may_end_in_remark: bool = False) -> _Names:
    """Raises NoFix unless it is a plain list, with bullets, breaks or parameters. Names may be cited."""
    if listed := _parameters(field):
        return _checked(listed, may_end_in_remark)
    wikitext = field.raw
    before, inner, after = found.groups() if (found := _WRAPPED.fullmatch(wikitext)) else ("", wikitext, "")
    if bullet := _BULLET.match(inner):
        listed = _Names(before + bullet[0], _BULLET.split(inner)[1:], f"\n{bullet[0]}", after)
    else:
        listed = _Names("", _BREAK.split(inner), line[0] if (line := _BREAK.search(inner)) else "", "")
    return _checked(listed, may_end_in_remark)


def _checked(listed: _Names, may_end_in_remark: bool) -> _Names:
    names = listed.names[: -1 if may_end_in_remark and listed.names[1:] else None]
    if any(_NO_NAME.search(without(name, "ref")) or not name.strip() for name in names):
        raise NoFix
    return listed


def moved(field: Field, into: str) -> Iterator[Replacement]:
    """In the style of the list that takes them, which is added if it is absent. Raises NoFix."""
    box, own, new = field.box, _names(field), field.raw
    if (at := parameters(box).get(field.name)) and "<!--" in box.article.wikitext[at.start : at.end]:
        raise NoFix  # an editor may have said why they stand there
    if old := box.wikitexts.get(into, ""):
        theirs = _names(box.fields[into], may_end_in_remark=True)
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
