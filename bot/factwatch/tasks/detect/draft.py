"""Judges an article that the database does not hold: a draft, or one just fetched."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from factwatch_models.document.document import PageFacts
from factwatch_models.findings.evidence import Clock, Context, Rulebook
from factwatch_models.findings.judging import Settling, find
from factwatch_models.history.build import build
from factwatch_models.history.observe import observe
from factwatch_models.records import Finding, PageHistory, Revision, Source

from ...store import meta
from ...store.database import Database, scratch_database
from ...store.findings import rules
from .library import StoredLibrary

_NO_PAGE = 0


class DraftJudge:
    """With what the database has learned, and what the profile says."""

    def __init__(self, db: Database) -> None:
        now = int(time.time())
        self._library = StoredLibrary(db, now)
        self.context = Context(
            clock=Clock(now=now, end=now), rules=Rulebook(rules.all_rules(db)), library=self._library
        )

    def page(self, title: str, revision: Revision) -> PageFacts:
        changes = build(observe([revision]).observations).changes
        profile, reader = self._library.knowledge()
        return PageFacts(
            history=PageHistory(id=_NO_PAGE, title=title, changes=changes),
            newest=Source(page_id=_NO_PAGE, title=title, revision=revision.id, timestamp=revision.timestamp),
            reader=reader,
            profile=profile,
            read_text=lambda: revision.text,
        )

    def findings(self, page: PageFacts) -> list[Finding]:
        """Nothing waits to settle, since none of this is published."""
        now = max(self.context.clock.now, page.newest.timestamp)
        return find(page, self.context, Settling(now=now, wait=0))


@contextmanager
def or_scratch(db: Database | None, language: str) -> Iterator[Database]:
    """The database, or else an empty one of a wiki in this language."""
    with nullcontext(db) if db else scratch_database() as own:
        if not db:
            meta.put(own, "language", language)
        yield own


def findings_in(title: str, wikitext: str, db: Database | None) -> list[Finding]:
    """What is stale or due in a draft's infoboxes today. Without a database, the draft counts as English."""
    with or_scratch(db, "en") as own:
        judge = DraftJudge(own)
        revision = Revision(id=1, timestamp=judge.context.clock.now, user="", comment="", text=wikitext)
        return [one for one in judge.findings(judge.page(title, revision)) if not one.best.hold]
