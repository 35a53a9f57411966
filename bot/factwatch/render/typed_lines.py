"""Reads the lines that people add to the ignore page. What their words mean is for `named_fields` to say."""

import re
from typing import NamedTuple

from ..titles import normal_title
from . import blocks, remarks
from .ignore import CODE
from .wording import Wording

BREAK, BRACKET = ",", "("  # in `Words`, between clauses: any other punctuation, and an opening bracket
ASIDE = "\0"  # in `Words`, for what is not read but may narrow the line: a comment, a strike, a section

_LINE = re.compile(r"[*#:\s'\ufeff\u200e\u200f]*\[\[([^\[\]|]+)[^\]]*\]\](.*)")
_LINK = re.compile(r"\[\[:?([^\[\]|]+)")
_LABEL = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
# In any language, a signature repeats the user's name: as its label, or in the link to the talk page.
_SIGNATURE = re.compile(
    r"\[\[:?(?:user(?:[ _]talk)?:|special:contrib|[^\[\]|]+[:/](\w[^\[\]|]*)\|.*\1)", re.I
)
_NAMESPACE = re.compile(r":(?! )")  # as in the links of a signature
_NEAR_CODE = re.compile(r"(?<!\w)fw-?\d[\w-]*", re.I)
_REPLY = re.compile(r"\s*[*#]+:")
_LIST_ITEM = re.compile(r"\s*[*#].*\w")
_TEXT = re.compile(r"(?!\s*(?:[={|}!<]|__)).*\w")  # no heading, template, table or tag
_INACTIVE = re.compile(r"<!--.*?(?:-->|\Z)|<(s|del|strike)>.*?(?:</\1>|\Z)", re.S | re.I)
_TAG = re.compile(r"</?\w[^<>]*>")
_CLAUSE_END = re.compile(r"([.,:;!()–—/。、，：]|(?<!\w)-|-(?!\w)|~{3,})")
_NOT_WRONG = re.compile(r"\bnot\s+wrong\b")

Words = tuple[str, ...]


class TypedLine(NamedTuple):
    """A line names a row by its code, or else by a title and the words after it, or names nothing."""

    codes: tuple[str, ...]  # with what only looks like one
    title: str
    others: tuple[str, ...]  # further articles that it links to
    words: Words  # after the code or the link, and before the signature
    released_key: str  # what told it from other lines up to 0.3.0, short of its verdict


def _bare(text: str) -> str:
    return " " + " ".join(re.sub(r"[_.,:;!|()'\"“”–—-]", " ", text.casefold()).split()) + " "


def words(text: str) -> Words:
    """The words in lower case, with a BREAK or BRACKET between clauses. A question mark stays on its word."""
    parts = ["", *_CLAUSE_END.split(_TAG.sub(" ", text))]
    said: list[str] = []
    for mark, clause in zip(parts[::2], parts[1::2], strict=True):
        if bare := _bare(clause).split():
            said += [BRACKET if mark == BRACKET else BREAK, *bare]
    return tuple(said[1:])


def _released_key(title: str, remark: str, say: Wording) -> str:
    said = _NOT_WRONG.sub("", _bare(remark))
    for word in ("wrong", "hide", say("wrong"), say("hide")):
        said = said.replace(_bare(word), " ")
    return f"{title}|{_bare(said)}"


def _typed(marked: str, say: Wording) -> TypedLine:
    text = marked.replace(ASIDE, "")
    linked, exact = _LINE.fullmatch(text), [*CODE.finditer(text)]
    title, rest = (normal_title(linked[1]), linked[2]) if linked else ("", text)
    key = _released_key(title, rest.partition("[[")[0], say) if linked else f"|{_bare(text)}"
    remark, key = (text[exact[-1].end() :], exact[-1][0]) if exact else (rest, key)
    remark = _LABEL.sub(r"\1", _SIGNATURE.split(remark)[0])
    if linked and ("#" in linked[1] or ASIDE in _SIGNATURE.split(marked.partition("[[")[2])[0]):
        remark += f"{BREAK}{ASIDE}"
    return TypedLine(
        codes=tuple(dict.fromkeys([code[0] for code in exact] or _NEAR_CODE.findall(remark))),
        title=title,
        others=tuple(normal_title(link) for link in _LINK.findall(rest) if not _NAMESPACE.search(link)),
        words=words(remark),
        released_key=key,
    )


def read(wikitext: str, say: Wording) -> list[TypedLine]:
    """The lines that may try to dismiss something: any text below the bot's block, and list items above it.

    Comments, what is struck out and a reply under a line do not.
    """

    def above(text: str) -> object:
        return _LINE.fullmatch(text) or _LIST_ITEM.match(text)

    def inside(text: str) -> object:
        # The bot will move these below its block, and must not pass for their author then.
        return (linked := _LINE.fullmatch(text)) and not linked[1].startswith("Special:")

    def below(text: str) -> object:
        return _TEXT.match(text)

    return [
        _typed(marked, say)
        for part, is_line in zip(blocks.parts_of(wikitext), (above, inside, below), strict=True)
        for marked in _INACTIVE.sub(ASIDE, remarks.without_comments(part)).splitlines()
        if CODE.search(text := marked.replace(ASIDE, "")) or (is_line(text) and not _REPLY.match(text))
    ]
