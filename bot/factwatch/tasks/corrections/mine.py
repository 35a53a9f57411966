"""Turns swaps into entries of the anti-knowledge base, and searches the articles for them.

Each step commits its results together with the note that they are done, so a run can be killed anywhere.
"""

import logging
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from factwatch_models.corrections import matching, ranking
from factwatch_models.corrections.elsewhere import Elsewhere
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.corrections.fixed import FieldName
from factwatch_models.corrections.hits import Search
from factwatch_models.corrections.index import Index
from factwatch_models.corrections.judging import PageCandidates, Tools, parse_all
from factwatch_models.corrections.words import FUNCTION_WORDS, words
from factwatch_models.document import Article
from factwatch_models.wikitext.values import Value

from ...batching import batches
from ...errors import FactwatchError
from ...store import meta
from ...store.corrections import akb, ranks, repeats, verdicts
from ...store.database import Database
from ...store.facts import outside
from ...store.history import history, pending
from ..detect import state
from ..detect.library import StoredLibrary
from . import hits, language

log = logging.getLogger(__name__)

_BATCH = 100  # pages in a transaction, and in memory
_MINED_WITH = "mined_with"
_KEPT_CLAIMS = 5000
_ENGLISH_SHARE = 0.2  # of function words; English prose has about 0.4


def other_language(db: Database) -> str:
    """Why the wiki does not count as English, or "". Where no dump names a language, the sentences tell."""
    if code := meta.get(db, "language"):
        return "" if code.partition("-")[0] in ("en", "simple") else f"this wiki's language is {code}"
    sample = [word for sentence in verdicts.sample_sentences(db, 200) for word in words(sentence)]
    is_english = sum(word in FUNCTION_WORDS for word in sample) >= _ENGLISH_SHARE * len(sample)
    return "" if is_english or len(sample) < 100 else "this wiki is in another language"


def uses_nli(db: Database) -> bool:
    """Whether the database's swaps are filtered with the NLI model too."""
    return meta.get(db, "nli") == "1"


def _use_nli(db: Database, wanted: bool) -> None:
    """Turn the NLI filter on or off, also for later runs. A change has all pages mined again."""
    if wanted != uses_nli(db):
        with db.atomic():
            meta.put(db, "nli", int(wanted))
            pending.queue(db, "mine")


def require_data(db: Database, nli: bool | None) -> None:
    """Apply a choice of NLI, if any. Raises FactwatchError if the database needs data that is missing."""
    if not other_language(db):
        wanted = uses_nli(db) if nli is None else nli
        if (wanted or meta.get(db, _MINED_WITH) == "parser") and (problem := language.lacking(wanted)):
            raise FactwatchError(problem)
        _use_nli(db, wanted)


def _elsewhere(db: Database, page_id: int) -> Elsewhere:
    """What `compare` has read of the page's subject."""
    if not (facts := outside.of_page(db, page_id)):
        return Elsewhere()
    current: list[Value] = []
    former: list[Value] = []
    boxes = [box for sister in facts.sisters for box in sister.boxes]
    tables = facts.statements.figures, *(box.figures for box in boxes)
    for figures in chain.from_iterable(table.values() for table in tables):
        for figure in figures:
            is_succeeded = any(other.quantity.is_later_than(figure.quantity) for other in figures)
            (former if is_succeeded else current).append(Value.of_quantity(figure.quantity))
    for term in chain.from_iterable(facts.statements.terms.values()):
        if name := facts.names.get(term.holder):
            (former if term.ended else current).append(Value.of_entity(name.title or name.label))
    current += (Value.of_date(date) for box in boxes for date in box.dates.values())
    return Elsewhere(current=current, former=former)


@lru_cache(maxsize=1)
def _steady_fields(library: StoredLibrary) -> set[FieldName]:
    """Once in a run, and only if a swap hangs on it."""
    return verdicts.steady_fields(library.db)


def page_candidates(library: StoredLibrary, page_id: int, tools: Tools) -> PageCandidates | None:
    """A page's candidates after the cheap filters; None if it has none."""
    db = library.db
    if not (candidates := verdicts.candidates(db, page_id, library.profile(page_id).reader)):
        return None
    known = verdicts.analyses(db, page_id, candidates)
    return PageCandidates(
        candidates,
        _topic(library, page_id, tools),
        known,
        _elsewhere(db, page_id),
        is_steady=lambda name: name in _steady_fields(library),
        has_parser=tools.has_parser,
    )


def _judge_pages(library: StoredLibrary, tools: Tools) -> None:
    db = library.db
    for batch in batches(sorted(pending.pages(db, "mine")), _BATCH):
        pages, judged = {}, {}
        for page_id in batch:
            with library.faults_of(page_id):
                pages[page_id] = page_candidates(library, page_id, tools)
        docs = parse_all(filter(None, pages.values()), tools)
        for page_id, page in pages.items():
            with library.faults_of(page_id):
                judged[page_id] = page.verdicts(docs, tools.contradiction) if page else []
        with db.atomic():
            for page_id, rulings in judged.items():
                verdicts.save(db, page_id, verdicts.title(db, page_id), rulings)
            pending.done(db, "mine", judged)


def _topic(library: StoredLibrary, page_id: int, tools: Tools) -> Topic:
    """The article's current text, with its fields in their order; without title and text if it is gone."""
    title = verdicts.title(library.db, page_id)
    text = history.current_text(library.db, page_id) if title else ""
    return Topic(Article.of_text(title, text, library.profile(page_id)), tools.wordnet)


def _search_articles(library: StoredLibrary, tools: Tools) -> None:
    """Look for new entries in all articles, and for all entries in the articles that changed."""
    db = library.db
    if new := Index(akb.cues(db, only_new=True)):
        unconcerned = set()
        for page_id in (unchanged := repeats.unqueued_pages(db)):
            with library.faults_of(page_id):
                if not matching.may_mention(_topic(library, page_id, tools), new):
                    unconcerned.add(page_id)
        repeats.announce(db, set(unchanged) - unconcerned)
    due = sorted(pending.pages(db, repeats.JOB))
    index = Index(akb.cues(db) if due else {})
    known = lru_cache(_KEPT_CLAIMS)(partial(akb.known, db))
    for batch in batches(due, _BATCH):
        found = {}
        for page_id in batch if index else ():  # without entries there are no rows to replace either
            with library.faults_of(page_id):
                topic = _topic(library, page_id, tools)
                found[page_id] = matching.occurrences(topic, index, known, tools.parse)
        with db.atomic():
            for page_id, of_page in found.items():
                repeats.save(db, page_id, of_page)
            pending.done(db, repeats.JOB, found if index else batch)


def _hit_odds(hits: Sequence[tuple[int, int]], keywords: Sequence[Collection[str]]) -> list[float]:
    from factwatch_models.research import em  # only a corpus or a search gives hits

    return em.log_odds(hits, keywords)


def _finish(library: StoredLibrary, tools: Tools) -> None:
    db, as_of = library.db, library.as_of
    if ranks.is_due(db, as_of):
        entries = ranks.to_rank(db)
        ranked = ranking.rank(list(entries.values()), as_of, _hit_odds)
        ranks.save_ranks(db, zip(entries, ranked, strict=True))
    if tools.has_parser:
        _search_articles(library, tools)


def _tools(db: Database) -> Tools:
    """The best that there are for this wiki. Raises FactwatchError rather than undo the parser's work."""
    if other_language(db):
        return language.without_data()
    if not language.lacking() or uses_nli(db) or meta.get(db, _MINED_WITH) == "parser":
        return language.load(uses_nli(db))
    log.info("Only dates, figures and fixed fields are mined. For names too, run `factwatch setup`.")
    return language.without_data()


def update(db: Database, *, corpus: Sequence[Path] = (), search: Search | None = None) -> None:
    """Mine what is due, and note where articles repeat a known mistake.

    A corpus or a search that fails is raised after the rest of the work is done.
    """
    try:
        tools = _tools(db)
    except FactwatchError as problem:
        log.warning("No corrections were mined, and the swaps are kept for later: %s.", problem)
        return
    state.adopt_release(db)
    if (means := "parser" if tools.has_parser else "values") != (earlier := meta.get(db, _MINED_WITH)):
        with db.atomic():
            meta.put(db, _MINED_WITH, means)
            pending.queue(db, "mine", None if earlier else ())
    library = StoredLibrary(db, meta.end_of_data(db))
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
