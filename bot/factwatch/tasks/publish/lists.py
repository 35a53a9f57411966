"""Keeps each project's maintenance list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

from factwatch_models.records import DAY, Finding

from ...config import Project
from ...render import blocks, ignore, remarks
from ...render.lists import Layout, ListPage, Status, subpage
from ...store.findings import coverage
from ...wiki.editor import Refused
from ...wiki.pages import Page
from .publisher import Publisher
from .states import State, States

MANY_WITHDRAWN = 10
# A list whose rows stay the same is saved this often, for its date. A daily job is not on the minute.
QUIET_SECONDS = round(6.5 * DAY)
_LINKED_REVISION = re.compile(r"\[\[Special:Diff/(\d+)\|")


@dataclass(kw_only=True)
class Listing:
    """What a project's list is to show."""

    project: Project
    importance: Mapping[int, str]  # of all its articles
    findings: Sequence[Finding]  # in order
    left_out: int  # for want of room


def _live_pages(publisher: Publisher, title: str) -> dict[str, Page]:
    """The list's first page, and each subpage that it ever had."""
    live = {title: publisher.locate(title)}
    for number in count(2):
        if not publisher.ledger.last(place := subpage(title, number)):
            break
        live[place] = publisher.locate(place)
    return live


def _refuse_to_empty(publisher: Publisher, title: str, block: str, states: Sequence[State]) -> None:
    """A list that loses all its rows with no word of why points to a fault, such as a lost database."""
    suspect = State.UNKNOWN in states or states.count(State.WITHDRAWN) >= MANY_WITHDRAWN
    if suspect and not publisher.recheck.hidden(map(int, _LINKED_REVISION.findall(block))):
        raise Refused(
            f"{title} would lose all its {len(states):,} rows, though they were not fixed or dismissed. "
            "Check --db; if that is right, empty the page between its markers"
        )


def _status(publisher: Publisher, listing: Listing, fixed: Sequence[str]) -> Status:
    judged, unread = coverage.total(publisher.db, listing.importance)
    titles = publisher.recheck.ask(set(map(ignore.page_of, fixed)), ()).titles
    return Status(
        checked_at=publisher.wiki.now,
        judged=judged,
        unread=unread,
        fixed=len(fixed),
        fixed_titles=list(titles.values()),
        left_out=listing.left_out,
    )


def _compose(publisher: Publisher, listing: Listing, live: dict[str, Page], status: Status) -> list[ListPage]:
    title = publisher.places.lists[listing.project]
    layout = Layout(
        title=title,
        ignore_page=publisher.ignore_page,
        say=publisher.say,
        reader=publisher.recheck.library.profile(min(listing.importance)).reader,
        importance=listing.importance,
        rows_per_page=publisher.config.rows_per_page,
        offers_fixes=publisher.config.marks,
        moved={place: page.title for place, page in live.items()},
    )
    wanted = layout.pages(listing.findings, status)
    unused = range(len(wanted) + 1, len(live) + 1)
    # An unused subpage may be deleted.
    return wanted + [layout.unused(number) for number in unused if live[subpage(title, number)].id]


def _substance(*texts: str) -> list[str]:
    """Equal for blocks that differ only in their news, in remarks, or in the order of their rows."""
    lines = remarks.without_remarks("\n".join(texts)).split("\n")
    return sorted(line for line in lines if not line.endswith(blocks.NEWS))


def update(publisher: Publisher, listing: Listing, again: bool) -> None:
    """Save those of a list's pages that have changed. Raises Refused if one cannot be saved."""
    title, ledger, recheck = publisher.places.lists[listing.project], publisher.ledger, publisher.recheck
    if again:
        listing.findings = recheck.again(listing.findings)
    live = _live_pages(publisher, title)
    publisher.editor.check_title(live[title].title)
    old = {at: publisher.parts(at, page).block for at, page in live.items() if page.id or at == title}
    rows = ignore.codes(old_text := "\n".join(old.values()))
    codes = {*rows, *ledger.listed(title)}
    states = dict(zip(codes, map(States(recheck, codes).of, codes), strict=True))
    if not listing.findings:
        _refuse_to_empty(publisher, live[title].title, old_text, [states[code] for code in rows])
    status = _status(publisher, listing, [code for code, state in states.items() if state is State.FIXED])
    wanted = _compose(publisher, listing, live, status)
    shown = [finding.code for page in wanted for finding in page.findings]
    changed = status.fixed or _substance(old_text) != _substance(*(page.block for page in wanted))
    is_dated = (last := ledger.last(title)) and last.timestamp < publisher.wiki.now - QUIET_SECONDS
    summary = publisher.say("summary_list", count=len(shown) + listing.left_out, fixed=status.fixed)
    for place, block, findings in wanted if changed or is_dated else ():
        if place == title or _substance(old.get(place, "")) != _substance(block):
            now = live.get(place) or publisher.locate(place)
            publisher.keep(place, now, block, summary, still_true=partial(recheck.still_true, findings))
    for page in wanted:
        publisher.grounds.record(page.title, publisher.grounds.of(page.findings))
    if publisher.writes:
        waiting = (code for code, state in states.items() if state in (State.OPEN, State.WAITING))
        ledger.set_listed(title, {*waiting, *shown})
