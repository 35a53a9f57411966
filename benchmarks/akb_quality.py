"""Precision and recall of the anti-knowledge base after each stage, on real, model-labelled swaps.

Usage: python benchmarks/akb_quality.py [--nli] [--search]

--search loads the corpus into the MediaWiki of the tests (`make mediawiki`), and uses its search too.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from akb_data import ARTICLES, Judged, article, edits, labels, other_texts
from common import scratch
from factwatch.store.corrections.corpus import open_index
from factwatch.tasks.corrections import language
from factwatch.wiki import search as wiki_search
from factwatch_models.akb import em, hits, ranking
from factwatch_models.akb.evidence import LISTED
from factwatch_models.akb.filters import FILTERS
from factwatch_models.akb.words import content

Hits = tuple[int, int]
STAGES = {
    "not reverted or contested": ("reverted", "contested", "hidden"),
    "the paper's text filters": ("substring", "spelling", "synonym", "containment"),
    "our other text filters": (*FILTERS, "superseded"),
    "not an update": ("update",),
    "NLI": ("no contradiction",),
}


def listed(kept: Sequence[Judged], counts: Sequence[Hits]) -> list[Judged]:
    """Those of enough confidence, best first. Each source is ranked as a database of its own."""
    scored = []
    for source in dict.fromkeys(one.source for one in kept):
        own = [(one, count) for one, count in zip(kept, counts, strict=True) if one.source == source]
        ranks = ranking.rank([one.entry(count) for one, count in own], own[0][0].as_of)
        scored += [
            (rank.score, one) for rank, (one, _) in zip(ranks, own, strict=True) if rank.confidence >= LISTED
        ]
    return [one for _, one in sorted(scored, key=lambda pair: -pair[0])]


def report(name: str, swaps: Sequence[Judged], sources: dict[str, Callable[[Judged], Hits]]) -> None:
    truth = {source: labels(source) for source in {one.source for one in swaps}}

    def is_real(one: Judged) -> bool:
        return truth[one.source].get(one.id, False)

    def row(stage: str, left: Sequence[Judged]) -> None:
        cells = []
        for halves in ("held-out",), ("tuning",), ("held-out", "tuning"):
            real = sum(is_real(one) for one in swaps if one.half in halves)
            said = [is_real(one) for one in left if one.half in halves]
            right = sum(said)
            cells.append(f"{right:>4}/{len(said):<5} {right / max(len(said), 1):>5.0%} {right / real:>6.0%}")
        print(f"{stage:<32}", *cells, sep="    ")

    # The parts of one date are one swap.
    swaps = [one for one in swaps if one.verdict.dropped != "duplicate"]
    unlabelled = sum(
        one.id not in truth[one.source] for one in swaps if not one.verdict.candidate.edit.reverted
    )
    print(f"\n{name}: real/left, precision and recall; held-out half, tuning half, and both")
    print(f"({unlabelled} unreverted swaps have no label, and count as no correction)")
    row("candidates", left := swaps)
    for stage, reasons in STAGES.items():
        row(stage, left := [one for one in left if one.verdict.dropped not in reasons])
    row("listed, with no source", shown := listed(left, [(0, 0)] * len(left)))
    row("the better half by score", shown[: len(shown) // 2])
    for source, count in sources.items():
        counts = list(map(count, left))
        table = np.array(counts, dtype=float)
        fit = em.fit(table, [content(one.verdict.claim.sentence) for one in left])
        hit = table.any(axis=1)
        row(f"listed, with {source}", listed(left, counts))
        for model, says in ("EM", fit.corrects), ("EM-0", em.em0(table)[:, em.CORRECTS] == 1):
            row(f"  {model} alone", [one for one, chosen in zip(left, says & hit, strict=True) if chosen])
        print(f"  {hit.sum()} of {len(left)} filtered swaps ({hit.mean():.1%}) have a hit")


@contextmanager
def wiki_with(pages: dict[str, list[str]]) -> Iterator[Callable[[str], list[tuple[str, str]]]]:
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    from dumpkit import dump, page, revision
    from wikikit.server import serve

    # Without its colon, a talk page's title is an article's.
    xml = (
        page(id_, re.sub(r"[:#<>\[\]|{}&]", " ", title), [revision(id_, "\n\n".join(sentences), day=0)])
        for id_, (title, sentences) in enumerate(pages.items(), 1)
    )
    wiki_search.PAUSE = 0
    with serve() as server:
        (path := scratch("akb-wiki.xml")).write_text(dump(*xml), "utf-8")
        server.maintenance("importDump", "--quiet", "--no-updates", "--username-prefix", "", path)
        server.maintenance("rebuildtextindex")
        server.sql("ANALYZE")  # or SQLite runs each search once for every page
        yield wiki_search.searcher(f"http://127.0.0.1:{server.port}/api.php", "benchmark")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nli", action="store_true")
    parser.add_argument("--search", action="store_true")
    options = parser.parse_args()
    tools = language.load(options.nli)
    pages = other_texts()
    texts = [hits.Passage(title, sentence) for title, own in pages.items() for sentence in own]
    print(f"The corpus has {len(texts):,} sentences.")
    with open_index(scratch("akb.corpus"), "benchmark", texts) as find, ExitStack() as stack:
        sources = {"the corpus": lambda one: hits.in_index(one.verdict.claim, one.page, find, tools.wordnet)}
        # A control: with its own page allowed, a swap should find the sentences that it came from.
        sources["its own page too"] = lambda one: hits.in_index(
            one.verdict.claim, "no page", find, tools.wordnet
        )
        if options.search:
            search = stack.enter_context(wiki_with(pages))
            sources["search"] = lambda one: hits.by_search(one.verdict.claim, one.page, search, tools.wordnet)
        report("Two articles", [one for name in ARTICLES for one in article(name, tools)], sources)
        report("WikiIns", edits("wikiins", tools), sources)
    reasons = Counter(one.verdict.dropped or "(kept)" for one in edits("vitaminc", tools))
    print(f"\nVitaminC's {reasons.total():,} swaps, by the filter that drops them")
    for reason, count in reasons.most_common():
        print(f"{reason:<18}{count:>6,}{count / reasons.total():>7.1%}")


if __name__ == "__main__":
    main()
