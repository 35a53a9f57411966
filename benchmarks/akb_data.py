"""The real data that the benchmarks of the anti-knowledge base share, and its labels."""

import csv
import hashlib
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from common import FACTWATCH, HISTORIES, database, is_held_out, measure, scratch
from factwatch import profiles
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.tasks.corrections import mine
from factwatch.tasks.detect.library import StoredLibrary
from factwatch_models.corrections.candidates import Candidate, EditFacts
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.corrections.evidence import LISTED
from factwatch_models.corrections.hits import Hits
from factwatch_models.corrections.judging import PageCandidates, Ruling, Tools, parse_all
from factwatch_models.corrections.ranking import Entry, Rank, rank
from factwatch_models.corrections.words import holds
from factwatch_models.document import Article
from factwatch_models.history.edits import Rewording
from factwatch_models.history.swaps import sentence_swaps
from factwatch_models.languages import ENGLISH
from factwatch_models.records import YEAR, Revision
from factwatch_models.research import em

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from dumpkit import dump, page, revision

DATA = HISTORIES.parent
LABELS = Path(__file__).resolve().parent / "labels"
HALVES = ("tuning", "held-out")
ARTICLE_FILES = ("en-congress", "en-philosophers", "en-rock", "en-mixed")
PROFILE = profiles.load("en")
SMALL_WIKIS = ("vep", "sat", "nso", "pap", "ext")
TWO_ARTICLES = ("en-naomi-klein", "en-anarchism")


class Judged(NamedTuple):
    source: str
    edit: str  # its id in the source
    page: str
    verdict: Ruling
    as_of: int = 0

    @property
    def id(self) -> tuple[str, str]:
        """The edit, and a hash of the swap: labels hold no text."""
        candidate = self.verdict.candidate
        swap = f"{candidate.field}>" if candidate.field else f"{candidate.swap.old}>{candidate.swap.new}"
        return self.edit, hashlib.sha256(swap.encode()).hexdigest()[:8]

    def entry(self, hits: Hits) -> Entry:
        reading = self.verdict.analysis.reading
        return Entry(
            page_id=hash(self.page),
            timestamp=self.verdict.candidate.swap.timestamp,
            claim=self.verdict.claim,
            evidence=self.verdict.evidence,
            depth=reading.depth,
            edges=reading.edges,
            old_hits=hits.old,
            new_hits=hits.new,
        )


def half(title: str) -> str:
    return HALVES[is_held_out(title)]


def ranked(
    swaps: Sequence[Judged], hits: Callable[[Judged], Hits] = lambda swap: Hits(0, 0)
) -> Iterator[tuple[Judged, Rank]]:
    """Each that no filter dropped. Each source is ranked as a database of its own, a year after its end."""
    for source in dict.fromkeys(swap.source for swap in swaps):
        kept = [swap for swap in swaps if swap.source == source and swap.verdict.claim]
        entries = [swap.entry(hits(swap)) for swap in kept]
        ranks = rank(entries, max((swap.as_of for swap in kept), default=0) + YEAR, em.log_odds)
        yield from zip(kept, ranks, strict=True)


def listed(swaps: Sequence[Judged], hits: Callable[[Judged], Hits] = lambda swap: Hits(0, 0)) -> list[Judged]:
    """Those of enough confidence, best first."""
    best_first = sorted(ranked(swaps, hits), key=lambda pair: -pair[1].score)
    return [swap for swap, own in best_first if own.confidence >= LISTED]


def labels(name: str) -> dict[tuple[str, str], bool]:
    with (LABELS / f"akb-{name}.csv").open(newline="") as file:
        return {(edit, swap): label == "1" for edit, swap, label in list(csv.reader(file))[1:]}


def score(swaps: Sequence[Judged], shown: Sequence[Judged]) -> str:
    """The precision and recall of those that are shown. The parts of one date are one swap."""
    truth = {source: labels(source) for source in {swap.source for swap in swaps}}
    real = [swap for swap in swaps if truth[swap.source].get(swap.id) and swap.verdict.dropped != "duplicate"]
    right = sum(truth[swap.source].get(swap.id, False) for swap in shown)
    return (
        f"precision {right / max(len(shown), 1):.0%} ({right}/{len(shown)}), "
        f"recall {right / max(len(real), 1):.0%} ({right}/{len(real)})"
    )


def topic(title: str, wikitext: str, tools: Tools) -> Topic:
    return Topic(Article.of_text(title, wikitext, PROFILE), tools.wordnet)


def verdicts(page: PageCandidates | None, tools: Tools) -> list[Ruling]:
    return page.verdicts(parse_all([page], tools), tools.contradiction) if page else []


def history_of(name: str, tools: Tools) -> list[Judged]:
    """Each swap of a real history."""
    found = []
    with open_database(database(name)) as db:
        library = StoredLibrary(db, as_of := meta.end_of_data(db))
        for page_id, title in db.execute("SELECT id, title FROM pages").fetchall():
            judged = verdicts(mine.page_candidates(library, page_id, tools), tools)
            found += [
                Judged(name, str(ruling.candidate.swap.revision), title, ruling, as_of) for ruling in judged
            ]
    return found


def _as_written(tokenised: str) -> str:
    text = tokenised.replace("-LRB-", "(").replace("-RRB-", ")").replace("-COLON-", ":").replace("`` ", "")
    return re.sub(r" (?=[,.;:)%]|'s\b|n't\b)|(?<=[($]) ", "", text)


def rows(name: str) -> Iterator[dict[str, str]]:
    with (DATA / "edits" / f"{name}.jsonl").open(encoding="utf-8") as file:
        for row in map(json.loads, file):
            yield {key: _as_written(text) for key, text in row.items()} if name == "vitaminc" else row


def edits(name: str, tools: Tools) -> list[Judged]:
    """Single edits, without history."""
    found = []
    for number, row in enumerate(rows(name)):
        swaps = sentence_swaps(
            Rewording(row["before"], row["after"], ()), Revision(number, 0, "", "", ""), ENGLISH
        )
        edit = EditFacts(comment=row.get("comment", ""))
        candidates = [Candidate(swap, edit, str(slot)) for slot, swap in enumerate(swaps)]
        # Many of WikiIns' titles belong to another page, so one counts only if the sentence bears it out.
        is_own = name != "wikiins" or holds(row["before"], row["page"].split()[-1])
        text = topic(row["page"] if is_own else "", "", tools)
        id_ = row.get("id", str(number))
        found += [
            Judged(name, id_, row["page"], ruling)
            for ruling in verdicts(PageCandidates(candidates, text), tools)
        ]
    return found


def mined(name: str, *dumps: Path) -> Path:
    """A new database of these dumps."""
    db = scratch(f"akb-{name}.db")
    measure(*FACTWATCH, "ingest", *dumps, "--workers", 1, "--db", db)
    measure(*FACTWATCH, "mine", "--db", db)
    return db


def as_dump(name: str, edits: Iterable[dict[str, str]], comment: str = "") -> Path:
    """Each edit as a page of one sentence, numbered from 1, whose edit has stood for a year."""
    pages = [
        page(
            id_,
            row["page"],
            [revision(2 * id_, row["before"], 0), revision(2 * id_ + 1, row["after"], 30, comment=comment)],
        )
        for id_, row in enumerate(edits, 1)
    ]
    clock = page(len(pages) + 1, "Clock", [revision(1, "Time passes.", 400)])
    (path := scratch(f"akb-{name}.xml")).write_text(dump(*pages, clock), "utf-8")
    return path


def mined_edits(name: str, comment: str = "") -> Path:
    return mined(name, as_dump(name, rows(name), comment))
