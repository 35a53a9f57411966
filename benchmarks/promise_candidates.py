"""Prints the sentences to read for the recall of `expired`. No rule or word list of that kind chooses them.

python benchmarks/promise_candidates.py en-mixed 400

Of the first held-out articles of a fixed shuffle, it takes each sentence in which spaCy finds a verb in the
present or the future, and a year from 2001 on that no past verb separates from it.
Those that look forward to a stated past date go into labels/recall-expired.csv.
"""

import sys
from hashlib import sha1

from audit import name_of
from common import database, is_held_out
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import timelines
from factwatch.tasks.corrections import language
from factwatch.tasks.detect.library import StoredLibrary
from factwatch_models.records import year_of
from factwatch_models.wikitext.words import years_in


def tense(token):
    """The perfect counts as past, unless it is passive: "has been scheduled"."""
    if token.tag_ == "MD":
        return "open" if token.lower_ in ("will", "shall", "'ll", "wo", "should") else "past"
    if token.tag_ in ("VBZ", "VBP"):
        is_perfect = token.lemma_ == "have" and token.dep_ == "aux"
        return (
            "past"
            if is_perfect and not any(other.lower_ == "been" for other in token.head.children)
            else "open"
        )
    return "past" if token.tag_ == "VBD" else ""


def is_candidate(parsed, years):
    last = next(filter(None, map(tense, parsed)), "")  # an opening date goes with the first verb
    for token in parsed:
        last = tense(token) or last
        if last == "open" and any(year in years for year in years_in(token.text)):
            return True
    return False


def candidates(data, count):
    parse = language.load().parse
    with open_database(database(data)) as db:
        library = StoredLibrary(db, end := meta.end_of_data(db))
        years, titles = range(2001, year_of(end) + 1), filter(is_held_out, timelines.titles(db))
        for title in sorted(set(titles), key=lambda title: sha1(f"recall {title}".encode()).digest())[:count]:
            texts = [sentence.text for sentence in library.article(title).sentences()]
            texts = [text for text in texts if any(year in years for year in years_in(text))]
            yield from ((title, parsed.text) for parsed in parse(texts) if is_candidate(parsed, years))


if __name__ == "__main__":
    for title, text in candidates(sys.argv[1], int(sys.argv[2])):
        print(title, name_of(text), text, sep="\t")
