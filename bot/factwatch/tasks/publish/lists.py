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
from ..detect.library import StoredLibrary
from .publisher import Publisher
from .states import State, states_of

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
    live = {title: publisher.pages.locate(title)}
    for number in count(2):
        if not publisher.ledger.last(place := subpage(title, number)):
            break
        live[place] = publisher.pages.locate(place)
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


def _compose(
    publisher: Publisher, listing: Listing, live: Mapping[str, Page], status: Status
) -> list[ListPage]:
    title = publisher.places.lists[listing.project]
    layout = Layout(
        title=title,
        ignore_page=publisher.ignore_page,
        say=publisher.say,
        reader=StoredLibrary(publisher.db, as_of=0).profile(min(listing.importance)).reader,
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
    return blocks.substance(remarks.without_remarks("\n".join(texts)))


def update(publisher: Publisher, listing: Listing, again: bool) -> None:
    if again:
        listing.findings = publisher.recheck.again(listing.findings)
    title, ledger, own = publisher.places.lists[listing.project], publisher.ledger, publisher.pages
    live = _live_pages(publisher, title)
    publisher.editor.check_place(live[title].title)
    old = {place: own.parts(place, page).block for place, page in live.items() if page.id or place == title}
    rows = ignore.codes("\n".join(old.values()))
    states = states_of(publisher.db, {*rows, *ledger.listed(title)}, publisher.recheck.settled_before)
    if not listing.findings:
        _refuse_to_empty(
            publisher, live[title].title, "\n".join(old.values()), [states[code] for code in rows]
        )
    status = _status(publisher, listing, [code for code, state in states.items() if state is State.FIXED])
    wanted = _compose(publisher, listing, live, status)
    changed = status.fixed or _substance(*old.values()) != _substance(*(one.block for one in wanted))
    is_dated = (last := ledger.last(title)) and last.timestamp < publisher.wiki.now - QUIET_SECONDS
    summary = publisher.say(
        "summary_list", count=len(listing.findings) + listing.left_out, fixed=status.fixed
    )
    for one in wanted if changed or is_dated else ():
        if one.title == title or _substance(old.get(one.title, "")) != _substance(one.block):
            page = live.get(one.title) or own.locate(one.title)
            still_true = partial(publisher.recheck.still_true, one.findings)
            own.keep(one.title, page, one.block, summary=summary, still_true=still_true)
    if publisher.writes:
        waiting = (code for code, state in states.items() if state in (State.OPEN, State.WAITING))
        ledger.set_listed(title, {*waiting, *(finding.code for finding in listing.findings)})
