"""Where real articles repeat the mistakes of real entries.

Usage: python benchmarks/akb_corpus.py [--show]

The entries are those of the English histories, WikiIns and VitaminC. The corpus is the newest text of
every English article in the data. The labels of the repeats are model-labelled.
"""

import argparse
import hashlib
from collections import Counter

from akb_data import ARTICLE_FILES, TWO_ARTICLES, edits, history_of, labels, listed, topic
from common import archive
from factwatch.dumps.current import open_current
from factwatch.tasks.corrections import language
from factwatch_models.corrections import matching
from factwatch_models.corrections.index import Index


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print the repeats")
    options = parser.parse_args()
    tools = language.load()
    sources = {name: history_of(name, tools) for name in (*TWO_ARTICLES, "en-congress")}
    sources |= {name: edits(name, tools) for name in ("wikiins", "vitaminc")}
    kept = [swap for swaps in sources.values() for swap in swaps if swap.verdict.claim]
    index = Index({number: swap.verdict.claim.cues for number, swap in enumerate(kept)})
    shown = set(map(id, listed(kept)))
    known = [matching.KnownMistake(swap.page, swap.verdict.claim, id(swap) in shown) for swap in kept]
    repeats, articles = [], 0
    for name in (*TWO_ARTICLES, *ARTICLE_FILES):
        with open_current(archive(name)) as dump:
            for page, revision in dump.articles:
                articles += 1
                article = topic(page.title, revision.text, tools)
                found = matching.occurrences(article, index, known.__getitem__, tools.parse)
                repeats += [(page.title, match) for match in found.repeats]

    print(f"The corpus has {articles:,} articles.")
    truth, counts = labels("repeats"), Counter()
    for title, match in repeats:
        entry = kept[match.entry]
        key = f"{entry.source}:{entry.edit}", hashlib.sha256(match.text.encode()).hexdigest()[:8]
        counts[truth.get(key)] += 1
        if options.show:
            print(*key, title, match.text, "\n   ", *entry.verdict.claim.mistake, sep=" | ")
    print(
        f"Repeats: {counts[True]} state the mistake, {counts[False]} do not, {counts[None]} are unlabelled."
    )


if __name__ == "__main__":
    main()
