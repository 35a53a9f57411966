"""What one article says of the known mistakes: which it repeats, and which side of each it takes."""

from collections import defaultdict
from collections.abc import Callable, Set
from typing import NamedTuple

from . import hits, matching
from .claims import Claim
from .english.topic import Topic
from .hits import Hits, Passage
from .index import Index
from .judging import Parser
from .matching import Match
from .words import names


class KnownMistake(NamedTuple):
    page: str  # the title of the article where it was corrected
    claim: Claim
    is_listed: bool = True


class Occurrences(NamedTuple):
    repeats: list[Match]
    hits: dict[int, Hits]  # by entry, of those that have any


def may_mention(topic: Topic, index: Index) -> bool:
    return bool(index.of_topic(topic.name)) or any(matching.candidate_sentences(topic, index))


def look(topic: Topic, index: Index, known: Callable[[int], KnownMistake], parse: Parser) -> Occurrences:
    def claim_of(entry: int) -> Claim:
        return known(entry).claim

    def is_namesake(entry: int) -> bool:
        """ "Emma (film)" and "Emma (novel)" both call their subject Emma."""
        page = known(entry).page
        return page != topic.article.title and page.partition(" (")[0] == topic.name

    def admits(entry: int, present: Set[str]) -> bool:
        """An article gives a person's full name before it makes do with the surname."""
        claim = claim_of(entry)
        is_stranger = claim.person and not set(names(claim.frame.subject)[:1]) <= present
        return not is_namesake(entry) and not (is_stranger and known(entry).page != topic.article.title)

    spoken = list(matching.candidate_sentences(topic, index, admits))
    passages = defaultdict(list)
    for sentence, entry in spoken:
        passages[entry].append(Passage(topic.article.title, sentence.text))
    counts = {
        entry: hits.count(claim_of(entry), known(entry).page, found, topic.wordnet)
        for entry, found in passages.items()
    }
    # Only a listed mistake is worth the parser's time.
    in_fields = matching.in_fields(topic, index, claim_of)
    listed = [(sentence, entry) for sentence, entry in spoken if known(entry).is_listed]
    return Occurrences(
        repeats=[
            *(match for match in in_fields if known(match.entry).is_listed and not is_namesake(match.entry)),
            *matching.in_sentences(topic, listed, claim_of, parse),
        ],
        hits={entry: count for entry, count in counts.items() if any(count)},
    )
