"""The list as it would look, with no config and no network."""

import logging

from factwatch_models.findings import policy, quoting

from ...faults import kept
from ...render import blocks, row_links
from ...render.lists import Layout, Status
from ...render.wording import Wording
from ...store import meta
from ...store.database import Database
from ...store.facts import display, members, outside
from ...store.findings import coverage, findings
from ..detect.library import StoredLibrary

log = logging.getLogger(__name__)

_EXAMPLE_HOME = "User:YourBot/factwatch"


def preview(db: Database) -> str:
    """The wikitext of a list of all open findings. Nothing is rechecked, so it quotes no free text."""
    importance, (judged, unread) = members.importance(db), coverage.total(db)
    layout = Layout(
        title=f"{_EXAMPLE_HOME}/list",
        ignore_page=f"{_EXAMPLE_HOME}/ignore",
        links_page=row_links.THIS_PAGE,
        say=Wording().labelled(display.labels(db)),
        reader=StoredLibrary(db, as_of=0).profile().reader,
        importance=importance,
    )
    ranked = policy.in_order(findings.open_findings(db), importance, display.views(db))
    ranked = outside.without_unseen(db, ranked, since=meta.end_of_data(db) - quoting.UNSEEN)
    public = kept(lambda finding: quoting.public(finding, None), ranked)
    if left_out := len(ranked) - len(public):
        log.warning("Rows about sentences are left out, since no wiki was asked: %d; see `stale`.", left_out)
    status = Status(checked_at=meta.end_of_data(db), judged=judged, unread=unread)
    # No bot has saved the rows' template, so each page is its own, wherever it is pasted.
    template = row_links.template(layout.ignore_page, layout.say)
    return "".join(
        f"\n<!-- On the page {page.title}: -->\n" * (page.title != layout.title)
        + f"{blocks.Parts('', page.block, template if page.findings else '')}\n"
        for page in layout.pages(public, status)
    )
