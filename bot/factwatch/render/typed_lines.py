"""Reads the lines that people add to the ignore page. What their words mean is for `named_fields` to say."""

import re
from typing import NamedTuple

from ..titles import normal_title
from . import blocks
from .ignore import CODE
from .wording import Wording

BREAK = ","  # in `Words`, for any punctuation that ends a clause

_LINE = re.compile(r"[*#:\s'\ufeff\u200e\u200f]*\[\[([^\[\]|]+)[^\]]*\]\](.*)")
_LINK = re.compile(r"\[\[:?([^\[\]|]+)")
_NAMESPACE = re.compile(r":(?! )")  # as in the links of a signature
_NEAR_CODE = re.compile(r"(?<!\w)fw-?\d[\w-]*", re.I)
_LIST_ITEM = re.compile(r"\s*[*#].*\w")
_TEXT = re.compile(r"(?!\s*(?:[={|}!<]|__)).*\w")  # no heading, template, table or tag
_INACTIVE = re.compile(r"<!--.*?(?:-->|\Z)|<(s|del|strike)>.*?(?:</\1>|\Z)", re.S | re.I)
_TAG = re.compile(r"</?\w[^<>]*>")
_CLAUSE_END = re.compile(r"[.,:;!()–—/。、，：]|(?<!\w)-|-(?!\w)|~{3,}")
_NOT_WRONG = re.compile(r"\bnot\s+wrong\b")

Words = tuple[str, ...]


class TypedLine(NamedTuple):
    """A line names a row by its code, or else by a title and the words after it, or names nothing."""

    codes: tuple[str, ...]  # with what only looks like one
    title: str
    others: tuple[str, ...]  # further articles that it links to
    words: Words  # after the code or the link, and before any other link
    released_key: str  # what told it from other lines up to 0.3.0, short of its verdict


def _bare(text: str) -> str:
    return " " + " ".join(re.sub(r"[_.,:;!|()'\"“”–—-]", " ", text.casefold()).split()) + " "


def words(text: str) -> Words:
    """The words in lower case, with a BREAK between clauses. A question mark stays on its word."""
    clauses = filter(None, (_bare(clause).strip() for clause in _CLAUSE_END.split(_TAG.sub(" ", text))))
    return tuple(f" {BREAK} ".join(clauses).split())


def _released_key(title: str, remark: str, say: Wording) -> str:
    said = _NOT_WRONG.sub("", _bare(remark))
    for word in ("wrong", "hide", say("wrong"), say("hide")):
        said = said.replace(_bare(word), " ")
    return f"{title}|{_bare(said)}"


def _typed(text: str, say: Wording) -> TypedLine:
    linked, exact = _LINE.fullmatch(text), [*CODE.finditer(text)]
    title, rest = (normal_title(linked[1]), linked[2]) if linked else ("", text)
    remark = rest.partition("[[")[0]  # a signature starts with a link
    key = _released_key(title, remark, say) if linked else f"|{_bare(text)}"
    if exact:
        remark, key = text[exact[-1].end() :].partition("[[")[0], exact[-1][0]
    return TypedLine(
        codes=tuple(dict.fromkeys([code[0] for code in exact] or _NEAR_CODE.findall(remark))),
        title=title,
        others=tuple(normal_title(link) for link in _LINK.findall(rest) if not _NAMESPACE.search(link)),
        words=words(remark),
        released_key=key,
    )


def read(wikitext: str, say: Wording) -> list[TypedLine]:
    """The lines that may try to dismiss something: any text below the bot's block, and list items above it.

    Comments and what is struck out do not.
    """

    def links_article(text: str) -> bool:
        return bool((linked := _LINE.fullmatch(text)) and not linked[1].startswith("Special:"))

    before, block, after = (_INACTIVE.sub("", part).splitlines() for part in blocks.parts_of(wikitext))
    lines = [text for text in before if CODE.search(text) or _LINE.fullmatch(text) or _LIST_ITEM.match(text)]
    # The bot will move these below its block, and must not pass for their author then.
    lines += [text for text in block if CODE.search(text) or links_article(text)]
    lines += [text for text in after if CODE.search(text) or _TEXT.match(text)]
    return [_typed(text, say) for text in lines]
