"""What a dry run prints: each list as a table, the edits, and the best findings that it held back."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff
from itertools import groupby
from textwrap import fill

from factwatch_models.records import Finding, Hold

from ...faults import isolated
from ...render import evidence, markup
from ...render.wording import MAX_WHY, Wording
from ...store.database import Database
from ...store.history import syncing
from ...wiki.editor import Edit

ROWS = 50  # of each tier
HELD_BACK = 10
_WIDTH, _CELL = 100, 32  # characters


def edit(edit: Edit, *, diff: bool) -> str:
    """The edit as a unified diff. Of a new page, only its size, unless `diff` asks for the wikitext."""
    page = edit.page
    if not page.id and not diff:
        return f"Would create {page.title} ({len(edit.text.encode()):,} bytes; --diff shows them)"
    lines = unified_diff(
        page.text.splitlines(),
        edit.text.splitlines(),
        fromfile=page.title,
        tofile=page.title,
        fromfiledate=f"revision {page.revision}" if page.id else "new page",
        tofiledate=edit.summary,
        n=1,
        lineterm="",
    )
    return "\n".join(lines)


def _indented(text: str) -> str:
    return fill(markup.one_line(text, MAX_WHY), _WIDTH, initial_indent="    ", subsequent_indent="    ")


def _row(finding: Finding, say: Wording) -> list[str]:
    """Its three cells, then the lines below them."""
    proposed = [finding.proposed] if finding.proposed else []
    cells = finding.page, say.field(finding), finding.quote.text, *proposed
    page, field, *values = (markup.one_line(cell, _CELL) for cell in cells)
    why = f"{say.why(finding)} {evidence.advice(finding, say)}"
    held = [f"Held back: {finding.best.held}"] if finding.best.held else []
    return [page, field, " → ".join(values), *map(_indented, [why, *held])]


def _rows(findings: Sequence[Finding], say: Wording) -> Iterator[str]:
    rows = [[say("article"), say("field"), say("value")]]
    rows += [row for _, row in isolated(lambda finding: _row(finding, say), findings)]
    pages, fields = (max(len(row[column]) for row in rows) for column in (0, 1))
    for page, field, value, *below in rows:
        yield from (f"{page:{pages}}  {field:{fields}}  {value}", *below)


def table(title: str, findings: Sequence[Finding], say: Wording) -> str:
    """A list's first rows as plain text, under a heading for each tier."""
    lines = [] if findings else [f"{title}: {say('list_empty')}", ""]
    for tier, group in groupby(findings, key=lambda finding: finding.tier):
        own = list(group)
        more = [f"... and {len(own) - ROWS:,} more; `factwatch stale` lists all"] if own[ROWS:] else []
        lines += [f"{title}: {say(f'list_{tier}')} ({len(own):,})", *_rows(own[:ROWS], say), *more, ""]
    return "\n".join(lines)


def held_back(findings: Sequence[Finding], say: Wording) -> str:
    """The best held findings as a table. Those on articles with no row would add most, so they come first."""
    held = [finding for finding in findings if finding.best.hold not in (None, Hold.DISMISSED)]
    listed = {finding.page_id for finding in findings if not finding.best.hold}
    held.sort(key=lambda finding: finding.page_id in listed)
    heading = f"Held back: {len(held):,}." + (f" The best {HELD_BACK}:" if held[HELD_BACK:] else "")
    return "\n".join(["", heading, *(_rows(held[:HELD_BACK], say) if held else ())])


def advice(db: Database, depth: int) -> str:
    """How to get more findings."""
    size = syncing.history_size(db)
    unread = f"  - {size.incomplete:,} articles have unread history: run again, or add --depth {depth * 4}\n"
    return (
        f"\nThe rules come from {size.revisions:,} revisions of {size.articles:,} articles. A rule needs "
        "many cases before it is trusted. To give it more history:\n"
        f"{unread if size.incomplete else ''}"
        "  - add articles with the same infobox: factwatch sync --infobox NAME, into the same --db\n"
        "  - read whole histories: factwatch download WIKI, then factwatch ingest FILE..."
    )
