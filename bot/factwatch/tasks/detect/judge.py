"""Judges stored pages at one moment."""

import time
from collections.abc import Iterable

from factwatch_models.document.document import PageFacts
from factwatch_models.findings.evidence import Clock, Context, Rulebook
from factwatch_models.findings.judging import Settling, find
from factwatch_models.records import DAY, Finding, Rule

from ...store import meta
from ...store.facts import members
from ...store.history import timelines
from . import settings
from .library import StoredLibrary

MIN_WAIT = DAY  # before a new finding is listed, however low `settle_hours` is


class Judge:
    def __init__(self, library: StoredLibrary, rules: Iterable[Rule], now: int) -> None:
        self.library, db, book = library, library.db, Rulebook(rules)
        self.settling = Settling(now=now, wait=settings.settle_seconds(db))
        self._watched = members.importance(db).keys()
        self._is_synced = bool(meta.get(db, "synced_at"))
        self._context = Context(clock=Clock(now=now, end=library.as_of), rules=book, library=library)
        # Of a page outside the projects, the data ends with the dump.
        dump_end = min(library.as_of, timelines.end_of_dumps(db)) if self._watched else library.as_of
        self._dump_context = Context(clock=Clock(now=now, end=dump_end), rules=book, library=library)

    def context(self, page: PageFacts) -> Context:
        return self._context if page.id in self._watched else self._dump_context

    def findings(self, page: PageFacts) -> list[Finding]:
        """Afterwards, `library.looked_up` has the other pages that they depend on."""
        now, wait = self.settling.now, max(self.settling.wait, MIN_WAIT)
        # A snapshot tells nothing of when its values were written, so only its own age can count.
        is_recent = page.newest.timestamp + wait > now
        if is_recent and not self._is_synced and not timelines.has_history(self.library.db, page.id):
            now = max(now, int(time.time()))
        self.library.looked_up.clear()
        return find(page, self.context(page), Settling(now=now, wait=wait))
