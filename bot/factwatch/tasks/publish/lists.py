"""Keeps each project's maintenance list, and closes those that were given up."""

import logging
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import count
from operator import or_

from factwatch_models.records import DAY, Finding

from ...config import Project
from ...render import blocks, ignore, markup, remarks
from ...render.lists import Layout, ListPage, Status, subpage
from ...render.remarks import Remark
from ...store.findings import coverage
from ...wiki.editor import Changed, Edit, Refused
from ...wiki.pages import Page
from . import sections
from .former_lists import Former
from .publisher import Publisher
from .states import State, States

log = logging.getLogger(__name__)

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


def _to_close(publisher: Publisher, former: Former, titles: Iterable[str]) -> dict[str, Page]:
    found = (entry for title in titles for entry in _live_pages(publisher, title).items())
    return {place: page for place, page in found if former.is_to_close(publisher, place, page)}


def _refuse_to_empty(publisher: Publisher, title: str, block: str, states: Sequence[State]) -> None:
    """A list that loses all its rows with no word of why points to a fault, such as a lost database."""
    suspect = State.UNKNOWN in states or states.count(State.WITHDRAWN) >= MANY_WITHDRAWN
    if suspect and not publisher.recheck.hidden(map(int, _LINKED_REVISION.findall(block))):
        raise Refused(
            f"{title} would lose all its {len(states):,} rows, though they were not fixed or dismissed. "
            "Check --db; if that is right, empty the page between its markers"
        )


def _status(publisher: Publisher, listing: Listing, fixed: Sequence[str], waiting: int) -> Status:
    judged, unread = coverage.total(publisher.db, listing.importance)
    titles = publisher.recheck.ask(set(map(ignore.page_of, fixed)), ()).titles
    return Status(
        checked_at=publisher.wiki.now,
        judged=judged,
        unread=unread,
        fixed=len(fixed),
        fixed_titles=list(titles.values()),
        waiting=waiting,
        left_out=listing.left_out,
    )


def _compose(publisher: Publisher, listing: Listing, live: dict[str, Page], status: Status) -> list[ListPage]:
    title = publisher.places.lists[listing.project]
    layout = Layout(
        title=title,
        ignore_page=publisher.ignore_page,
        links_page=publisher.links_page if listing.findings else "",
        say=publisher.say,
        reader=publisher.recheck.library.profile(min(listing.importance)).reader,
        importance=listing.importance,
        rows_per_page=publisher.config.rows_per_page,
        script_page=publisher.places.script if publisher.config.marks else "",
        section_numbers=sections.numbers(publisher.recheck, listing.findings),
        moved={place: page.title for place, page in live.items()},
    )
    wanted = layout.pages(listing.findings, status)
    unused = range(len(wanted) + 1, len(live) + 1)
    # An unused subpage may be deleted.
    return wanted + [layout.unused(number) for number in unused if live[subpage(title, number)].id]


def _lines(block: str) -> list[str]:
    """Equal for blocks that differ only in their news, or in the order of their rows."""
    return sorted(line for line in block.split("\n") if line.strip() and not line.endswith(blocks.NEWS))


def _substance(*texts: str) -> list[str]:
    """Like `_lines`, but remarks make no difference either."""
    return _lines(remarks.without_remarks("\n".join(texts)))


def _save(
    publisher: Publisher,
    wanted: Sequence[ListPage],
    live: Mapping[str, Page],
    summary: str,
    *,
    is_due: bool,
    closing: Container[str],
) -> None:
    """Save the pages whose rows or remarks have changed, and the first page if it `is_due`.

    A remark leaves a page only once another has it, so that a run may end between any two saves.
    It goes to no other page until it has settled. A page that is `closing` is skipped if it is refused.
    """
    pages = {place: live.get(place) or publisher.locate(place) for place, _, _ in wanted}
    held = {
        place: Counter(publisher.read(place, pages[place], block).remarks if pages[place].id else ())
        for place, block, _ in wanted
    }
    homes = {finding.code: page.title for page in wanted for finding in page.findings}

    def belongs(remark: Remark, place: str) -> bool:
        return homes.get(remark.row) == place and publisher.remark_edits.has_settled(remark)

    def keep(place: str, block: str, findings: Sequence[Finding]) -> None:
        page, others = pages[place], reduce(or_, (held[at] for at in held if at != place), Counter[Remark]())
        arriving = Counter({remark: n for remark, n in others.items() if belongs(remark, place)})
        copies = Counter({remark: n for remark, n in others.items() if remark.row})
        found, parts = (held[place] - copies) + arriving, publisher.parts(place, page)
        in_order = [*(held[place] & found).elements(), *(moved := found - held[place]).elements()]
        new = remarks.write(parts, block, in_order, ignore.code_in, elsewhere=homes)
        if (is_due and place == wanted[0].title) or _lines(parts.block) != _lines(new.block):
            sources = ", ".join(
                markup.link(pages[at].title) for at in held if at != place and held[at] & moved
            )
            why = f"{summary}. {publisher.say('summary_list_moved', pages=sources)}" if moved else summary
            why = publisher.say("summary_list_closed") if place in closing else why
            holds = partial(publisher.recheck.still_true, findings)
            edit = Edit(place=place, page=page, text=str(new), summary=why, still_true=holds)
            try:
                publisher.save(edit, block)
            except Refused as error:
                if place not in closing or isinstance(error, Changed):
                    raise
                log.warning("Skipped: %s", error)
                held[place] = Counter()
                return
        if place in closing:
            publisher.grounds.record(place, {})
        held[place] = Counter(remark for remark in in_order if remark.row in homes)

    for page in wanted:
        keep(*page)
    for page in wanted if publisher.writes else ():
        if any(homes[remark.row] != page.title for remark in held[page.title]):
            pages[page.title] = now = publisher.locate(page.title)
            held[page.title] = Counter(publisher.read(page.title, now).remarks)
            keep(*page)


def close(publisher: Publisher, former: Former, title: str, again: bool) -> None:
    """Take the rows off the list of a project that is gone. Their remarks go below the block."""
    closing = _to_close(publisher, former, [title])
    notes = [ListPage(place, publisher.say("list_closed"), findings=[]) for place in closing]
    _save(publisher, notes, closing, summary="", is_due=False, closing=closing)
    if closing and publisher.writes:
        publisher.ledger.set_listed(title, ())


def update(publisher: Publisher, listing: Listing, former: Former, again: bool) -> None:
    """Save those of a list's pages that have changed, and then point its former pages to it.

    Raises Refused if one of its own cannot be saved.
    """
    title, ledger, recheck = publisher.places.lists[listing.project], publisher.ledger, publisher.recheck
    if again:
        listing.findings = recheck.again(listing.findings)
    live = _live_pages(publisher, title)
    publisher.editor.check_title(live[title].title)
    old = {at: publisher.parts(at, page).block for at, page in live.items() if page.id or at == title}
    rows = ignore.codes(old_text := "\n".join(old.values()))
    earlier = former.of(listing.project.scope)
    codes = set(rows).union(*map(ledger.listed, [title, *earlier]))
    known = States(recheck, codes)
    states = {code: known.of(code) for code in codes}
    if not listing.findings:
        _refuse_to_empty(publisher, live[title].title, old_text, [states[code] for code in rows])
    fixed = [code for code, state in states.items() if state is State.FIXED]
    gone = codes.difference(finding.code for finding in listing.findings)
    status = _status(publisher, listing, fixed, waiting=sum(map(known.is_settling, gone)))
    wanted = _compose(publisher, listing, live, status)
    shown = [finding.code for page in wanted for finding in page.findings]
    changed = status.fixed or _substance(old_text) != _substance(*(page.block for page in wanted))
    is_dated = (last := ledger.last(title)) and last.timestamp < publisher.wiki.now - QUIET_SECONDS
    summary = publisher.say("summary_list", count=len(shown) + listing.left_out, fixed=status.fixed)
    closing = _to_close(publisher, former, earlier)
    if (is_due := bool(changed or is_dated)) or closing or remarks.without_remarks(old_text) != old_text:
        pointer = publisher.say("list_moved", list_page=markup.link(live[title].title))
        pointers = [ListPage(place, pointer, findings=[]) for place in closing]
        _save(publisher, wanted + pointers, live | closing, summary, is_due=is_due, closing=closing)
    for page in wanted:
        publisher.grounds.record(page.title, publisher.grounds.of(page.findings))
    if publisher.writes:
        waiting = (code for code, state in states.items() if state in (State.OPEN, State.WAITING))
        ledger.set_listed(title, {*waiting, *shown})
        for place in earlier:
            ledger.set_listed(place, ())
