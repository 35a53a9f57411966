"""The on-wiki log of recent corrections, as wikitext."""

import re
from collections.abc import Iterable
from functools import partial

from factwatch_models.records import Correction, day

from ..faults import isolated
from . import markup
from .wording import Wording

MAX_ROWS = 100

_DIFF = re.compile(r"\|\| \[\[Special:Diff/(\d+)\|[^][]*\]\]")


def what(entry: Correction, say: Wording) -> str:
    """What was wrong, as plain text: the claim, or the bot's words for its kind."""
    if entry.brief and not entry.old_sentence:
        return say(f"log_fact_{entry.brief.fact}")
    return " ".join(entry.mistake)


def _row(entry: Correction, say: Wording) -> str:
    cells = (
        f'style="white-space:nowrap" | {day(entry.timestamp)}',
        markup.link(entry.page),
        markup.text(what(entry, say)),
        f"{markup.text(entry.old)} → '''{markup.text(entry.new)}'''",
        markup.diff_link(entry.revision, say("log_diff")),
    )
    return "|-\n| " + " || ".join(cells)


def row_name(line: str) -> str:
    """The edit that a row tells of, or "" for any other line."""
    return found[1] if line.startswith("|") and (found := _DIFF.search(line)) else ""


def render(entries: Iterable[Correction], say: Wording) -> str:
    """The log, of entries that `findings.quoting` has let through."""
    if not (rows := [row for _, row in isolated(partial(_row, say=say), entries)]):
        return say("log_empty")
    titles = " !! ".join(map(say, ("log_date", "article", "log_was", "log_corrected")))
    head = f'! {titles} !! class="unsortable" | {say("log_edit")}'
    return "\n".join([say("log_intro"), '{| class="wikitable sortable"', head, *rows, "|}"])
