"""Mines small made-up histories."""

import pytest

from dumpkit import dump, factwatch, ingest, page, revision, rows
from factwatch import profiles
from factwatch.tasks.corrections import language
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.document import Article

needs_language = pytest.mark.skipif(bool(language.lacking()), reason="run `factwatch setup` first")
LATER = 400  # days, by when every correction has stood long enough


def topic(title, wikitext):
    return Topic(Article.of_text(title, wikitext, profiles.load("en")), language.load().wordnet)


def history(id, title, *texts, comments=()):
    """A page whose revisions, numbered from 100 × id + 1, are ten days apart."""
    said = dict(enumerate(comments, 1))
    return page(
        id,
        title,
        [
            revision(100 * id + at + 1, text, 10 * at, comment=said.get(at, ""))
            for at, text in enumerate(texts)
        ],
    )


def clock(day=LATER):
    """Moves the end of the data."""
    return page(9999, "Clock", [revision(1_000_000 + day, "Time passes, as it does.", day)])


def mined(db, *pages, options=(), day=LATER):
    ingest(db, dump(*pages, clock(day)))
    factwatch("mine", "--db", db, *options)
    return rows("akb", "--db", db)


def edited(db, old, new, comment="", title="Topic", lead="", options=()):
    """The listed entries after one edit."""
    return mined(db, history(1, title, lead + old, lead + new, comments=[comment]), options=options)


def dropped(db):
    return [row["dropped"] for row in rows("akb", "--dropped", "--db", db)]
