"""The ignore page: the lines that dismiss findings, the links that write them, and the bot's answers."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from factwatch_models.records import Finding, day

from ..titles import normal_title
from . import blocks, markup
from .wording import Wording

MAX_ANSWERS = 50

_CODE = re.compile(r"fw\d{1,18}-[0-9a-f]{8}")
_LINKED_CODE = re.compile(
    rf"\|code=({_CODE.pattern})(?=\|)|%28({_CODE.pattern})%29%20(?:(?!%28fw)[^\s}}])*}}}}"
)
_QUOTED = re.compile(r"<nowiki>[^<]*</nowiki>")
_LINE = re.compile(r"[*#:\s'\ufeff\u200e\u200f]*\[\[([^\[\]|]+)[^\]]*\]\](.*)")
_LIST_ITEM = re.compile(r"\s*[*#].*\w")
_INACTIVE = re.compile(r"<!--.*?(?:-->|\Z)|<(s|del|strike)>.*?(?:</\1>|\Z)", re.S | re.I)
_NOT_WRONG = re.compile(r"\bnot\s+wrong\b")
_CLAUSE_END = re.compile(r"[.,:;!()–—]|\s-\s")


class TypedLine(NamedTuple):
    """A line names a finding by its code, or else by a title and the words after it, or names nothing."""

    code: str = ""
    title: str = ""
    words: str = ""
    wrong: bool = False

    @property
    def key(self) -> str:
        """Tells the line from others, whatever its signature and punctuation."""
        return f"{self.code or f'{self.title}|{self.words}'}|{self.wrong:d}"


class Problem(StrEnum):
    """Why a line dismisses nothing. Each is the name of a message."""

    NO_LINK = "ignore_no_link"
    NO_ROWS = "ignore_no_rows"
    WHICH_FIELD = "ignore_which_field"


class Answer(NamedTuple):
    """The reply to a line that was not understood. It links the edit, since anyone can type anything."""

    problem: Problem
    revision: int  # 0 if it is not known
    timestamp: int


def page_of(code: str) -> int:
    """The id of the article that a finding's code belongs to."""
    return int(code.removeprefix("fw").partition("-")[0])


def codes(wikitext: str) -> list[str]:
    """The codes in a text's dismissal links. A quoted value cannot pose as one."""
    return list(dict.fromkeys(map("".join, _LINKED_CODE.findall(_QUOTED.sub("", wikitext)))))


def code_in(line: str) -> str:
    """The code of a list's row, or "" for any other line."""
    return next(iter(codes(line)), "")


def line(finding: Finding, say: Wording) -> str:
    """What a dismissal adds to the page, short of its verdict."""
    field = markup.text(finding.field or say.field(finding), 80)
    return f"{markup.link(finding.page)} {field} ({finding.code})"


def form(ignore_page: str) -> dict[str, str]:
    """The query that opens the form for a new line, short of the line."""
    return {"action": "edit", "section": "new", "nosummary": "1", "preload": ignore_page}


def dismiss_links(finding: Finding, ignore_page: str, say: Wording) -> list[str]:
    """Two wikitext links, "wrong" and "hide", each of which fills in a line for the ignore page."""
    query = form(ignore_page)
    return [
        markup.query_link(ignore_page, query | {"preloadparams[]": f"{line(finding, say)} {word}"}, word)
        for word in (say("wrong"), say("hide"))
    ]


def _answer(answer: Answer, say: Wording) -> str:
    label = say("ignore_line", date=day(answer.timestamp))
    return (
        f"* {markup.diff_link(answer.revision, label) if answer.revision else label}: {say(answer.problem)}"
    )


def block(answers: Iterable[Answer], say: Wording) -> str:
    """The bot's part of the ignore page, which is its own preload text: the included part fills the form."""
    newest = sorted(set(answers), key=lambda answer: (answer.timestamp, answer))[-MAX_ANSWERS:]
    lines = [f"{say('ignore_intro')}<onlyinclude><includeonly>* $1</includeonly></onlyinclude>"]
    if newest:
        lines += ["", say("ignore_puzzled"), *(_answer(answer, say) for answer in newest), "----"]
    return "\n".join(lines)


def words(text: str) -> str:
    """The words in lower case without punctuation, padded with spaces so that `in` finds whole words."""
    return " " + " ".join(re.sub(r"[_.,:;!|()'\"“”–—-]", " ", text.casefold()).split()) + " "


def _calls_wrong(remark: str, say: Wording) -> bool:
    """Whether some clause has the word, with no denial before it. A question is no verdict."""
    denials = {*Wording()("ignore_denials").split(), *say("ignore_denials").casefold().split()}
    return any(
        found and denials.isdisjoint(before.split())
        for clause in _CLAUSE_END.split(re.sub("(?i)n['’]t\\b", " not", remark))
        for word in ("wrong", say("wrong"))
        for before, found, _ in [words(clause).partition(words(word))]
    )


def _typed(text: str, say: Wording) -> TypedLine | None:
    coded, linked = [*_CODE.finditer(text)][-1:], _LINE.fullmatch(text)
    if not coded and not linked:
        return TypedLine(words=words(text)) if _LIST_ITEM.match(text) else None
    rest = linked[2] if linked and not coded else text[coded[0].end() :]
    remark = rest.partition("[[")[0]  # a signature starts with a link
    wrong = _calls_wrong(remark, say)
    if coded or not linked:
        return TypedLine(code=coded[0][0], wrong=wrong)
    said = _NOT_WRONG.sub("", words(remark))
    for word in ("wrong", "hide", say("wrong"), say("hide")):
        said = said.replace(words(word), " ")
    return TypedLine(title=normal_title(linked[1]), words=words(said), wrong=wrong)


def typed_lines(wikitext: str, say: Wording) -> list[TypedLine]:
    """People's lines that try to dismiss something. Prose, comments and what is struck out do not."""
    parts = blocks.parts_of(wikitext)
    lines = _INACTIVE.sub("", f"{parts.before}\n{parts.after}").splitlines()
    return [typed for text in lines if (typed := _typed(text, say))]
