"""Made-up pages as a MediaWiki XML dump."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import NamedTuple
from xml.sax.saxutils import escape

_EDITORS = 6


class MadeUpEdit(NamedTuple):
    when: datetime
    comment: str
    text: str


def infobox(template: str, **fields: object) -> str:
    rows = "".join(f"\n| {name} = {value}" for name, value in fields.items())
    return f"{{{{Infobox {template}{rows}\n}}}}\n"


def export(pages: Mapping[str, Iterable[MadeUpEdit]], dbname: str, language: str) -> Iterator[str]:
    host = "made-up.example" if language == "en" else f"{language}.made-up.example"
    yield (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" '
        f'xml:lang="{language}">\n'
        f"<siteinfo><sitename>Made-up Wiki</sitename><dbname>{dbname}</dbname>"
        f"<base>https://{host}/wiki/Main_Page</base></siteinfo>\n"
    )
    ids = count(1)
    for page_id, (title, edits) in enumerate(pages.items(), 1):
        yield f"<page><title>{title}</title><ns>0</ns><id>{page_id}</id>\n"
        for edit, id_ in zip(edits, ids, strict=False):
            yield (
                f"<revision><id>{id_}</id><timestamp>{edit.when:%Y-%m-%dT%H:%M:%SZ}</timestamp><contributor>"
                f"<username>Editor {id_ % _EDITORS + 1}</username><id>1</id></contributor>"
                f"<comment>{edit.comment}</comment><model>wikitext</model><format>text/x-wiki</format>"
                f"<text>{escape(edit.text)}</text></revision>\n"
            )
        yield "</page>\n"
    yield "</mediawiki>\n"
