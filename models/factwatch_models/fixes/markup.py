"""Finding the parts of a field's wikitext, and making outside text safe to put there."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from ..wikitext.formats import Formats
from ..wikitext.plain import INVISIBLE, LINK, MEDIA
from ..wikitext.scanner import opaque_spans
from ..wikitext.templates import Template, read_template
from ..wikitext.values.numerals import normalized

Offsets = tuple[int, int]  # start and end

_MARKUP = re.compile(r"[\[\]{}|<>~=]|'(?=')|_(?=_)|:(?=//)|&(?=#?\w+;)|^[*#:;]")
_URL = re.compile(r"https?://[^\s/]+\S*")
_BARE_LINK = re.compile(r"\[https?://[^\s\[\]]+ *\]")
_TAG = re.compile(r"<[^<>]*>|&#?\w+;")


def templates_in(wikitext: str) -> Iterator[tuple[int, Template]]:
    """Each template with its start, nested ones too."""
    for opening in re.finditer(r"\{\{", wikitext):
        if template := read_template(wikitext, opening.start()):
            yield opening.start(), template


def notes(wikitext: str, formats: Formats) -> list[Offsets]:
    """References, bare links and tags such as {{update after}}: all that speaks of the value as it is."""
    found = [(start, end) for start, end, tag in opaque_spans(wikitext) if tag == "ref"]
    found += (link.span() for link in _BARE_LINK.finditer(wikitext))
    for start, template in templates_in(wikitext):
        how = formats.find(template.name)
        if how and (how.is_note or how.tags) and not any(a <= start < b for a, b in found):
            found.append((start, template.end))
    return sorted((start, end) for start, end in found if not any(a < start < b for a, b in found))


def searchable(wikitext: str, formats: Formats) -> str:
    """The wikitext at the same length, with ASCII digits, and with what readers do not see blanked."""
    hidden = notes(wikitext, formats)
    hidden += (match.span() for pattern in (INVISIBLE, _TAG) for match in pattern.finditer(wikitext))
    for link in LINK.finditer(wikitext):
        if MEDIA.search(link[1]) or link[2]:
            hidden.append(link.span() if MEDIA.search(link[1]) else link.span(1))
    chars = list(normalized(wikitext))
    for start, end in hidden:
        chars[start:end] = "\0" * (end - start)
    return "".join(chars)


def replaced(text: str, place: Offsets, new: str) -> str:
    """The text with `new` in place of what stands between two offsets."""
    return text[: place[0]] + new + text[place[1] :]


def inserted(text: str, offset: int, new: str) -> str:
    """The text with `new` added at an offset."""
    return text[:offset] + new + text[offset:]


def in_digits_of(model: str, text: str) -> str:
    """The text with its digits in the script that `model` uses."""
    digit = next((char for char in model if char.isdecimal() and not char.isascii()), "0")
    zero = ord(digit) - int(digit)
    return text.translate({ord("0") + number: zero + number for number in range(10)})


def as_text(text: str) -> str:
    """Wikitext that shows this text on one line, and does nothing else."""
    line = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", line)


def as_url(url: str) -> str:
    """The address with all that could end it encoded; "" if it is no web address."""
    return quote(url, safe=":/?#@!$&()*+,;=%").replace("~", "%7E") if _URL.fullmatch(url) else ""
