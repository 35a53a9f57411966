"""What one article says of the known mistakes: which it repeats, and which side of each it takes."""

from collections import defaultdict
from collections.abc import Callable, Set
from typing import NamedTuple

from . import hits, matching
from .articles import Article
from .claims import Claim
from .hits import Hits, Passage
from .index import Index
from .judging import Parser
from .matching import Match
from .words import names


class KnownMistake(NamedTuple):
    page: str  # the title of the article where it was corrected
    claim: Claim
    is_listed: bool = True


class Echoes(NamedTuple):
    repeats: list[Match]
    hits: dict[int, Hits]  # by entry, of those that have any


def may_speak(article: Article, index: Index) -> bool:
    return bool(index.of_topic(article.name)) or any(matching.spoken_of(article, index))


def look(article: Article, index: Index, known: Callable[[int], KnownMistake], parse: Parser) -> Echoes:
    def claim_of(entry: int) -> Claim:
        return known(entry).claim

    def is_namesake(entry: int) -> bool:
        """ "Emma (film)" and "Emma (novel)" both call their subject Emma."""
        page = known(entry).page
        return page != article.title and page.partition(" (")[0] == article.name

    def admits(entry: int, present: Set[str]) -> bool:
        """An article gives a person's full name before it makes do with the surname."""
        claim = claim_of(entry)
        is_stranger = claim.person and not set(names(claim.frame.subject)[:1]) <= present
        return not is_namesake(entry) and not (is_stranger and known(entry).page != article.title)

    spoken = list(matching.spoken_of(article, index, admits))
    passages = defaultdict(list)
    for sentence, entry in spoken:
        passages[entry].append(Passage(article.title, sentence.text))
    counts = {
        entry: hits.count(claim_of(entry), known(entry).page, found, article.wordnet)
        for entry, found in passages.items()
    }
    # Only a listed mistake is worth the parser's time.
    in_fields = matching.in_fields(article, index, claim_of)
    listed = [(sentence, entry) for sentence, entry in spoken if known(entry).is_listed]
    return Echoes(
        repeats=[
            *(match for match in in_fields if known(match.entry).is_listed and not is_namesake(match.entry)),
            *matching.in_sentences(article, listed, claim_of, parse),
        ],
        hits={entry: count for entry, count in counts.items() if any(count)},
    )
