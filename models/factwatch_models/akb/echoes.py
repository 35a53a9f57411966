"""What one article says of the known mistakes: which it repeats, and which side of each it takes."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from . import hits, matching
from .articles import Article
from .claims import Claim
from .hits import Hits, Passage
from .index import Index
from .judging import Parser
from .matching import Match
from .words import fold, possible_words, words


class Known(NamedTuple):
    page: str  # the title of the article where it was corrected
    claim: Claim


class Echoes(NamedTuple):
    repeats: list[Match]
    hits: dict[int, Hits]  # by entry, of those that have any


def may_speak(article: Article, index: Index) -> bool:
    """A quick look at the wikitext, which spares most articles the reading of their sentences."""
    title, present = set(words(article.name)), possible_words(article.wikitext)
    if not (entries := index.find(present | title, present)):
        return False
    if index.find(title, present):
        return True
    names = {
        name for entry in entries for name in (*index.cues[entry].subject, *index.cues[entry].topic)
    } - title
    paragraphs = (line for line in article.wikitext.split("\n") if any(name in fold(line) for name in names))
    return any(index.find(near | title, near) for near in map(possible_words, paragraphs))


def look(article: Article, index: Index, known: Callable[[int], Known], parse: Parser) -> Echoes:
    if not index or not may_speak(article, index):
        return Echoes([], {})
    spoken = list(matching.spoken_of(article, index))

    def is_namesake(entry: int) -> bool:
        """ "Emma (film)" and "Emma (novel)" both call their subject Emma."""
        page = known(entry).page
        return page != article.title and page.partition(" (")[0] == article.name

    passages = defaultdict(list)
    for position, entry in spoken:
        if not is_namesake(entry):
            passages[entry].append(Passage(article.title, article.sentences[position]))
    counts = {
        entry: hits.count(known(entry).claim, known(entry).page, found, article.wordnet)
        for entry, found in passages.items()
    }
    matches = matching.find(article, index, lambda entry: known(entry).claim, parse, spoken)
    return Echoes(
        repeats=[match for match in matches if not is_namesake(match.entry)],
        hits={entry: count for entry, count in counts.items() if any(count)},
    )
