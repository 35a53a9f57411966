"""The real data that the benchmarks of the anti-knowledge base share, and its labels."""

import csv
import hashlib
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from common import FACTWATCH, HISTORIES, archive, database, is_held_out, measure, scratch
from factwatch.store import meta
from factwatch.store.corrections import verdicts
from factwatch.store.database import open_database
from factwatch.store.history import history
from factwatch.tasks.corrections.corpora import passages
from factwatch_models.akb.articles import Article
from factwatch_models.akb.candidates import Candidate, EditFacts
from factwatch_models.akb.evidence import LISTED
from factwatch_models.akb.hits import Hits
from factwatch_models.akb.judging import Language, Verdict, judge
from factwatch_models.akb.ranking import Entry, rank
from factwatch_models.akb.words import holds
from factwatch_models.history.edits import Rewording
from factwatch_models.history.swaps import sentence_swaps
from factwatch_models.records import Revision

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from dumpkit import dump, page, revision

DATA = HISTORIES.parent
LABELS = Path(__file__).resolve().parent / "labels"
HALVES = ("tuning", "held-out")
ARTICLES = ("en-naomi-klein", "en-anarchism")
_ENGLISH_DUMPS = ("article-pyrus.xml", "enwiki-20140102.tiny.xml.gz", "rio-grande-0.3.xml.bz2")


class Judged(NamedTuple):
    source: str
    edit: str  # its id in the source
    page: str
    verdict: Verdict
    as_of: int = 0

    @property
    def id(self) -> tuple[str, str]:
        """The edit, and a hash of the swap: labels hold no text."""
        one = self.verdict.candidate
        swap = f"{one.field}>" if one.field else f"{one.swap.old}>{one.swap.new}"
        return self.edit, hashlib.sha256(swap.encode()).hexdigest()[:8]

    @property
    def half(self) -> str:
        return "held-out" if hashlib.sha256(self.edit.encode()).digest()[0] % 2 else "tuning"

    def entry(self, hits: tuple[int, int] = (0, 0)) -> Entry:
        one, _, analysis, claim, evidence, _ = self.verdict
        assert claim and analysis
        sizes = analysis.reading.depth, analysis.reading.edges
        return Entry(hash(self.page), one.swap.timestamp, claim, evidence, *sizes, *hits)


def half(title: str) -> str:
    return HALVES[is_held_out(title)]


def listed(swaps: Sequence[Judged], hits: Mapping[Judged, Hits] | None = None) -> list[Judged]:
    """Those of enough confidence, best first. Each source is ranked as a database of its own."""
    scored = []
    for source in dict.fromkeys(one.source for one in swaps):
        kept = [one for one in swaps if one.source == source and one.verdict.claim]
        entries = [one.entry(hits[one] if hits else Hits(0, 0)) for one in kept]
        ranks = rank(entries, max((one.as_of for one in kept), default=0))
        scored += [(own.score, one) for own, one in zip(ranks, kept, strict=True) if own.confidence >= LISTED]
    return [one for _, one in sorted(scored, key=lambda pair: -pair[0])]


def labels(name: str) -> dict[tuple[str, str], bool]:
    with (LABELS / f"akb-{name}.csv").open(newline="") as file:
        return {(edit, swap): label == "1" for edit, swap, label in list(csv.reader(file))[1:]}


def article(name: str, language: Language) -> list[Judged]:
    with open_database(database(name)) as db:
        [[page_id, title]] = db.execute("SELECT id, title FROM pages")
        text = Article(title, history.current_text(db, page_id), language.wordnet)
        found = judge(verdicts.candidates(db, page_id), text, language, {})
        return [
            Judged(name, str(one.candidate.swap.revision), title, one, meta.end_of_data(db)) for one in found
        ]


def _as_written(tokenised: str) -> str:
    text = tokenised.replace("-LRB-", "(").replace("-RRB-", ")").replace("-COLON-", ":").replace("`` ", "")
    return re.sub(r" (?=[,.;:)%]|'s\b|n't\b)|(?<=[($]) ", "", text)


def rows(name: str) -> Iterator[dict[str, str]]:
    with (DATA / "edits" / f"{name}.jsonl").open(encoding="utf-8") as file:
        for row in map(json.loads, file):
            yield {key: _as_written(text) for key, text in row.items()} if name == "vitaminc" else row


def edits(name: str, language: Language) -> list[Judged]:
    """Single edits, without history."""
    found = []
    for number, row in enumerate(rows(name)):
        swaps = sentence_swaps(Rewording(row["before"], row["after"], ()), Revision(number, 0, "", "", ""))
        edit = EditFacts(comment=row.get("comment", ""))
        candidates = [Candidate(swap, edit, str(slot)) for slot, swap in enumerate(swaps)]
        # Many of WikiIns' titles belong to another page, so one counts only if the sentence bears it out.
        is_own = name != "wikiins" or holds(row["before"], row["page"].split()[-1])
        text = Article(row["page"] if is_own else "", "", language.wordnet)
        id_ = row.get("id", str(number))
        found += [Judged(name, id_, row["page"], one) for one in judge(candidates, text, language, {})]
    return found


def mined(name: str, *dumps: Path) -> Path:
    """A new database of these dumps."""
    db = scratch(f"akb-{name}.db")
    measure(*FACTWATCH, "ingest", *dumps, "--workers", 1, "--db", db)
    measure(*FACTWATCH, "mine", "--db", db)
    return db


def as_dump(name: str, edits: Iterable[dict[str, str]]) -> Path:
    """Each edit as a page of one sentence, numbered from 1, whose edit has stood for a year."""
    pages = [
        page(id_, row["page"], [revision(2 * id_, row["before"], 0), revision(2 * id_ + 1, row["after"], 30)])
        for id_, row in enumerate(edits, 1)
    ]
    clock = page(len(pages) + 1, "Clock", [revision(1, "Time passes.", 400)])
    (path := scratch(f"akb-{name}.xml")).write_text(dump(*pages, clock), "utf-8")
    return path


def mined_edits(name: str) -> Path:
    return mined(name, as_dump(name, rows(name)))


def other_texts() -> dict[str, list[str]]:
    """All English prose in the data, by the title of its page."""
    texts: dict[str, list[str]] = defaultdict(list)
    for row in chain(rows("wikiins"), rows("vitaminc")):
        texts[row["page"]] += row["before"], row["after"]
    carb = (DATA / "triples" / "carb-dev.tsv").read_text("utf-8").splitlines()
    texts["CaRB"] += (line.partition("\t")[0] for line in carb)
    dumps = [*map(archive, ARTICLES), *(DATA / "formats" / name for name in _ENGLISH_DUMPS)]
    for title, sentence in chain.from_iterable(map(passages, dumps)):
        texts[title].append(sentence)
    return {title: list(dict.fromkeys(sentences)) for title, sentences in texts.items()}
