"""The full-text index of the operator's corpus: a file of its own, which can be deleted at any time."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from factwatch_models.corrections.hits import Find, Passage
from factwatch_models.corrections.mentions import spell_dates
from factwatch_models.corrections.words import words

from ..database import Database, file_of

MAX_PASSAGES = 2000  # read for one side of one entry

# The words are folded before they are indexed, so that "twelfth" finds "12th".
_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE source (fingerprint TEXT NOT NULL);
CREATE TABLE passages (id INTEGER PRIMARY KEY, title TEXT NOT NULL, sentence TEXT NOT NULL);
CREATE VIRTUAL TABLE terms USING fts5 (
    words, content = '', detail = none, tokenize = "ascii tokenchars '.,'"
);
"""
_FIND = "SELECT title, sentence FROM terms JOIN passages ON id = terms.rowid WHERE terms MATCH ? LIMIT ?"


def index_file(db: Database) -> Path:
    """Where the index of a database's corpus is kept."""
    return Path(f"{file_of(db)}.corpus")


def _fingerprint(path: Path) -> str:
    if not path.exists():
        return ""
    with closing(sqlite3.connect(path)) as index:
        return str(index.execute("SELECT fingerprint FROM source").fetchone()[0])


def _build(path: Path, fingerprint: str, passages: Iterable[Passage]) -> None:
    """Under another name, so that an index that exists is whole."""
    draft = path.with_name(path.name + ".part")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as index:
            index.executescript(_SCHEMA)
            for id_, (title, sentence) in enumerate(passages):
                terms = " ".join((*words(title), *words(spell_dates(sentence))))
                index.execute("INSERT INTO passages VALUES (?, ?, ?)", [id_, title, sentence])
                index.execute("INSERT INTO terms (rowid, words) VALUES (?, ?)", [id_, terms])
            index.execute("INSERT INTO source VALUES (?)", [fingerprint])
            index.commit()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def open_index(path: Path, fingerprint: str, passages: Iterable[Passage]) -> Iterator[Find]:
    """A function that gives the passages with all of some words. `passages` is read only if they are new."""
    if _fingerprint(path) != fingerprint:
        _build(path, fingerprint, passages)
    with closing(sqlite3.connect(path)) as index:

        def find(terms: Sequence[str]) -> list[Passage]:
            query = " ".join('"' + term.replace('"', '""') + '"' for term in terms)
            return [Passage(*row) for row in index.execute(_FIND, [query, MAX_PASSAGES])]

        yield find
