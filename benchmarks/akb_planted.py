"""The precision of `check` on real articles, with many more entries than the real histories give.

Usage: python benchmarks/akb_planted.py [--half tuning|held-out] [--show]

Years and names in real sentences are declared mistakes. Each other sentence of the article that
`check` then flags should state the same fact. The labels are model-labelled.
"""

import argparse
import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from akb_data import HALVES, half, labels, topic, verdicts
from common import archive
from factwatch.dumps.current import open_current
from factwatch.tasks.corrections import language
from factwatch_models.corrections import matching
from factwatch_models.corrections.candidates import Candidate, EditFacts
from factwatch_models.corrections.claims import Claim
from factwatch_models.corrections.english.topic import Topic
from factwatch_models.corrections.index import Index
from factwatch_models.corrections.judging import PageCandidates, Tools
from factwatch_models.history.edits import Rewording
from factwatch_models.history.swaps import sentence_swaps
from factwatch_models.languages import ENGLISH
from factwatch_models.records import Revision

FILES = ("en-philosophers", "en-rock", "en-mixed")
ARTICLES = range(30, 70)  # of each file and half; the rules were tuned on the earlier ones
PLANTED = 10  # in each article
_VALUE = re.compile(r"\b(?:1[5-9]|20)\d\d\b|(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)+")


def planted(article: Topic, tools: Tools) -> Iterator[Claim]:
    chance = random.Random(article.article.title)
    texts = [sentence.text for sentence in article.article.sentences()]
    places = [(text, value) for text in texts for value in _VALUE.finditer(text)]
    for number, (text, value) in enumerate(chance.sample(places, min(PLANTED, len(places)))):
        other = str(int(value[0]) - 7) if value[0].isdecimal() else "Zebulon Quixley"
        edit = Rewording(text, text[: value.start()] + other + text[value.end() :], ())
        swaps = sentence_swaps(edit, Revision(number, 0, "", "", ""), ENGLISH)
        candidates = [Candidate(swap, EditFacts(comment="fix an error")) for swap in islice(swaps, 1)]
        rulings = verdicts(PageCandidates(candidates, article), tools)
        yield from (ruling.claim for ruling in rulings if ruling.claim)


def articles(name: str, wanted: str, tools: Tools) -> Iterator[Topic]:
    with open_current(archive(name), lambda title: half(title) == wanted) as dump:
        for page, revision in islice(dump.articles, ARTICLES.start, ARTICLES.stop):
            yield topic(page.title, revision.text, tools)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    tools, truth, counts, total = language.load(), labels("planted"), Counter(), 0
    for article in (found for name in FILES for found in articles(name, options.half, tools)):
        claims = list(planted(article, tools))
        total += len(claims)
        index = Index({number: claim.cues for number, claim in enumerate(claims)})
        for match in dict.fromkeys(matching.find(article, index, claims.__getitem__, tools.parse)):
            if (claim := claims[match.entry]).sentence != match.text:
                texts = f"{claim.wrong} {claim.sentence}", match.text
                key = tuple(hashlib.sha256(text.encode()).hexdigest()[:8] for text in texts)
                counts[truth.get(key)] += 1
                if options.show:
                    print(*key, truth.get(key), claim.wrong, "|", *claim.mistake)
                    print(f"    {claim.sentence}\n    {match.text}")
    print(
        f"With {total} entries: {counts[True]} flagged sentences state the mistake, {counts[False]} do not, "
        f"{counts[None]} are unlabelled."
    )


if __name__ == "__main__":
    main()
