"""The ignore page: the lines that dismiss findings, and the links that write them."""

import re
from typing import NamedTuple

from factwatch_models.records import Finding

from ..titles import normal_title
from . import markup
from .blocks import without_block
from .wording import Wording

_CODE = re.compile(r"fw\d{1,18}-[0-9a-f]{8}")
_LINKED_CODE = re.compile(rf"%28({_CODE.pattern})%29%20(?:(?!%28fw)[^\s}}])*}}}}")
_QUOTED = re.compile(r"<nowiki>[^<]*</nowiki>")
_LINE = re.compile(r"[*#:\s]*\[\[([^\[\]|]+)[^\]]*\]\](.*)")
_INACTIVE = re.compile(r"<!--.*?(?:-->|\Z)|<(s|del|strike)>.*?(?:</\1>|\Z)", re.S | re.I)
_NOT_WRONG = re.compile(r"\bnot\s+wrong\b")


class TypedLine(NamedTuple):
    """A line names a finding by its code, or else by a title and the words after it."""

    code: str
    title: str
    words: str
    wrong: bool

    @property
    def key(self) -> str:
        return f"{self.code or f'{self.title}|{self.words}'}|{self.wrong:d}"


def code(finding: Finding) -> str:
    """Names a field with its present value, and survives a move of the article."""
    return finding.code


def page_of(code: str) -> int:
    return int(code.removeprefix("fw").partition("-")[0])


def codes(wikitext: str) -> list[str]:
    """The codes in a text's dismissal links. A quoted value cannot pose as one."""
    return list(dict.fromkeys(_LINKED_CODE.findall(_QUOTED.sub("", wikitext))))


def code_in(line: str) -> str:
    """The code of a list's row, or "" for any other line."""
    return next(iter(codes(line)), "")


def line(finding: Finding, say: Wording) -> str:
    """What a dismissal adds to the page, short of its verdict."""
    return f"{markup.link(finding.page)} {markup.text(finding.field or say('prose'), 80)} ({code(finding)})"


def dismiss_links(finding: Finding, ignore_page: str, say: Wording) -> list[str]:
    form = {"action": "edit", "section": "new", "nosummary": "1", "preload": ignore_page}
    return [
        markup.query_link(ignore_page, form | {"preloadparams[]": f"{line(finding, say)} {word}"}, word)
        for word in (say("wrong"), say("hide"))
    ]


def header(say: Wording) -> str:
    """The page is its own preload text: only the part that is included fills the edit form."""
    return f"{say('ignore_intro')}<onlyinclude><includeonly>* $1</includeonly></onlyinclude>"


def words(text: str) -> str:
    """Padded with spaces, so that `in` finds whole words."""
    return " " + " ".join(re.sub(r"[_.,:;!|()'\"“”–—-]", " ", text.casefold()).split()) + " "


def entries(wikitext: str, say: Wording) -> list[TypedLine]:
    found = []
    for one in _INACTIVE.sub("", without_block(wikitext)).splitlines():
        coded, typed = [*_CODE.finditer(one)][-1:], _LINE.fullmatch(one)
        if coded:
            name, title, rest = coded[0][0], "", one[coded[0].end() :]
        elif typed:
            name, title, rest = "", normal_title(typed[1]), typed[2]
        else:
            continue
        said = _NOT_WRONG.sub("", words(rest.partition("[[")[0]))  # a signature starts with a link
        wrong = any(words(word) in said for word in ("wrong", say("wrong")))
        for word in ("wrong", "hide", say("wrong"), say("hide")):
            said = said.replace(words(word), " ")
        found.append(TypedLine(name, title, "" if coded else words(said), wrong))
    return found
