"""Posts at most one notice on each article's talk page, ever, and closes it in time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from factwatch_models.records import Finding

from ...render import ignore, notice
from ...store.findings import publishing
from ...store.ledger.ledger import Notice
from ...wiki import pages, receipts
from ...wiki.client import TALK
from ...wiki.editor import Edit, Unwelcome
from ...wiki.pages import Page
from .desk import Desk


def _talk_page(desk: Desk, article: str) -> Page:
    return pages.read(desk.wiki, f"{desk.wiki.namespaces[TALK]['name']}:{article}")


def _record(desk: Desk, one: Notice) -> None:
    if desk.writes:
        desk.ledger.put_notice(one)


def _posted(desk: Desk) -> dict[int, Notice]:
    notices = desk.ledger.notices().items()
    return {id_: one for id_, one in notices if one.state != "open" or desk.ledger.last(f"notice:{id_}")}


def _post(desk: Desk, findings: Sequence[Finding], list_page: str, again: bool) -> None:
    if not (findings := desk.recheck.confirmed(findings) if again else findings):
        return
    page_id, talk = findings[0].page_id, _talk_page(desk, findings[0].page)
    if desk.ledger.last(f"notice:{page_id}"):
        return
    if notice.is_on(talk.text) or (talk.id and receipts.has_posted(desk.wiki, talk.id)):
        _record(desk, Notice(page_id, [], [], "removed"))
        return
    quoted = sorted({id_ for finding in findings for id_ in desk.recheck.sources(finding)})
    _record(desk, Notice(page_id, list(map(ignore.code, findings)), quoted, "open"))
    text = notice.added(talk.text, findings, list_page, desk.ignore_page, desk.say)
    desk.editor.save(Edit(f"notice:{page_id}", talk, text, desk.say("summary_notice"), findings))


def post(desk: Desk, findings: Iterable[Finding], list_page: str, done: set[int]) -> None:
    """`done` has the articles that another project has dealt with in this run."""
    done.update(_posted(desk))
    by_page = defaultdict(list)
    for finding in findings:
        if (
            finding.field
            and finding.best.confidence >= desk.config.talk_confidence
            and finding.page_id not in done
        ):
            by_page[finding.page_id].append(finding)
    for page_id, surest in by_page.items():
        done.add(page_id)
        desk.attempt(partial(_post, desk, surest[: notice.MAX_FINDINGS], list_page), optional=True)


def _close(desk: Desk, one: Notice, state: str, hidden: Collection[int], again: bool) -> None:
    talk = desk.ledger.last(f"notice:{one.page_id}")
    page = next(pages.with_text(desk.wiki, "pageids", [talk[1]] if talk else []), None)
    if not page or not notice.is_on(page.text):
        _record(desk, one._replace(state="removed"))
        return
    text = notice.closed(
        notice.without_quotes(page.text) if hidden else page.text, desk.say(f"notice_{state}")
    )
    if text != page.text:
        summary, quoted = desk.say("summary_resolved"), [] if hidden else one.revisions
        try:
            desk.editor.save(Edit(f"closed:{one.page_id}", page, text, summary, revisions=quoted))
        except Unwelcome:  # the page became an archive, or now excludes the bot
            state = "removed"
    _record(desk, one._replace(state=state))


def close(desk: Desk) -> None:
    """A notice is resolved once its fields are fixed, and withdrawn if they no longer count as stale."""
    notices = [one for one in _posted(desk).values() if one.state == "open"]
    outcomes = desk.outcomes(code for one in notices for code in one.codes)
    gone = {finding.page_id for finding, outcome in outcomes.values() if outcome == "gone"}
    notices = [one for one in notices if one.page_id not in gone]  # their articles may come back
    hidden = desk.recheck.hidden(id_ for one in notices for id_ in one.revisions)
    rejected = set(map(ignore.code, publishing.rejected(desk.db, (one.page_id for one in notices))))
    for one in notices:
        fates = {outcomes[code][1] for code in one.codes if code in outcomes and code not in rejected}
        lost = hidden.intersection(one.revisions)
        if lost or "open" not in fates:
            state = "resolved" if "fixed" in fates and "open" not in fates else "withdrawn"
            desk.attempt(partial(_close, desk, one, state, lost), optional=True)
