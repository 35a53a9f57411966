"""Posts at most one notice on each article's talk page, ever, and keeps it true."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from factwatch_models.findings import policy
from factwatch_models.records import Finding

from ...batching import groups
from ...faults import isolated
from ...render import notice
from ...store.facts import members
from ...store.ledger.ledger import Notice, NoticeState, notice_place
from ...wiki import pages, receipts, revisions, talk
from ...wiki.client import TALK
from ...wiki.editor import Unwelcome
from .publisher import Publisher
from .states import State, States


def _record(publisher: Publisher, posted: Notice) -> None:
    if publisher.writes:
        publisher.ledger.put_notice(posted)


def _is_fit(publisher: Publisher, finding: Finding) -> bool:
    """A notice is signed and stays, so it waits until it can quote the value."""
    return bool(finding.value) and policy.fit_for_notice(finding, publisher.config.talk_confidence)


def _post(publisher: Publisher, findings: Sequence[Finding], list_page: str, again: bool) -> None:
    wiki, recheck, say = publisher.wiki, publisher.recheck, publisher.say
    if again:
        findings = [finding for finding in recheck.again(findings) if _is_fit(publisher, finding)]
    if not findings or publisher.ledger.last(place := notice_place(findings[0].page_id)):
        return
    page = pages.read(wiki, f"{wiki.namespaces[TALK]['name']}:{findings[0].page}")
    if notice.is_on(page.text) or (page.id and receipts.has_posted(wiki, page.id)):
        _record(publisher, Notice(findings[0].page_id, codes=[], revisions=[], state=NoticeState.REMOVED))
        return
    section = notice.section(findings, list_page, publisher.ignore_page, say)
    text = f"{page.text}\n\n{section}" if page.text else section
    edit = publisher.edit(place, page, text, "summary_notice", findings)
    publisher.editor.check(edit)
    if page.text and (obstacle := talk.obstacle(wiki, page, section)):
        raise Unwelcome(f"{page.title} {obstacle}")
    codes, quoted = notice.codes(section), notice.revisions(section)
    _record(publisher, Notice(findings[0].page_id, codes=codes, revisions=quoted, state=NoticeState.OPEN))
    publisher.editor.save(edit)


def post(publisher: Publisher, findings: Iterable[Finding], list_page: str, done: set[int]) -> None:
    """Post a notice for each article with sure findings. `done` has those already dealt with in this run."""
    done.update(publisher.ledger.notices())
    fit = (finding for finding in findings if finding.page_id not in done and _is_fit(publisher, finding))
    for page_id, surest in groups(fit, lambda finding: finding.page_id).items():
        done.add(page_id)
        step = partial(_post, publisher, surest[: notice.MAX_FINDINGS], list_page)
        with publisher.recheck.library.faults_of(page_id):
            publisher.attempt(step, optional=True)


def _due_state(posted: Notice, states: Collection[State], *, is_watched: bool) -> NoticeState:
    if State.OPEN in states:
        return NoticeState.OPEN
    if State.WAITING in states or (State.UNKNOWN in states and not is_watched):
        return posted.state
    return NoticeState.RESOLVED if State.FIXED in states else NoticeState.WITHDRAWN


def _rewritten(publisher: Publisher, text: str, states: States) -> tuple[str, list[Finding]]:
    """The talk page with the notice's points said anew from what is still visible, and their findings."""
    codes = {states.present_code(code): code for code in notice.codes(text)}
    shown = publisher.recheck.findings([states.open[code] for code in codes if code in states.open])
    said = isolated(partial(notice.item, ignore_page=publisher.ignore_page, say=publisher.say), shown)
    items = {codes[finding.code]: bullet for finding, bullet in said}
    return notice.with_items(text, items, publisher.say), [finding for finding, _ in said]


def _update(
    publisher: Publisher, posted: Notice, state: NoticeState, states: States, hides: bool, again: bool
) -> None:
    wiki, say, recheck = publisher.wiki, publisher.say, publisher.recheck
    last = publisher.ledger.last(place := notice_place(posted.page_id))
    page = next(pages.with_text(wiki, "pageids", [last.page_id] if last and last.page_id else []), None)
    if not page or not notice.is_on(page.text):
        # A vandal may have blanked the page, and one that was deleted with its article may return with it.
        for_good = revisions.text_at(wiki, page, recheck.settled_before) == page.text if page else not hides
        if for_good:
            _record(publisher, posted._replace(state=NoticeState.REMOVED))
        return
    text, shown = _rewritten(publisher, page.text, states) if hides else (page.text, [])
    if state is NoticeState.OPEN:
        text = notice.reopened(text)
    elif notice.verdict_on(text) != state and (state is not posted.state or notice.verdict_on(text) is None):
        text = notice.closed(text, state, say)
    quoted = notice.revisions(text) if hides else posted.revisions
    summary = "summary_reopened" if state is NoticeState.OPEN else "summary_resolved"
    try:
        if text != page.text:
            edit = publisher.edit(place, page, text, summary, shown)
            publisher.editor.save(replace(edit, takes_down=hides))
    except Unwelcome as error:  # the page became an archive, or now excludes the bot
        if hides:
            message = f"{error}, but its notice quotes a hidden revision: remove that by hand"
            raise Unwelcome(message) from None
    _record(publisher, posted._replace(state=state, revisions=quoted))


def tend(publisher: Publisher) -> None:
    """Resolve, withdraw and reopen notices as their findings go. Take down what the wiki has hidden since."""
    recheck, known = publisher.recheck, publisher.ledger.notices().values()
    notices = [posted for posted in known if posted.state is not NoticeState.REMOVED]
    states = States(recheck, (code for posted in notices for code in posted.codes))
    hidden = recheck.hidden({id_ for posted in notices for id_ in posted.revisions})
    watched = members.importance(publisher.db)
    for posted in sorted(notices, key=lambda posted: hidden.isdisjoint(posted.revisions)):
        state = _due_state(posted, set(map(states.of, posted.codes)), is_watched=posted.page_id in watched)
        hides = not hidden.isdisjoint(posted.revisions)
        if hides or state is not posted.state:
            step = partial(_update, publisher, posted, state, states, hides)
            with recheck.library.faults_of(posted.page_id):
                publisher.attempt(step, optional=not hides)
