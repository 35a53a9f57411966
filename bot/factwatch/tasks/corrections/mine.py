"""Turns swaps into entries of the anti-knowledge base, and searches the articles for them.

Each step commits its results together with the note that they are done, so a run can be killed anywhere.
"""

import logging
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from factwatch_models.corrections import ranking
from factwatch_models.corrections.judging import PageCandidates, Tools, parse_all
from factwatch_models.corrections.words import FUNCTION_WORDS, words

from ...batching import batches
from ...errors import FactwatchError
from ...store import meta
from ...store.corrections import ranks, verdicts
from ...store.database import Database
from ...store.history import pending
from ..detect import state
from ..detect.library import StoredLibrary
from . import articles, hits, language, outside

log = logging.getLogger(__name__)

_ENGLISH_SHARE = 0.2  # of function words; English prose has about 0.4


def other_language(db: Database) -> str:
    """Why the wiki does not count as English, or "". Where no dump names a language, the sentences tell."""
    if code := meta.get(db, "language"):
        return "" if code.partition("-")[0] in ("en", "simple") else f"this wiki's language is {code}"
    sample = [word for sentence in verdicts.sample_sentences(db, 200) for word in words(sentence)]
    is_english = sum(word in FUNCTION_WORDS for word in sample) >= _ENGLISH_SHARE * len(sample)
    return "" if is_english or len(sample) < 100 else "this wiki is in another language"


def uses_nli(db: Database) -> bool:
    return meta.get(db, "nli") == "1"


def use_nli(db: Database, wanted: bool) -> None:
    """The choice holds for later runs too, so that all entries pass the same filters."""
    if wanted != uses_nli(db):
        with db.atomic():
            meta.put(db, "nli", int(wanted))
            pending.queue(db, "mine")


def sifted(library: StoredLibrary, page_id: int, tools: Tools) -> PageCandidates | None:
    """A page's candidates after the cheap filters; None if it has none."""
    db = library.db
    if not (candidates := verdicts.candidates(db, page_id)):
        return None
    known = verdicts.analyses(db, page_id, candidates)
    return PageCandidates(
        candidates, articles.stored(library, page_id, tools), known, outside.of_page(db, page_id)
    )


def _judge_pages(library: StoredLibrary, tools: Tools) -> None:
    db = library.db
    for batch in batches(sorted(pending.pages(db, "mine")), articles.BATCH):
        pages, judged = {}, {}
        for page_id in batch:
            with library.faults_of(page_id):
                pages[page_id] = sifted(library, page_id, tools)
        docs = parse_all(filter(None, pages.values()), tools)
        for page_id, page in pages.items():
            with library.faults_of(page_id):
                judged[page_id] = page.verdicts(docs, tools.contradiction) if page else []
        with db.atomic():
            for page_id, rulings in judged.items():
                verdicts.save(db, page_id, verdicts.title(db, page_id), rulings)
            pending.done(db, "mine", judged)


def _hit_odds(hits: Sequence[tuple[int, int]], keywords: Sequence[Collection[str]]) -> list[float]:
    from factwatch_models.research import em  # only a corpus or a search gives hits

    return em.log_odds(hits, keywords)


def _finish(library: StoredLibrary, tools: Tools) -> None:
    db, as_of = library.db, library.as_of
    if ranks.is_due(db, as_of):
        entries = ranks.to_rank(db)
        ranks.save_ranks(
            db, zip(entries, ranking.rank(list(entries.values()), as_of, _hit_odds), strict=True)
        )
    articles.search(library, tools)


def update(
    db: Database,
    *,
    corpus: Sequence[Path] = (),
    search: Callable[[str], list[tuple[str, str]]] | None = None,
) -> None:
    """Mine what is due, and note where articles repeat a known mistake.

    A corpus or a search that fails is raised after the rest of the work is done.
    """
    if foreign := other_language(db):
        log.warning("Corrections are mined in English only, and %s. The swaps are kept.", foreign)
        return
    if problem := language.lacking(uses_nli(db)):
        log.warning("No corrections were mined, and the swaps are kept for later: %s.", problem)
        return
    state.adopt_release(db)
    library, tools = StoredLibrary(db, meta.end_of_data(db)), language.load(uses_nli(db))
    _judge_pages(library, tools)
    try:
        if corpus:
            hits.count_in_corpus(db, corpus, tools.wordnet)
        if search:
            hits.count_by_search(db, search, tools.wordnet)
    except (FactwatchError, OSError):
        _finish(library, tools)
        raise
    _finish(library, tools)
