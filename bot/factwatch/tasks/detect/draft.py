"""Judges an article that the database does not hold: a draft, or one just fetched."""

import time
from typing import NamedTuple

from factwatch_models.detectors import detectors
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Clock, Context, Library, Rulebook
from factwatch_models.findings.judging import Settling, find
from factwatch_models.profile import Profile
from factwatch_models.records import Finding, Revision, Source

from ... import profiles
from ...store import meta
from ...store.database import Database
from .library import StoredLibrary
from .state import usable_rules


class JudgedDraft(NamedTuple):
    """A text, and what was found in it."""

    article: Article
    findings: list[Finding]
    context: Context


def profile(db: Database | None, language: str) -> Profile:
    """That of the database's wiki, or else the shipped one for this language."""
    return (
        StoredLibrary(db, as_of=0).profile() if db and meta.get(db, "language") else profiles.load(language)
    )


def judge(db: Database | None, language: str, title: str, revision: Revision) -> JudgedDraft:
    """Judge it as of today, with what the database has learned. Nothing is posted, so nothing waits."""
    now = max(int(time.time()), revision.timestamp)
    library, rules = (StoredLibrary(db, now), usable_rules(db)) if db else (Library(), [])
    context = Context(clock=Clock(now=now, end=now), rules=Rulebook(rules), library=library)
    source = Source(page_id=0, title=title, revision=revision.id, timestamp=revision.timestamp)
    article = Article.of_text(title, revision.text, profile(db, language), source)
    return JudgedDraft(
        article, find(article, detectors().values(), context, Settling(now=now, wait=0)), context
    )
