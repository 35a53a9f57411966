"""Finds known mistakes in files, and in the wiki's articles."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from factwatch_models.akb import matching
from factwatch_models.akb.articles import Article
from factwatch_models.akb.judging import Language
from factwatch_models.akb.matching import Match
from factwatch_models.akb.subjects import leading_name
from factwatch_models.akb.words import fold, possible_words
from factwatch_models.records import Correction, Finding, Reason

from ...store import meta
from ...store.corrections import akb, checks, verdicts
from ...store.database import Database
from ...store.findings import findings
from ...store.history import history, pending, timelines
from . import language
from .documents import MAX_FILE, read_document
from .listing import entry_row

KIND = "known-mistake"
LIVING = "the correction is about a living person"
UNSETTLED = "the correction is less than two days old"
_WORDING = "“{old}” was corrected to “{new}” in the same claim in {page}"
_BATCH = 200
_FEW = 200  # new entries, up to which looking for their names beats reading a page's words


def _matches(db: Database, article: Article, tools: Language) -> Iterator[tuple[Match, Correction]]:
    keys = akb.keys(db, possible_words(f"{article.title} {article.wikitext}"))
    entry = cache(partial(akb.listed, db))
    for match in matching.find(article, keys, lambda id_: entry(id_)[0], tools.parse):
        yield match, entry(match.entry)[1]


def in_file(db: Database, data: bytes, name: str, tools: Language) -> Iterator[tuple[str, Correction]]:
    """Each sentence or infobox field with a known mistake, and the entry that knows it best."""
    title, text = read_document(data, name)
    if not title:
        opening = Article("", text[:20_000], tools.wordnet).sentences[:1]
        title = "".join(map(leading_name, opening)) or Path(name).stem.replace("_", " ")
    best: dict[tuple[str, str], Correction] = {}
    for match, entry in _matches(db, Article(title, text, tools.wordnet), tools):
        key = (
            f"{match.field} = {match.text}" if match.field else match.text,
            entry.correction.object + entry.correction.subject,
        )
        best[key] = max(best.get(key, entry), entry, key=lambda one: one.confidence)
    return ((sentence, entry) for (sentence, _), entry in best.items())


@dataclass(frozen=True, slots=True)
class MistakeRow:
    """A known mistake in a file, or a stale field of its infobox."""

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


def in_files(
    files: Iterable[str | Path], db: Database | None, exports: Sequence[Path] = ()
) -> list[MistakeRow]:
    """What is wrong in the files, by the entries of the database and of the exports. "-" is the standard input."""
    rows, tools = [], language.load()
    for name in map(str, files):
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data = file.read(MAX_FILE + 1)
        for sentence, one in in_file(db, data, name, tools) if db else ():
            url = entry_row(one, meta.get(db, "base")).url
            rows.append(
                MistakeRow(
                    sentence,
                    one.old,
                    one.new,
                    one.page,
                    one.revision,
                    one.confidence,
                    name,
                    one.new_sentence,
                    url,
                    KIND,
                    "",
                )
            )
    return rows


def _held(entry: Correction) -> str:
    return LIVING if entry.living else "" if entry.settled else UNSETTLED


def _rule(entry: Correction) -> str:
    """Each correction is a rule of its own, so that editors' verdicts on one do not mute the others."""
    return f"{KIND}|{entry.page_id}|{entry.revision}"


def _reason(entry: Correction) -> Reason:
    facts = {"old": entry.old, "new": entry.new, "page": entry.page}
    return Reason(
        *(KIND, _rule(entry), _WORDING, KIND, facts, entry.confidence, entry.timestamp, entry.revisions),
        expected=entry.new,
        held=_held(entry),
    )


def _in_page(db: Database, page_id: int, article: Article, tools: Language) -> Iterator[Finding]:
    reasons: dict[tuple[int, str, str, str], list[Reason]] = {}
    for match, entry in _matches(db, article, tools):
        # "Emma (film)" and "Emma (novel)" both call their subject Emma.
        if entry.page_id != page_id and entry.page.partition(" (")[0] == article.name:
            continue
        box = checks.box_of(db, page_id, match.field, match.text) if match.field else -1
        reasons.setdefault((box, match.template, match.field, match.text), []).append(_reason(entry))
    for place, found in reasons.items():
        yield Finding(page_id, article.title, *place, tuple(sorted(found, key=Reason.rank)))


def _queue_for_new_entries(db: Database, watched: Collection[int] | None) -> None:
    """A new entry may stand in any article. One that is not watched waits until it is."""
    if not (new := akb.unannounced(db)):
        return
    anchors, queued = set(new.values()), set(pending.pages(db, "check"))

    def may_hold(page_id: int) -> bool:
        if len(anchors) > _FEW or (watched is not None and page_id not in watched):
            return True
        text = fold(f"{verdicts.title(db, page_id)} {history.current_text(db, page_id)}")
        return any(anchor in text for anchor in anchors)

    pages = [page_id for page_id in timelines.page_ids(db) if page_id not in queued and may_hold(page_id)]
    with db.atomic():
        checks.queue(db, pages)
        akb.announce(db, new)


def _outdated(db: Database, watched: Collection[int] | None) -> set[int]:
    """The pages with a finding whose entry was withdrawn or changed, or that are no longer watched."""
    pages = set()
    for page_id, rule, *state in checks.open_reasons(db):
        entries = akb.listed_of(db, *map(int, rule.split("|")[1:]))
        is_current = any([entry.confidence, _held(entry)] == state for entry in entries)
        if not is_current or (watched is not None and page_id not in watched):
            pages.add(page_id)
    return pages


def update(db: Database, tools: Language, watched: Collection[int] | None) -> None:
    """Bring the findings up to date with the entries and with the articles."""
    watched = None if watched is None else set(watched)
    _queue_for_new_entries(db, watched)
    queued = (page_id for page_id in pending.pages(db, "check") if watched is None or page_id in watched)
    due = sorted({*queued, *_outdated(db, watched)})
    now, has_entries = meta.end_of_data(db), akb.any_listed(db)

    def article(page_id: int) -> Article:
        return Article(verdicts.title(db, page_id), history.current_text(db, page_id), tools.wordnet)

    def is_fixed(finding: Finding) -> bool:
        current = article(finding.page_id)
        values = (
            [box.fields.get(finding.field) for box in current.boxes] if finding.field else current.sentences
        )
        return bool(current.title and current.wikitext) and finding.value not in values

    for start in range(0, len(due), _BATCH):
        batch = due[start : start + _BATCH]
        mine = [page_id for page_id in batch if watched is None or page_id in watched]
        articles = ((page_id, article(page_id)) for page_id in mine if has_entries)
        found = [
            one for page_id, text in articles if text.title for one in _in_page(db, page_id, text, tools)
        ]
        with db.atomic():
            findings.record(db, "check", found, page_ids=batch, now=now, is_fixed=is_fixed)
            checks.queue(db, batch)
            pending.done(db, "check", mine)
