"""The on-wiki log of recent corrections, as wikitext."""

import re
from collections.abc import Iterable
from functools import partial

from factwatch_models.records import Correction, day

from ..batching import groups
from ..faults import isolated
from . import markup
from .wording import Wording

MAX_ROWS = 100

_VAGUE = ("date", "number")  # of the facts that a brief can name
_DIFF = re.compile(r"\|\| \[\[Special:Diff/(\d+)\|[^][]*\]\]")


def what(entry: Correction, say: Wording) -> str:
    """What was wrong, as plain text: the claim, or the bot's words for its kind."""
    if entry.brief and not entry.old_sentence:
        return say(f"log_fact_{entry.brief.fact}")
    return " ".join(entry.mistake)


def _topic(entry: Correction, say: Wording) -> str:
    """Like `what`, but a claim has a gap for its mistake, which has a column of its own."""
    if not entry.old_sentence:
        return what(entry, say)
    if entry.kind == "infobox":
        return entry.old_sentence.partition(":")[0]
    claim, gaps = re.subn(rf"(?<!\w){re.escape(entry.old)}(?!\w)", "…", what(entry, say))
    return claim if gaps else f"{entry.mistake.subject} {entry.mistake.predicate}"


def _change(entry: Correction) -> tuple[int, frozenset[str], frozenset[str]]:
    """The edit, with the words that it took out and put in. A year is the same fact in a whole date."""
    old, new = (frozenset(value.replace(",", "").split()) for value in (entry.old, entry.new))
    return entry.revision, old - new, new - old


def _detail(entry: Correction) -> tuple[bool, bool, int]:
    return bool(entry.old_sentence), bool(entry.brief and entry.brief.fact not in _VAGUE), len(entry.new)


def distinct(entries: Iterable[Correction]) -> list[Correction]:
    """Where one edit mended a fact in several places, only the entry that tells most."""
    return [max(alike, key=_detail) for alike in groups(entries, _change).values()]


def _row(entry: Correction, say: Wording) -> str:
    cells = (
        f'style="white-space:nowrap" | {day(entry.timestamp)}',
        markup.link(entry.page),
        markup.text(_topic(entry, say)),
        markup.text(entry.old),
        f"'''{markup.text(entry.new)}'''",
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
    titles = " !! ".join(map(say, ("log_date", "article", "log_what", "log_was", "log_corrected")))
    head = f'! {titles} !! class="unsortable" | {say("log_edit")}'
    return "\n".join([say("log_intro"), '{| class="wikitable sortable"', head, *rows, "|}"])
