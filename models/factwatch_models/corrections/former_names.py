"""A name that a person once had was no mistake, and to log it can harm them."""

from .candidates import Candidate
from .english import subjects
from .english.places import is_place
from .english.topic import Topic, is_personal_name
from .english.triples import Reading
from .filters import differing
from .words import content, word_pattern

_RENAMES = word_pattern(r"\b<summary_renames>\b")
_OF_A_NAME = word_pattern(r"(?i)\b<summary_on_name>\b")
_NAMING = word_pattern(r"\b<naming>\W+(?:[A-Z]\S* )*$")


def may_be_one(candidate: Candidate, reading: Reading, topic: Topic) -> bool:
    """Whether both values may name one person.

    Nothing in a new name shows whose it is. So people count as two only if their names share no word, and
    both are famous or the edit's summary says that the wrong one was meant.
    """
    wordnet, values, summary = topic.wordnet, candidate.values, candidate.summary
    if _RENAMES.search(summary.text.lower()) or _NAMING.search(candidate.before):
        return True
    if topic.is_person and any(subjects.is_topic(name, topic) for name in values):
        return True
    if all(is_place(name, wordnet) for name in values):
        return False
    personal, parsed = [is_personal_name(name, wordnet) for name in values], reading.types.count("PERSON")
    # A parser takes many an unusual name for a firm's, and a dictionary many a surname for a thing.
    are_words = all(wordnet.senses(word) for side in differing(candidate) for word in side)
    are_full_names = all(personal) and not are_words and all(" " in name for name in values)
    if not (are_full_names or parsed == len(values) or (parsed and any(personal))):
        return False
    if all(" " in name and wordnet.named(name) for name in values):
        return False
    if _OF_A_NAME.search(summary.text):
        return True  # "wrong name" is said of a former one too
    shares_word = not set(content(candidate.wrong)).isdisjoint(content(candidate.right))
    return shares_word or not (summary.contrasts or summary.denies)
