"""Finds known mistakes in files, and their stale fields and sentences."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from factwatch_models.corrections import matching
from factwatch_models.corrections.english.subjects import leading_name
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.corrections.index import Index
from factwatch_models.corrections.judging import Tools
from factwatch_models.corrections.mentions import as_date
from factwatch_models.corrections.words import FUNCTION_WORDS, plain_sentences
from factwatch_models.detectors.age.sentence_rows import UNSAYABLE
from factwatch_models.document import Article
from factwatch_models.records import Revision

from ... import faults
from ...render.urls import diff_url
from ...store import meta
from ...store.corrections import akb
from ...store.database import Database
from ..detect import draft
from . import exports, language
from .documents import MAX_FILE, Document, read_document
from .exports import SharedEntry

KIND = "known-mistake"
_OPENING = 20_000  # characters, in which a text's first sentence is looked for
_TITLE_WORDS = 12


@dataclass(frozen=True, slots=True)
class MistakeRow:
    """A known mistake in a file, or a stale field or sentence."""

    sentence: str  # of an infobox, "field = value"
    old: str
    new: str
    page: str  # where it was corrected
    revision: int | None
    confidence: float
    file: str
    corrected: str  # the sentence that the correcting edit wrote
    url: str  # of that edit's diff
    kind: str
    reason: str


class _Entries:
    """The listed entries of a database and of exports. Those of exports have negative ids."""

    def __init__(self, db: Database | None, files: Sequence[Path]) -> None:
        self._db = db
        shared = (entry for path in files for entry in exports.read(path))
        self._shared = {~number: entry for number, entry in enumerate(shared)}
        own = akb.cues(db, only_listed=True) if db else {}
        self.index = Index(own | {id_: entry.claim.cues for id_, entry in self._shared.items()})
        self.get, self.count = cache(self._get), len(own) + len(self._shared)

    def _get(self, id_: int) -> SharedEntry:
        if id_ in self._shared or self._db is None:
            entry = self._shared[id_]
            return entry._replace(claim=exports.with_grammar(entry.claim, language.load().parse))
        correction = akb.correction(self._db, id_)
        url = diff_url(meta.get(self._db, "base"), correction.revision)
        return SharedEntry.of(asdict(correction), akb.known(self._db, id_).claim, url)


def _topic(document: Document, name: str, index: Index) -> str:
    """What the text is about: a known topic in its title, first words or file name, or else a guess."""
    heading = document.text.lstrip("#= \n").partition("\n")[0].rstrip("= ")
    first = "".join(plain_sentences(document.text[:_OPENING])[:1])
    stem = Path(name).stem.replace("_", " ")
    parts = first.split()[:_TITLE_WORDS]
    # "Elmby" does not open "Elmby Bridge is long".
    ends = [end for end in range(len(parts), 0, -1) if not "".join(parts[end : end + 1])[:1].isupper()]
    ends = [end for end in ends if parts[end - 1] not in FUNCTION_WORDS]  # nor is the name "Elmby was"
    guesses = [document.title, heading, stem, *(" ".join(parts[:end]) for end in ends)]
    known = (guess for guess in guesses if index.of_topic(guess.partition(" (")[0]))
    return next(known, document.title or leading_name(first) or stem)


def _known_mistakes(topic: Topic, name: str, entries: _Entries, tools: Tools) -> Iterator[MistakeRow]:
    """Of several entries that say the same of a sentence, the surest."""
    best: dict[tuple[str, object], SharedEntry] = {}
    for match in matching.find(topic, entries.index, lambda id_: entries.get(id_).claim, tools.parse):
        entry = entries.get(match.entry)
        text = f"{match.field} = {match.text}" if match.field else match.text
        key = text, as_date(entry.claim.right) or entry.claim.right
        best[key] = max(best.get(key, entry), entry, key=lambda rival: rival.confidence)
    for (sentence, _), entry in best.items():
        yield MistakeRow(
            sentence=sentence,
            old=entry.old,
            new=entry.new,
            page=entry.page,
            revision=entry.revision,
            confidence=entry.confidence,
            file=name,
            corrected=entry.new_sentence,
            url=entry.url,
            kind=KIND,
            reason=f"“{entry.claim.wrong}” was corrected to “{entry.claim.right}” in {entry.page}",
        )


def _stale_parts(title: str, wikitext: str, name: str, db: Database | None) -> Iterator[MistakeRow]:
    revision = Revision(id=1, timestamp=int(time.time()), user="", comment="", text=wikitext)
    for finding in draft.judge(db, "en", title, revision).findings:
        # What only a public page must not repeat is no secret from the draft's author.
        if finding.best.kind != KIND and finding.best.held in ("", *UNSAYABLE):
            yield MistakeRow(
                sentence=f"{finding.field} = {finding.value}" if finding.field else finding.value,
                old=finding.quote.text,
                new=finding.proposed,
                page=title,
                revision=None,
                confidence=finding.best.confidence,
                file=name,
                corrected="",
                url=finding.best.url,
                kind=finding.best.kind,
                reason=finding.best.sentence,
            )


def in_files(
    files: Iterable[str | Path], db: Database | None, exports: Sequence[Path] = ()
) -> list[MistakeRow]:
    """What is wrong in the files, by the entries of the database and of the exports.

    "-" is the standard input. Raises FactwatchError for a file that is too large or no text.
    """
    entries, profile = _Entries(db, exports), draft.profile(db, "en")
    tools = language.load() if entries.count else None
    rows: list[MistakeRow] = []
    for name in map(str, files):
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            document = read_document(file.read(MAX_FILE + 1), name)
        with faults.of_page(name):
            article = Article.of_text(_topic(document, name, entries.index), document.text, profile)
            rows += _known_mistakes(Topic(article, tools.wordnet), name, entries, tools) if tools else ()
            # Plain text may be wrapped, while wikitext has its references and needs its lines.
            is_wikitext = any(mark in document.source for mark in ("{{", "[[", "<ref", "\n=="))
            rows += _stale_parts(article.title, document.source if is_wikitext else document.text, name, db)
    return rows
