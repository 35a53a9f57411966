"""Why the bot must not repeat a corrected sentence, though nobody in it is alive."""

from ..candidates import Candidate
from ..words import content, word_pattern, words
from .topic import Topic

_DISPUTED = word_pattern(r"\b<disputed>\b")


def is_partisan(candidate: Candidate) -> bool:
    """Whether it swaps the name of a party to a territorial dispute, on which the bot takes no side."""
    return candidate.is_name and any(map(_DISPUTED.search, candidate.values))


def has_lost_words(candidate: Candidate, topic: Topic) -> bool:
    """Whether the article no longer has one of its words.

    No list has every insult, and the editor may have overlooked one. Once it is removed, it is not quoted.
    """
    own = set() if candidate.field else set(filter(str.isalpha, content(candidate.swap.new_sentence)))
    return bool(own and own.difference(words(topic.article.prose)))
