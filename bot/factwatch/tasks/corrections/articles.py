"""Searches the wiki's own articles for the entries. They are the default corpus, too."""

from functools import lru_cache, partial

from factwatch_models.corrections import occurrences
from factwatch_models.corrections.articles import Article
from factwatch_models.corrections.index import Index
from factwatch_models.corrections.judging import Language

from ...batching import batches
from ...store.corrections import akb, repeats, verdicts
from ...store.database import Database
from ...store.history import history, pending

BATCH = 100  # pages in a transaction, and in memory
_KEPT_CLAIMS = 5000


def stored(db: Database, page_id: int, tools: Language) -> Article:
    """The article as it stands; without title and text if it is gone."""
    title = verdicts.title(db, page_id)
    return Article(title, history.current_text(db, page_id) if title else "", tools.wordnet)


def search(db: Database, tools: Language) -> None:
    """Look for new entries in all articles, and for all entries in the articles that changed."""
    if new := Index(akb.cues(db, only_new=True)):
        unchanged = repeats.unqueued_pages(db)
        repeats.announce(db, [id_ for id_ in unchanged if occurrences.may_speak(stored(db, id_, tools), new)])
    due = sorted(pending.pages(db, repeats.JOB))
    index = Index(akb.cues(db) if due else {})
    known = lru_cache(_KEPT_CLAIMS)(partial(akb.known, db))
    for batch in batches(due, BATCH):
        # Without entries there are no rows to replace either.
        found = {
            id_: occurrences.look(stored(db, id_, tools), index, known, tools.parse) for id_ in batch if index
        }
        with db.atomic():
            for page_id, of_page in found.items():
                repeats.save(db, page_id, of_page)
            pending.done(db, repeats.JOB, batch)
