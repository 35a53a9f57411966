"""Makes the ledger agree with the wiki, after a killed run or a restored backup."""

import logging

from ...render import ignore, notice
from ...store.ledger.ledger import Ledger, Notice, NoticeState, notice_place
from ...wiki import editor, pages, receipts
from ...wiki.client import TALK
from ..session import Session

log = logging.getLogger(__name__)


def _notice_on(talk: str) -> Notice | None:
    if not notice.is_on(talk) or not (codes := notice.codes(talk)):
        return None
    state = NoticeState.OPEN
    if (verdict := notice.verdict_on(talk)) is not None:
        state = NoticeState.RESOLVED if verdict == NoticeState.RESOLVED else NoticeState.WITHDRAWN
    return Notice(ignore.page_of(codes[0]), codes=codes, state=state)


def complete_ledger(session: Session, ledger: Ledger) -> None:
    """Settle the posts that got no reply, and enter the edits and notices that only the wiki knows of."""
    wiki, config = session.wiki, session.config
    for post in ledger.unanswered():
        receipts.settle(wiki, ledger, post)
    if not (edits := list(receipts.unrecorded(wiki, ledger, since=ledger.last_edit_time()))):
        return
    log.warning("The wiki has edits of the bot's that the database lacks; entering them: %d", len(edits))
    talk_pages = pages.with_text(wiki, "pageids", {edit.page_id for edit in edits if edit.namespace == TALK})
    notices = {page.id: found for page in talk_pages if (found := _notice_on(page.text))}
    with session.db.atomic():
        for found in notices.values():
            ledger.put_notice(found)
        for edit in edits:
            posted, page_id = notices.get(edit.page_id), edit.page_id
            place = notice_place(posted.page_id) if posted else ledger.place_of(page_id) or edit.title
            # The summary names the approval, and so the trial.
            counts = edit.summary is None or edit.summary.endswith(receipts.mark(config.approval))
            trial = editor.trial(config) if counts else ""
            post = ledger.begin(place=place, title=edit.title, page_id=page_id, base=edit.parent, trial=trial)
            ledger.finish(post.id, page_id=page_id, revision=edit.revision, timestamp=edit.timestamp)
