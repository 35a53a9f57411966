"""Asks the live wiki what `findings.quoting` needs to know, and whether findings still hold there."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial

from factwatch_models.corrections.words import holds as has_words
from factwatch_models.document import Article
from factwatch_models.document.mentions import states
from factwatch_models.findings import quoting
from factwatch_models.findings.life import holds
from factwatch_models.findings.quoting import Rechecked
from factwatch_models.records import Correction, Excerpt, Finding

from ...faults import isolated, kept, of_page
from ...render.marks import CheckedRevision
from ...store import meta
from ...store.facts import outside
from ...store.facts.outside import OutsidePage
from ...store.findings import publishing
from ...store.history import history, syncing
from ...wiki import pages, revisions
from ..compare.sites import needs_confirming
from ..detect.library import StoredLibrary
from ..session import Session
from ..sync.rewrites import forget

_KEPT_TEXTS = 100


class Recheck:
    """Turns what the database holds into what may be shown at this moment.

    What it finds hidden leaves the database. With `trusts_sync` it sends no request, and takes the
    database's word: that is for a dry run, which shows nothing in public, right after a sync.
    """

    def __init__(self, session: Session, *, trusts_sync: bool = False) -> None:
        self._db, self._wiki, self._config = session.db, session.wiki, session.config
        self._trusts_sync, self.library = trusts_sync, StoredLibrary(self._db, as_of=0)
        self.settled_before = self._wiki.now - self._config.settle_seconds
        self._texts = lru_cache(_KEPT_TEXTS)(self._text)
        self._stored: dict[str, Finding] = {}  # by code
        self._edited: dict[int, CheckedRevision] = {}  # the pages that have changed since they were stored
        self.overtaken: set[str] = set()  # the codes of the findings that those changes took away

    @cached_property
    def _just_moved(self) -> set[int]:
        return revisions.moved_since(self._wiki, self.settled_before) if self._config.settle_hours else set()

    def hidden(self, revision_ids: Iterable[int]) -> set[int]:
        """Those of the revisions whose text the wiki has hidden or deleted."""
        found = {} if self._trusts_sync else revisions.concealed(self._wiki, revision_ids)
        forget(self._db, found, self.library.faults_of)
        return {id_ for id_, hides in found.items() if hides.text}

    def _blocked(self) -> list[str]:
        return list(json.loads(meta.get(self._db, "blocked_links", "[]")))

    def block(self, parts: set[str]) -> bool:
        """Link no address with one of these parts again. Returns whether any of them is new."""
        known = self._blocked()
        meta.put(self._db, "blocked_links", json.dumps(sorted(parts.union(known))))
        return not parts.issubset(known)

    def outside(self, page_ids: Iterable[int]) -> list[OutsidePage]:
        """These articles' pages on other wikis, but for those that their sites have long not confirmed.

        A file's page counts without that only if its site cannot be asked.
        """
        since, waits = self._wiki.now - quoting.UNSEEN, cache(partial(needs_confirming, config=self._config))
        stored = outside.pages(self._db, page_ids)
        return [page for page in stored if (page.seen_at >= since if page.seen_at else not waits(page.wiki))]

    def ask(self, page_ids: Collection[int], revision_ids: Collection[int]) -> Rechecked:
        """The state of these pages and revisions of this wiki."""
        stored = syncing.cursors(self._db, page_ids)
        titles = {id_: cursor.title for id_, cursor in stored.items() if not cursor.gone}
        unchanged = set(titles)
        if not self._trusts_sync:
            live = [page for page in pages.by_id(self._wiki, sorted(stored)) if page.is_article]
            unchanged = {page.id for page in live if page.revision == stored[page.id].revision}
            # A move is an edit that anyone can make, and a title is free text.
            titles = {
                page.id: page.title
                for page in live
                if page.id not in self._just_moved
                and (page.title == stored[page.id].title or not self._config.settle_hours)
            }
        others = self.outside(page_ids)
        return Rechecked(
            settled_before=self.settled_before,
            visible=set(revision_ids) - self.hidden(revision_ids),
            titles=titles,
            blocked_links=self._blocked(),
            unchanged=unchanged,
            fresh_fields=publishing.fields_edited_after(self._db, page_ids, self.settled_before),
            seen_outside={(page.wiki, page.title) for page in others if page.seen_at},
            from_files={(page.wiki, page.title) for page in others if not page.seen_at},
        )

    def findings(self, found: Sequence[Finding]) -> list[Finding]:
        """The public form of those that still hold, in their order. An article that fails has none."""
        self._stored |= {finding.code: finding for finding in found}
        sourced = isolated(quoting.local_sources, found)
        sources, found = {source for _, own in sourced for source in own}, [finding for finding, _ in sourced]
        revision_ids = {source.revision for source in sources} - {0}
        rechecked = self.ask({source.page_id for source in sources}, revision_ids)
        page_ids = {finding.page_id for finding in found}
        edited = {id_ for id_ in page_ids if id_ in rechecked.titles and id_ not in rechecked.unchanged}
        standing = {finding.code for finding in found if finding.page_id not in edited}
        for page in pages.with_text(self._wiki, "pageids", sorted(edited)):
            with of_page(page.title):
                article = Article.of_text(page.title, page.text, self.library.profile(page.id))
                self._edited[page.id] = CheckedRevision(page.revision, article)
                standing |= {row.code for row in found if row.page_id == page.id and holds(row, article)}
        self.overtaken |= {row.code for row in found if row.code not in standing}
        return kept(lambda row: quoting.public(row, rechecked) if row.code in standing else None, found)

    def again(self, shown: Sequence[Finding]) -> list[Finding]:
        """What `findings` gives now for findings that it gave earlier."""
        return self.findings([self._stored[finding.code] for finding in shown])

    def still_true(self, shown: Sequence[Finding]) -> bool:
        """Whether findings that `findings` gave earlier may still be shown, word for word."""
        return self.again(shown) == list(shown)

    def checked_revisions(self, page_ids: set[int]) -> dict[int, CheckedRevision]:
        """The revision in which each page's findings were last seen to hold. One that fails is left out."""
        checked = dict(self._edited)
        for page_id, cursor in syncing.cursors(self._db, page_ids - checked.keys()).items():
            with of_page(cursor.title):
                text, profile = history.current_text(self._db, page_id), self.library.profile(page_id)
                checked[page_id] = CheckedRevision(
                    cursor.revision, Article.of_text(cursor.title, text, profile)
                )
        return checked

    def rests_on(self, shown: Finding) -> list[Excerpt]:
        """The excerpt and the premises of a finding that `findings` gave. Their words are not public."""
        stored = self._stored[shown.code]
        return [stored.excerpt, *(premise for reason in stored.shown for premise in reason.premises)]

    def corrections(self, entries: Sequence[Correction]) -> list[Correction]:
        """Those of the entries that may be shown, in their order."""
        revision_ids = {id_ for entry in entries for id_ in entry.revisions}
        rechecked = self.ask({entry.page_id for entry in entries}, revision_ids)
        check = partial(quoting.public_correction, rechecked=rechecked, living=self._config.akb.living_people)
        return kept(
            lambda entry: (shown := check(entry)) and (shown if self.stands(entry) else None), entries
        )

    def _text(self, page_id: int) -> str:
        article = Article.of_text("", history.current_text(self._db, page_id), self.library.profile(page_id))
        return "\n".join((*(field.value.text for field in article.fields), article.prose))

    def stands(self, entry: Correction) -> bool:
        """Whether the article still has the corrected value. Vandalism is also reworded or deleted."""
        reader, text = self.library.profile(entry.page_id).reader, self._texts(entry.page_id)
        return has_words(text, entry.new) or states(reader, text, reader.read_text(entry.new))
