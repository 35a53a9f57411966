"""What a dry run prints: each list as a table, the edits, and the best findings that it held back."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff
from itertools import groupby
from textwrap import fill

from factwatch_models.records import Finding, Hold, Tier

from ...render import evidence, markup
from ...render.wording import MAX_WHY, Wording
from ...store.database import Database
from ...store.history import syncing
from ...wiki.editor import Edit

ROWS = 50  # of each tier
HELD_BACK = 10
_WIDTH, _CELL = 100, 32  # characters


def edit(edit: Edit, *, diff: bool) -> str:
    """A new page is all one addition, so its wikitext is shown only on request."""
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


def _rows(findings: Sequence[Finding], say: Wording) -> Iterator[str]:
    names = [(markup.one_line(one.page, _CELL), markup.one_line(say.field(one), _CELL)) for one in findings]
    pages, fields = (
        max(map(len, column)) for column in zip((say("article"), say("field")), *names, strict=True)
    )
    yield f"{say('article'):{pages}}  {say('field'):{fields}}  {say('value')}"
    for (page, field), finding in zip(names, findings, strict=True):
        values = [finding.quote.text, *([finding.proposing.expected] if finding.proposing else [])]
        yield f"{page:{pages}}  {field:{fields}}  {' → '.join(markup.one_line(one, _CELL) for one in values)}"
        yield _indented(f"{say.why(finding)} {evidence.advice(finding, say)}")
        if finding.best.held:
            yield _indented(f"Held back: {finding.best.held}")


def table(title: str, findings: Sequence[Finding], say: Wording) -> str:
    lines = [] if findings else [f"{title}: {say('list_empty')}", ""]
    for tier, group in groupby(findings, key=lambda finding: finding.tier):
        own = list(group)
        lines += [f"{title}: {say('list_due' if tier is Tier.DUE else 'list_stale')} ({len(own):,})"]
        lines += _rows(own[:ROWS], say)
        lines += (
            [f"... and {len(own) - ROWS:,} more; `factwatch stale` lists all", ""] if own[ROWS:] else [""]
        )
    return "\n".join(lines)


def held_back(findings: Sequence[Finding], say: Wording) -> str:
    """Those on articles that have no row come first, since they would add the most."""
    held = [one for one in findings if one.best.hold not in (None, Hold.DISMISSED)]
    listed = {one.page_id for one in findings if not one.best.hold}
    held.sort(key=lambda one: one.page_id in listed)
    heading = f"Held back: {len(held):,}." + (f" The best {HELD_BACK}:" if held[HELD_BACK:] else "")
    return "\n".join(["", heading, *(_rows(held[:HELD_BACK], say) if held else ())])


def advice(db: Database, depth: int) -> str:
    """How to get more findings."""
    size = syncing.history_size(db)
    lines = [
        "",
        f"The rules come from {size.revisions:,} revisions of {size.articles:,} articles. A rule needs many "
        "cases before it is trusted. To give it more history:",
    ]
    if size.incomplete:
        lines.append(
            f"  - {size.incomplete:,} articles have unread history: run again, or add --depth {depth * 4}"
        )
    lines += [
        "  - add articles with the same infobox: factwatch sync --infobox NAME, into the same --db",
        "  - read whole histories: factwatch download WIKI, then factwatch ingest FILE...",
    ]
    return "\n".join(lines)
