"""Searches the wiki's own articles for the entries. They are the default corpus, too."""

from functools import lru_cache, partial

from factwatch_models.corrections import occurrences
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.corrections.index import Index
from factwatch_models.corrections.judging import Tools
from factwatch_models.document import Article

from ...batching import batches
from ...store.corrections import akb, repeats, verdicts
from ...store.history import history, pending
from ..detect.library import StoredLibrary

BATCH = 100  # pages in a transaction, and in memory
_KEPT_CLAIMS = 5000


def stored(library: StoredLibrary, page_id: int, tools: Tools) -> Topic:
    """The article's current text, with its fields in their order; without title and text if it is gone."""
    title = verdicts.title(library.db, page_id)
    text = history.current_text(library.db, page_id) if title else ""
    return Topic(Article.of_text(title, text, library.profile(page_id)), tools.wordnet)


def search(library: StoredLibrary, tools: Tools) -> None:
    """Look for new entries in all articles, and for all entries in the articles that changed."""
    db = library.db
    if new := Index(akb.cues(db, only_new=True)):
        unconcerned = set()
        for page_id in (unchanged := repeats.unqueued_pages(db)):
            with library.faults_of(page_id):
                if not occurrences.may_mention(stored(library, page_id, tools), new):
                    unconcerned.add(page_id)
        repeats.announce(db, set(unchanged) - unconcerned)
    due = sorted(pending.pages(db, repeats.JOB))
    index = Index(akb.cues(db) if due else {})
    known = lru_cache(_KEPT_CLAIMS)(partial(akb.known, db))
    for batch in batches(due, BATCH):
        found = {}
        for page_id in batch if index else ():  # without entries there are no rows to replace either
            with library.faults_of(page_id):
                found[page_id] = occurrences.look(stored(library, page_id, tools), index, known, tools.parse)
        with db.atomic():
            for page_id, of_page in found.items():
                repeats.save(db, page_id, of_page)
            pending.done(db, repeats.JOB, found if index else batch)
