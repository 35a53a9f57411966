"""The on-wiki log of recent corrections, as wikitext."""

import re
from collections.abc import Iterable

from factwatch_models.records import Correction, day

from ..faults import isolated
from . import markup

MAX_ROWS = 100

# In English, as the entries are.
_INTRO = (
    "Editors recently corrected these facts, judging by the edit history. The bot can be wrong, "
    "and the claims under ''Was'' are the mistakes: do not quote them as facts."
)
_EMPTY = "No recent corrections."
_HEAD = '! Date !! Article !! Was !! Corrected to !! class="unsortable" | Edit'
_DIFF = re.compile(r"\|\| \[\[Special:Diff/(\d+)\|diff\]\]")


def _row(entry: Correction) -> str:
    cells = (
        f'style="white-space:nowrap" | {day(entry.timestamp)}',
        markup.link(entry.page),
        markup.text(" ".join(entry.mistake)),
        f"{markup.text(entry.old)} → '''{markup.text(entry.new)}'''",
        markup.diff_link(entry.revision, "diff"),
    )
    return "|-\n| " + " || ".join(cells)


def row_name(line: str) -> str:
    """The edit that a row tells of, or "" for any other line."""
    return found[1] if line.startswith("|") and (found := _DIFF.search(line)) else ""


def render(entries: Iterable[Correction]) -> str:
    """The log, of entries that `findings.quoting` has let through."""
    rows = [row for _, row in isolated(_row, entries)]
    return "\n".join([_INTRO, '{| class="wikitable sortable"', _HEAD, *rows, "|}"]) if rows else _EMPTY
