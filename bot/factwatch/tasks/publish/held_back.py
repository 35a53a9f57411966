"""What a dry run says besides its diffs: the best findings that it held back, and how to get more."""

from factwatch_models.records import Hold

from ...render import lists, markup
from ...store.facts import members
from ...store.findings import findings
from ...store.history import syncing
from .desk import Desk

SHOWN = 10
FEW = 20  # with fewer findings than this to publish, more history is worth its price


def _advice(desk: Desk) -> list[str]:
    articles, revisions, cut = syncing.history_size(desk.db)
    depth = desk.config.depth
    lines = [
        f"The rules come from {revisions:,} revisions of {articles:,} articles. A rule needs many cases "
        "before it is trusted. To give it more history:"
    ]
    if cut:
        lines.append(
            f"  - {cut:,} articles have more than the {depth:,} revisions read: add --depth {depth * 4}"
        )
    return [
        *lines,
        "  - add articles with the same infobox: factwatch sync --infobox NAME, into the same --db",
        "  - read whole histories: factwatch download WIKI, then factwatch ingest FILE...",
    ]


def explain(desk: Desk, published: int) -> str:
    in_scope = members.importance(desk.db)
    held = [
        (finding, finding.best.held or f"its edits are less than {desk.config.settle_hours:g} hours old")
        for finding in findings.open_findings(desk.db, held_too=True)
        if finding.page_id in in_scope
        and finding.best.hold is not Hold.DISMISSED
        and (finding.best.held or not desk.is_settled(finding))
    ]
    lines = [f"Held back: {len(held):,}." + (f" The best {SHOWN}:" if held[SHOWN:] else "")]
    for finding, cause in held[:SHOWN]:
        value = markup.one_line(lists.value(finding), 80)
        lines += [
            markup.one_line(f"{finding.page}: {finding.field or 'text'} = {value}"),
            f"    {markup.one_line(desk.say.why(finding), lists.MAX_WHY)}",
            f"    Held back: {cause}",
        ]
    return "\n".join(["", *lines, *(_advice(desk) if published < FEW else [])])
