"""The on-wiki log of recent corrections, as wikitext."""

from collections.abc import Iterable

from factwatch_models.records import Correction

from . import markup
from .cells import iso

MAX_ROWS = 100

# In English, as the entries are.
_INTRO = (
    "Editors recently corrected these facts, judging by the edit history. The bot can be wrong, "
    "and the claims under ''Was'' are the mistakes: do not quote them as facts."
)
_EMPTY = "No recent corrections."
_HEAD = '! Date !! Article !! Was !! Corrected to !! class="unsortable" | Edit'


def shown(entries: Iterable[Correction], *, living: bool = False, limit: int = MAX_ROWS) -> list[Correction]:
    """The entries that the log would show, newest first. Recheck their `revisions` before rendering them."""
    fit = (entry for entry in entries if entry.publishable or (living and entry.settled))
    return sorted(fit, key=lambda one: (-one.timestamp, one.revision, one.old_sentence, one.old))[:limit]


def _row(entry: Correction) -> str:
    cells = (
        f'style="white-space:nowrap" | {iso(entry.timestamp)[:10]}',
        markup.link(entry.page),
        markup.text(" ".join(entry.mistake)),
        f"{markup.text(entry.old)} → '''{markup.text(entry.new)}'''",
        f"[[Special:Diff/{entry.revision}|diff]]",
    )
    return "|-\n| " + " || ".join(cells)


def render(entries: Iterable[Correction], *, living: bool = False, limit: int = MAX_ROWS) -> str:
    """The log. It leaves out entries about living people unless `living` is set, whatever it is given."""
    rows = [_row(entry) for entry in shown(entries, living=living, limit=limit)]
    return "\n".join([_INTRO, '{| class="wikitable sortable"', _HEAD, *rows, "|}"]) if rows else _EMPTY
