"""Counts how often other texts state each mistake and its correction."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from factwatch_models.corrections.english.wordnet import WordNet
from factwatch_models.corrections.hits import Search, by_search, in_index

from ...batching import batches
from ...store.corrections import ranks
from ...store.corrections.corpus import index_file, open_index
from ...store.database import Database
from .corpora import passages

log = logging.getLogger(__name__)

MAX_SEARCHED = 300  # entries in one run, at two requests each
_BATCH = 500


def count_in_corpus(db: Database, corpus: Sequence[Path], wordnet: WordNet) -> None:
    """Count for the entries that are new, or for all if the corpus has changed. A folder means its files."""
    found = (file for path in corpus for file in (path.glob("[!.]*") if path.is_dir() else [path]))
    files = sorted({file.resolve() for file in found if not file.is_dir()})
    source = json.dumps([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])
    fingerprint = xxh3_64_hexdigest(source.encode())
    due = ranks.without_corpus_hits(db, fingerprint)
    text = (passage for file in files for passage in passages(file))
    with open_index(index_file(db), fingerprint, text) as find:
        for batch in batches(due, _BATCH):
            hits = {id_: in_index(claim, page, find, wordnet) for id_, page, claim in batch}
            ranks.save_corpus_hits(db, fingerprint, hits)


def count_by_search(db: Database, search: Search, wordnet: WordNet) -> None:
    """Count with the wiki's search, once for each entry, and for at most MAX_SEARCHED in a run."""
    from ...wiki.channel import Busy  # only a search loads the client

    due = ranks.without_search_hits(db, MAX_SEARCHED + 1)
    try:
        for id_, page, claim in due[:MAX_SEARCHED]:
            ranks.save_search_hits(db, id_, by_search(claim, page, search, wordnet))
    except Busy:
        log.warning("The wiki's search is overloaded; the next run goes on with the rest.")
        return
    if len(due) > MAX_SEARCHED:
        log.info("Searched for %d entries; the next run goes on with the rest.", MAX_SEARCHED)
