"""Turns swaps into entries of the anti-knowledge base, and searches the articles for them.

Each step commits its results together with the note that they are done, so a run can be killed anywhere.
"""

import logging
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from factwatch_models.akb import ranking
from factwatch_models.akb.articles import Article
from factwatch_models.akb.judging import Language, judge
from factwatch_models.akb.words import FUNCTION_WORDS, words

from ...errors import FactwatchError
from ...store import meta
from ...store.corrections import ranks, verdicts
from ...store.database import Database
from ...store.history import history, pending
from . import check, hits, language

log = logging.getLogger(__name__)

_BATCH = 200  # pages in a transaction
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
            verdicts.queue_all(db)


def _judge_pages(db: Database, tools: Language) -> None:
    due = sorted(pending.pages(db, "mine"))
    for start in range(0, len(due), _BATCH):
        batch, results = due[start : start + _BATCH], []
        for page_id in batch:
            title = verdicts.title(db, page_id)
            candidates = verdicts.candidates(db, page_id) if title else []
            article = Article(title, history.current_text(db, page_id) if candidates else "", tools.wordnet)
            known = verdicts.analyses(db, page_id, candidates)
            results.append((page_id, title, judge(candidates, article, tools, known)))
        with db.atomic():
            for result in results:
                verdicts.save(db, *result)
            pending.done(db, "mine", batch)


def _rank(db: Database) -> None:
    as_of = meta.end_of_data(db)
    if ranks.is_due(db, as_of):
        entries = ranks.to_rank(db)
        ranks.save_ranks(db, zip(entries, ranking.rank(list(entries.values()), as_of), strict=True))


def update(
    db: Database,
    *,
    corpus: Sequence[Path] = (),
    search: Callable[[str], list[tuple[str, str]]] | None = None,
    watched: Collection[int] | None = None,
) -> None:
    """Mine what is due, and record known mistakes on the watched pages, or on all.

    A corpus or a search that fails is raised after the rest of the work is done.
    """
    if foreign := other_language(db):
        log.warning("Corrections are mined in English only, and %s. The swaps are kept.", foreign)
        return
    if problem := language.lacking(uses_nli(db)):
        log.warning("No corrections were mined, and the swaps are kept for later: %s.", problem)
        return
    tools = language.load(uses_nli(db))
    _judge_pages(db, tools)
    try:
        if corpus:
            hits.count_in_corpus(db, corpus, tools.wordnet)
        if search:
            hits.count_by_search(db, search, tools.wordnet)
    except (FactwatchError, OSError):
        _finish(db, tools, watched)
        raise
    _finish(db, tools, watched)


def _finish(db: Database, tools: Language, watched: Collection[int] | None) -> None:
    _rank(db)
    check.update(db, tools, watched)
