"""Posts at most one notice on each article's talk page, ever, and keeps it true."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from factwatch_models.findings import policy
from factwatch_models.records import LONG, WITHHELD, Finding, Hold

from ...batching import groups
from ...faults import isolated
from ...render import notice
from ...render.own_text import fingerprint
from ...store.facts import members
from ...store.ledger import shown
from ...store.ledger.ledger import Notice, NoticeState, notice_place
from ...store.ledger.shown import Shown
from ...wiki import pages, receipts, revisions, talk
from ...wiki.client import TALK
from ...wiki.editor import Unwelcome
from ...wiki.pages import Page
from .publisher import Publisher
from .states import State, States

_HISTORY = 10  # saves of the bot's, to tell its words in a point from people's
_CLOSED = (State.FIXED, State.DISMISSED)


def _record(publisher: Publisher, posted: Notice) -> None:
    if publisher.writes:
        publisher.ledger.put_notice(posted)


def _note_points(publisher: Publisher, place: str, points: Iterable[str]) -> None:
    """So that the bot can later tell its own words from what people wrote into them."""
    if publisher.writes:
        publisher.ledger.add_own_lines(place, map(fingerprint, points))


def _is_fit(publisher: Publisher, finding: Finding) -> bool:
    """A notice is signed and stays, so it waits until it can quote the value.

    An article gets only one, which must not be spent on what a vandal just wrote elsewhere.
    """
    uncited = (reason for reason in finding.shown if reason.citation in (None, WITHHELD))
    edits = (source.timestamp for reason in uncited for source in reason.sources if source.wiki)
    if not finding.value or any(time + LONG > publisher.wiki.now for time in edits):
        return False
    return policy.fit_for_notice(finding, publisher.config.talk_confidence)


def _post(publisher: Publisher, findings: Sequence[Finding], list_page: str, again: bool) -> None:
    wiki, recheck, say = publisher.wiki, publisher.recheck, publisher.say
    if again:
        findings = [finding for finding in recheck.again(findings) if _is_fit(publisher, finding)]
    if not findings or publisher.ledger.last(place := notice_place(findings[0].page_id)):
        return
    page = pages.read(wiki, f"{wiki.namespaces[TALK]['name']}:{findings[0].page}")
    if notice.is_on(page.text) or (page.id and receipts.has_posted(wiki, page.id)):
        _record(publisher, Notice(findings[0].page_id, codes=[], state=NoticeState.REMOVED))
        return
    section = notice.section(findings, list_page, publisher.ignore_page, say)
    text = f"{page.text}\n\n{section}" if page.text else section
    edit = publisher.edit(place, page, text, "summary_notice", findings)
    publisher.editor.check(edit)
    if page.text and (obstacle := talk.obstacle(wiki, page, section)):
        raise Unwelcome(f"{page.title} {obstacle}")
    _record(publisher, Notice(findings[0].page_id, codes=notice.codes(section), state=NoticeState.OPEN))
    _note_points(publisher, place, notice.items(section).values())
    publisher.editor.save(edit)
    publisher.grounds.record(place, publisher.grounds.of(findings))


def post(publisher: Publisher, findings: Iterable[Finding], list_page: str, done: set[int]) -> None:
    """Post a notice for each article with sure findings. `done` has those already dealt with in this run."""
    done.update(publisher.ledger.notices())
    fit = (finding for finding in findings if finding.page_id not in done and _is_fit(publisher, finding))
    for page_id, surest in groups(fit, lambda finding: finding.page_id).items():
        done.add(page_id)
        step = partial(_post, publisher, surest[: notice.MAX_FINDINGS], list_page)
        with publisher.recheck.library.faults_of(page_id):
            publisher.attempt(step, optional=True)


class _Now(NamedTuple):
    """What is true today of a notice's findings, by the codes that the notice has for them."""

    states: Mapping[str, State]
    findings: Mapping[str, Finding]  # public, and fit for a notice
    grounds: Shown  # of those
    items: Mapping[str, str]  # their bullet points
    fields: Mapping[str, str]  # the name of each one's field, also if it is closed


def _state(states: States, code: str) -> State:
    """A finding that has lost what made it fit for a notice is withdrawn there, though a list may keep it."""
    if (state := states.of(code)) is not State.OPEN:
        return state
    # Whatever the confidence, so that two configs do not undo each other's edits.
    if policy.fit_for_notice(finding := states.open[code], confidence=0):
        return state
    may_return = any(reason.hold in (Hold.UNSETTLED, Hold.LAPSING) for reason in finding.reasons)
    return State.WAITING if may_return else State.WITHDRAWN


def _now(publisher: Publisher, codes: Collection[str]) -> _Now:
    stored = States(publisher.recheck, codes)
    heirs = {code: stored.heir(code) for code in codes}
    states = {code: _state(stored, heir) for code, heir in heirs.items()}
    present = {heir: code for code, heir in heirs.items() if states[code] is State.OPEN}
    public = publisher.recheck.findings([stored.open[code] for code in present])
    fit = [finding for finding in public if finding.value and policy.fit_for_notice(finding, confidence=0)]
    said = isolated(partial(notice.item, ignore_page=publisher.ignore_page, say=publisher.say), fit)
    fit, items = [finding for finding, _ in said], {present[finding.code]: text for finding, text in said}
    fields = {code: publisher.say.field(old) for code in codes if (old := stored.last(heirs[code]))}
    grounds = {present[code]: own for code, own in publisher.grounds.of(fit).items()}
    return _Now(
        states,
        {present[finding.code]: finding for finding in fit},
        grounds=grounds,
        items=items,
        fields=fields,
    )


def _due_state(posted: Notice, now: _Now, *, is_watched: bool) -> NoticeState:
    states = {now.states[code] for code in posted.codes}
    if State.OPEN in states:
        return NoticeState.OPEN
    if State.WAITING in states or (State.UNKNOWN in states and not is_watched):
        return posted.state
    return NoticeState.RESOLVED if State.FIXED in states else NoticeState.WITHDRAWN


class _Plan(NamedTuple):
    """What is to become of a notice."""

    posted: Notice
    state: NoticeState
    kept: Shown  # the points that stay as they are
    renewed: Collection[str]  # those to be said anew
    removed: Collection[str]
    lost: Collection[str]  # those of the last two that must not stay up


def _plan(posted: Notice, state: NoticeState, said: Shown, lost: Collection[str], now: _Now) -> _Plan:
    """A closed notice keeps only points that were true, and that no other wiki has a part in."""
    kept, renewed, removed = {}, [], []
    for code in posted.codes:
        was, own = said.get(code), now.states[code]
        if current := now.grounds.get(code):
            # Another fact of the same outside page may have changed.
            is_same = was and was.gist == current.gist and now.findings[code].code == code
            if was and is_same and (code not in lost or was.revisions == current.revisions):
                kept[code] = was._replace(outside=current.outside)
            else:
                renewed.append(code)
        elif was:
            is_over = own is State.WITHDRAWN or (state is NoticeState.OPEN and own in _CLOSED)
            if code in lost or is_over or (was.outside and state is not NoticeState.OPEN):
                removed.append(code)
            else:
                kept[code] = was
    if state is NoticeState.OPEN and not (
        kept or renewed or State.WAITING in map(now.states.get, posted.codes)
    ):
        state = NoticeState.WITHDRAWN  # nothing is left that it may say
    return _Plan(posted, state, kept, renewed, removed, lost=[code for code in lost if code not in kept])


def _talk_page(publisher: Publisher, posted: Notice) -> Page | None:
    last = publisher.ledger.last(notice_place(posted.page_id))
    return next(
        pages.with_text(publisher.wiki, "pageids", [last.page_id] if last and last.page_id else []), None
    )


def _said(publisher: Publisher, posted: Notice) -> Shown:
    """What its points rest on. Where that was not recorded, the talk page tells."""
    if (recorded := shown.load(publisher.db, notice_place(posted.page_id))) is not None:
        return recorded
    items = notice.items(page.text) if (page := _talk_page(publisher, posted)) else {}
    return {code: publisher.grounds.of_row(code, item, posted.revisions) for code, item in items.items()}


def _rewritten(publisher: Publisher, page: Page, plan: _Plan, now: _Now) -> str:
    say, state = publisher.say, plan.state
    items = {code: now.items[code] for code in plan.renewed}
    for code in plan.removed:
        if code in plan.lost and now.states[code] not in _CLOSED:
            items[code] = notice.removed(code, "notice_taken_down", say)
        else:
            items[code] = notice.removed(code, "notice_point_closed", say, now.fields.get(code, ""))
    saves = [save.text for save, _ in receipts.saves(publisher.wiki, page.id, _HISTORY)] if items else []
    text = notice.with_items(page.text, items, saves, publisher.ledger.own_lines() if items else ())
    verdict = notice.verdict_on(page.text)
    _note_points(publisher, notice_place(plan.posted.page_id), items.values())
    if state is NoticeState.OPEN:
        return notice.reopened(text)
    is_due = verdict != state and (state is not plan.posted.state or verdict is None)
    return notice.closed(text, state, say) if is_due else text


def _update(publisher: Publisher, plan: _Plan, now: _Now, again: bool) -> None:
    posted, place = plan.posted, notice_place(plan.posted.page_id)
    if not (page := _talk_page(publisher, posted)) or not notice.is_on(page.text):
        # A vandal may have blanked the page, and one that was deleted with its article may return with it.
        settled = page and revisions.text_at(publisher.wiki, page, publisher.recheck.settled_before)
        if settled == page.text if page else not plan.lost:
            _record(publisher, posted._replace(state=NoticeState.REMOVED))
        return
    heirs = {code: now.findings[code].code for code in plan.renewed}
    grounds = {**plan.kept, **{heir: now.grounds[code] for code, heir in heirs.items()}}
    if (text := _rewritten(publisher, page, plan, now)) != page.text:
        summary = "summary_reopened" if plan.state is NoticeState.OPEN else "summary_resolved"
        edit = publisher.edit(place, page, text, summary, [now.findings[code] for code in plan.renewed])
        if plan.lost:
            with publisher.taking_down(page):
                publisher.editor.save(replace(edit, takes_down=True))
        else:
            try:
                publisher.editor.save(edit)
            except Unwelcome:  # the page became an archive, or excludes the bot: its points stay watched
                grounds, heirs = dict(_said(publisher, posted)), {}
    _record(
        publisher, posted._replace(state=plan.state, codes=[heirs.get(code, code) for code in posted.codes])
    )
    publisher.grounds.record(place, grounds)


def tend(publisher: Publisher, *, only_takedowns: bool = False) -> None:
    """Make each notice say what its findings say now, or close it. What must come down goes first."""
    known = (
        posted for posted in publisher.ledger.notices().values() if posted.state is not NoticeState.REMOVED
    )
    by_place = {notice_place(posted.page_id): posted for posted in known}
    notices = {place: posted for place, posted in by_place.items() if place not in publisher.grounds.tended}
    if not notices:
        return
    now = _now(publisher, [code for posted in notices.values() for code in posted.codes])
    said = {place: _said(publisher, posted) for place, posted in notices.items()}
    lost, watched = publisher.grounds.lost(said), members.importance(publisher.db)
    for place, posted in sorted(notices.items(), key=lambda pair: not lost[pair[0]]):
        state = _due_state(posted, now, is_watched=posted.page_id in watched)
        plan = _plan(posted, state, said[place], lost[place], now)
        if not (plan.renewed or plan.removed or plan.state is not posted.state):
            publisher.grounds.record(place, plan.kept)
        elif plan.lost or not only_takedowns:
            with publisher.recheck.library.faults_of(posted.page_id):
                publisher.attempt(partial(_update, publisher, plan, now), optional=not plan.lost)
