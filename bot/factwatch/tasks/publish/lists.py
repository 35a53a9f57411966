"""Keeps each project's maintenance list."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from factwatch_models.records import Finding

from ...config import Project
from ...render import blocks, ignore
from ...render.lists import Layout, subpage
from ...wiki.editor import Refused
from ...wiki.pages import Page
from .desk import Desk

MANY_WITHDRAWN = 10


def _live_pages(desk: Desk, title: str) -> dict[str, Page]:
    """The list's first page, and each subpage that it ever had."""
    live = {title: desk.locate(title)}
    for number in count(2):
        if not desk.ledger.last(place := subpage(title, number)):
            break
        live[place] = desk.locate(place)
    return live


def _refuse_to_empty(desk: Desk, title: str, shown: Collection[str]) -> None:
    """A list that loses all its rows with no word of why points to a fault, such as a lost database."""
    outcomes = [outcome for _, outcome in desk.outcomes(shown).values()]
    if len(outcomes) < len(shown) or outcomes.count("withdrawn") >= MANY_WITHDRAWN:
        raise Refused(
            f"{title} would lose all its {len(shown):,} rows, though they were not fixed or dismissed. "
            "Check --db; if that is right, empty the page between its markers"
        )


def update(
    desk: Desk, project: Project, findings: Sequence[Finding], importance: Mapping[int, str], more: int
) -> None:
    """`findings` are confirmed and in order. `more` were left out."""
    title, say = desk.places.lists[project], desk.say
    live = _live_pages(desk, title)
    desk.editor.check_place(live[title].title)
    listed = desk.outcomes(desk.ledger.listed(title))
    fixed = [finding for finding, outcome in listed.values() if outcome == "fixed"]
    moved = {place: page.title for place, page in live.items()}
    layout = Layout(title, desk.ignore_page, say, importance, desk.config.rows_per_page, moved)
    wanted = layout.pages(findings, fixed, more)
    wanted += [
        layout.unused(number)
        for number in range(len(wanted) + 1, len(live) + 1)
        if live[subpage(title, number)].id  # an unused subpage may be deleted
    ]
    live |= {one.title: desk.locate(one.title) for one in wanted if one.title not in live}
    old = "\n".join(desk.parts(one.title, live[one.title]).block for one in wanted)
    new = "\n".join(desk.merged(one.title, live[one.title], one.block).block for one in wanted)
    if not findings:
        _refuse_to_empty(desk, live[title].title, ignore.codes(old))
    changed = bool(fixed) or blocks.substance(old) != blocks.substance(new)
    summary = say("summary_list", count=len(findings) + more, fixed=len(fixed))
    for one in wanted:
        page = live[one.title]
        reordered = blocks.substance(desk.parts(one.title, page).block) == blocks.substance(one.block)
        if changed and (one.title == title or not reordered):
            desk.keep(one.title, page, one.block, summary, one.findings)
        if one.title == title and desk.writes:
            waiting = [code for code, (_, outcome) in listed.items() if outcome == "open"]
            desk.ledger.set_listed(title, {*waiting, *map(ignore.code, findings)})
