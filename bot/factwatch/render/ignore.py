"""The ignore page: the codes of findings, the links that write a line there, and the bot's answers."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from factwatch_models.records import Finding

from . import markup
from .wording import Wording

MAX_ANSWERS = 1000  # in each table

CODE = re.compile(r"fw\d{1,18}-[0-9a-f]{8}")
_LINKED_CODE = re.compile(
    rf"\|code=({CODE.pattern})(?=\|)|%28({CODE.pattern})%29%20(?:(?!%28fw)[^\s}}])*}}}}"
)
_QUOTED = re.compile(r"<nowiki>[^<]*</nowiki>")


class Reply(StrEnum):
    """What a line does, or why it does nothing. Each is the name of a message."""

    HIDES = "ignore_hides"
    GONE = "ignore_gone"
    NO_OWN_ROW = "ignore_no_own_row"
    NO_LINK = "ignore_no_link"
    NO_ROWS = "ignore_no_rows"
    NO_FIELD = "ignore_which_field"
    NO_CODE = "ignore_no_code"
    UNCLEAR = "ignore_unclear"
    SEVERAL = "ignore_several"


_UNDERSTOOD = (Reply.HIDES, Reply.GONE)


class Answer(NamedTuple):
    """The reply to a line. It links the edit and repeats none of it, since anyone can type anything."""

    reply: Reply
    revision: int  # 0 if it is not known
    timestamp: int
    page_id: int = 0
    rows: Sequence[Finding] = ()  # those that it hides, or else those that the article has
    wrong: bool = False
    title: str = ""  # of the article, if it may be said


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
    field = markup.text(CODE.sub("", finding.field or say.field(finding)), 80)  # a name cannot pose as a code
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


def _row(answer: Answer, number: int, count: int, say: Wording) -> str:
    """The line is the `number`th of the `count` that its edit added."""
    date = f"{datetime.fromtimestamp(answer.timestamp, UTC):%Y-%m-%d %H:%M} UTC"
    # A field's name goes only with its article's: both are withheld for one that is gone or was just moved.
    fields = dict.fromkeys(markup.text(say.field(row), 80) for row in answer.rows if answer.title)
    sentences = [say(answer.reply)]
    if fields:
        message = "ignore_hidden_rows" if answer.reply is Reply.HIDES else "ignore_other_rows"
        sentences.append(say(message, fields="; ".join(sorted(fields))))
    if answer.reply is Reply.HIDES:
        sentences.append(say("ignore_vote" if answer.wrong else "ignore_no_vote"))
    edit = markup.diff_link(answer.revision, date) if answer.revision else date
    if count > 1:
        edit += f" {say('ignore_line_number', number=number, count=count)}"
    return f"|-\n| {markup.link(answer.title) if answer.title else '–'} || {edit} || {' '.join(sentences)}"


def block(answers: Sequence[Answer], say: Wording) -> str:
    """The bot's part of the ignore page, which is its own preload text: the included part fills the form."""
    lines = [f"{say('ignore_intro')}<onlyinclude><includeonly>* $1</includeonly></onlyinclude>"]
    counts, seen, written = Counter(answer.revision for answer in answers), Counter[int](), []
    for answer in sorted(answers, key=lambda answer: (-answer.timestamp, -answer.revision)):
        seen[answer.revision] += 1
        written.append((answer.reply, _row(answer, seen[answer.revision], counts[answer.revision], say)))
    head = f"! {say('article')} !! {say('ignore_added')} !! {say('ignore_answer')}"
    for heading, understood in (("ignore_puzzled", False), ("ignore_understood", True)):
        rows = [row for reply, row in written if (reply in _UNDERSTOOD) == understood]
        if rows:
            lines += ["", say(heading), '{| class="wikitable sortable"', head, *rows[:MAX_ANSWERS], "|}"]
            lines += [say("list_cut", count=len(rows) - MAX_ANSWERS)] if rows[MAX_ANSWERS:] else []
    return "\n".join(lines)
