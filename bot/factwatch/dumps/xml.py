"""The splitter's pieces, read by mwxml.

lxml builds the elements that mwxml reads: on long texts it is twice as fast as mwxml's default.
"""

import io
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import mwxml
from lxml import etree
from mwxml.errors import MalformedXML

from factwatch_models.records import Revision
from factwatch_models.wikitext.titles import TitleRule

from .decompress import DumpError

_ERRORS = (etree.XMLSyntaxError, ParseError, MalformedXML, ValueError, TypeError, AttributeError)
# mwxml gets only the tags that we need: it raises on one that it does not know, and its reading of
# a timestamp costs more than the rest of a short revision.
_REVISION_TAGS = ("contributor", "comment", "text")
_PAGE_TAGS = ("title", "ns", "id")

_ID = re.compile(rb"<id>\s*(\d{1,18})\s*</id>")
_PARENT = re.compile(rb"<parentid>\s*(\d{1,18})\s*<")
_TIMESTAMP = re.compile(rb"<timestamp>([^<]*)<")
_TEXT_TAG = re.compile(rb"<text\b([^>]*)>(</text>)?")
_PROMISES_TEXT = re.compile(rb' (?:id|location)="')
_LACKS_TEXT = re.compile(rb'deleted=|bytes="0"')


class _Element(etree.ElementBase):  # type: ignore[misc]
    attr = etree.ElementBase.get


class _Revision(mwxml.Revision):  # type: ignore[misc]
    """mwxml's reading of a revision, without the checking and copying of its data classes."""

    Deleted = dict

    def __new__(cls, *_: Any, **parts: Any) -> Any:
        return parts


_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(element=_Element))


class DumpHeader(NamedTuple):
    """What a dump says of its wiki."""

    base: str  # the main page's URL, or ""
    language: str
    namespaces: dict[str, Any]
    dbname: str  # such as enwiki, or ""
    title_rule: TitleRule


class PageHead(NamedTuple):
    """A page in a dump, without its revisions."""

    id: int
    title: str
    namespace: int


class RawRevision(NamedTuple):
    """A revision that is not parsed yet. It sorts by time."""

    timestamp: bytes
    id: int
    xml: bytes

    @classmethod
    def of(cls, xml: bytes) -> "RawRevision":
        """Wrap a <revision> element. Raises DumpError if it has no id or no timestamp."""
        timestamp = _TIMESTAMP.search(xml)
        id_ = timestamp and _ID.search(xml, 0, timestamp.start())  # a later one is the user's
        if not id_ or not timestamp:
            raise DumpError("the XML is corrupt: a revision has no id or no timestamp")
        return cls(timestamp[1], int(id_[1]), xml)

    @property
    def parent(self) -> int:
        """The revision before it, or 0 if there is none or the dump does not say."""
        end = self.xml.find(b"<timestamp>")
        return int(found[1]) if (found := _PARENT.search(self.xml, 0, end)) else 0

    @property
    def hides_something(self) -> bool:
        """Whether the user, comment or text is marked as deleted. Those marks all come before the text."""
        tag = _TEXT_TAG.search(self.xml)
        return not tag or self.xml.find(b' deleted="', 0, tag.end()) >= 0

    def require_text(self) -> None:
        """Raises DumpError if it only points to its text, as in the stub dumps."""
        if tag := _TEXT_TAG.search(self.xml):
            is_empty = tag[2] or tag[1].endswith(b"/")
            if not is_empty or not _PROMISES_TEXT.search(tag[1]) or _LACKS_TEXT.search(tag[1]):
                return
        raise DumpError("this is a stub dump, without revision text; use a full dump")


def _children(xml: bytes, tags: tuple[str, ...]) -> list[Any]:
    children = list(etree.fromstring(xml, _PARSER).iterchildren(*tags))
    for child in children:
        if len(child) and child.tag != "contributor":  # its text would end at the tag
            raise ValueError(f"<{child.tag}> holds a tag that is not escaped")
    return children


def read_header(header: bytes) -> DumpHeader:
    """Parse `Splitter.header`. Raises DumpError if it is corrupt."""
    if b"<siteinfo" not in header:
        header = header.replace(b"</mediawiki>", b"<siteinfo/></mediawiki>")
    try:
        info = mwxml.Dump.from_file(io.BytesIO(header)).site_info
    except _ERRORS as error:
        raise DumpError(f"the dump's header is corrupt ({error})") from error
    named = re.search(rb'xml:lang="([\w-]+)"', header)
    language = named[1].decode() if named else ""
    return DumpHeader(
        base=(info.base or "").strip(),
        language=language,
        namespaces={namespace.name: namespace for namespace in info.namespaces or ()},
        dbname=(info.dbname or "").strip(),
        title_rule=TitleRule(language, is_case_sensitive=info.case == "case-sensitive"),
    )


def read_page_head(xml: bytes, site: DumpHeader) -> PageHead:
    """Parse an element from `Splitter.pages`. Raises DumpError if it is corrupt."""
    try:
        page = mwxml.Page.from_element(_children(xml, _PAGE_TAGS), site.namespaces)
        if not 0 <= page.id < 1 << 63:
            raise ValueError(f"no page has the id {page.id}")
        return PageHead(int(page.id), page.title, page.namespace)
    except _ERRORS as error:
        raise DumpError(f"the XML is corrupt: a page has no readable title and id ({error})") from error


def read_revision(raw: RawRevision) -> Revision:
    """Parse a revision. Raises DumpError if it is corrupt."""
    try:
        parts = _Revision.from_element(_children(raw.xml, _REVISION_TAGS))
        moment = datetime.fromisoformat(raw.timestamp.decode().strip())
        return Revision(
            raw.id,
            int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()),
            (parts["user"] and parts["user"].text) or "",
            parts["comment"] or "",
            parts["slots"].contents["main"].text or "",
            parts["deleted"]["text"],
        )
    except _ERRORS as error:
        raise DumpError(f"the XML is corrupt in revision {raw.id} ({error})") from error
