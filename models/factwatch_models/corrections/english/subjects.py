"""Names what "she", "the company" or a bare surname stands for."""

import re
from itertools import islice

from ...document import Sentence
from ...records import Triple
from ..words import content, names, word_list, word_pattern, words
from .phrases import SLOT
from .places import is_place
from .topic import Topic, is_personal_name
from .triples import Reading
from .wordnet import PERSON

_LOOK_BACK = 4  # sentences
_OPENING = word_pattern(r"^<openings>\b[^,]{0,40}(?:, \d{4})?, ")
_LEADING_NAME = word_pattern(r"(?:The )?[A-ZÀ-Þ][\w.&-]*(?: (?:<name_particles> )*[A-ZÀ-Þ][\w.&-]*)*")
_BACK_REFERENCE = word_pattern(r"<subject_pronouns>\b", re.I)
_PRONOUN = word_pattern(r"\b(?:<subject_pronouns>|<possessives>)\b", re.I)
_POSSESSIVE = dict(zip(word_list("possessives"), word_list("subject_pronouns"), strict=True))
_RELATIVE = re.compile(r"(?:his|her|\w+['’]s) (?:\w+ )?\w+", re.I)
_GENDERS = {noun: pronoun for pronoun in ("he", "she") for noun in word_list(f"relatives_{pronoun}")}


def leading_name(sentence: str) -> str:
    """The name that the sentence opens with, after any phrase such as "In 1905,"."""
    name = _LEADING_NAME.match(_OPENING.sub("", sentence))
    return name[0].rstrip(".") if name and content(name[0]) else ""


def is_topic(name: str, topic: Topic) -> bool:
    """Whether it is the subject's name, its surname, or the name with more or fewer middle names."""
    mine, full = content(name), content(topic.name)
    if not mine or not full or mine == full:
        return bool(mine) and mine == full
    has_surname = topic.is_person is not False and " of " not in topic.name
    return has_surname and mine[-1] == full[-1] and (" " not in name or mine[0] == full[0])


def refers_back(sentence: str) -> bool:
    """Whether the sentence has a pronoun such as "she" or "its"."""
    return bool(_PRONOUN.search(sentence))


def _relative(opening: str, topic: Topic) -> str:
    """The noun for another person in "Her mother" or "Ostby's teacher", or ""."""
    phrase = _RELATIVE.match(opening)
    nouns = [word for word in content(phrase[0])[-2:] if word not in words(topic.name)] if phrase else []
    return next((noun for noun in nouns if topic.wordnet.category(noun) == PERSON), "")


def antecedent(topic: Topic, place: Sentence | None, pronoun: str = "it") -> str | None:
    """Who or what the sentences before are about: a name, "" for something else, or None if unknown.

    For "he" and "she", sentences about things are passed over.
    """
    if place is None:
        return None
    if not (earlier := [sentence.text for sentence in islice(topic.article.before(place), _LOOK_BACK)]):
        return topic.name
    for sentence in earlier:
        rest = _OPENING.sub("", sentence)
        first = words(rest)[:2]
        if _BACK_REFERENCE.match(rest) or (first[:1] == ("the",) and first[-1] in topic.nouns):
            continue
        if relative := _relative(rest, topic):
            if pronoun == "it" or _GENDERS.get(relative, pronoun) == pronoun:
                return ""
        elif (name := leading_name(sentence)) and is_topic(name, topic):
            return topic.name
        elif first and first[0] in _POSSESSIVE:
            return topic.name if first[0] != "its" or pronoun == "it" else None
        elif pronoun == "it" or is_personal_name(name, topic.wordnet):
            return name
    return None


def _referent(pronoun: str, reading: Reading, sentence: str, topic: Topic, about: str | None) -> str:
    """Whom the pronoun means, if it can mean nobody else."""
    if pronoun == "it":
        return topic.name if about == topic.name and not topic.is_person else ""
    found = _PRONOUN.search(sentence)
    before = sentence[: found.start() if found else 0]
    if any(person in before and not is_topic(person, topic) for person in reading.people):
        return ""
    if topic.is_person and topic.pronoun in (pronoun, ""):
        return topic.name if about in (None, topic.name) else ""
    if about == topic.name:
        return about if topic.is_person is None else ""
    return _full_name(about, topic) if about else ""


def _full_name(surname: str, topic: Topic) -> str:
    """A bare surname stands for whoever the text introduces with it, if that is one person."""
    firsts = set(re.findall(rf"\b([A-Z][a-z]+) {re.escape(surname)}\b(?! [A-Z])", topic.article.prose))
    wordnet = topic.wordnet
    named = (first for first in firsts if wordnet.named(first) or not wordnet.senses(first, "nva"))
    given = [first for first in named if content(first) and not is_place(first, wordnet)]
    return f"{given[0]} {surname}" if len(given) == 1 else surname


def _named(phrase: str, topic: Topic, about: str | None) -> str:
    determiner, _, noun = phrase.lower().partition(" ")
    if determiner in ("the", "this") and noun in topic.nouns and not topic.is_person:
        # After "Halden is a rival", the company is Halden.
        rival = about and about != topic.name and rf"{re.escape(about)} (is|was) an? "
        return phrase if rival and re.search(rival, topic.article.prose) else topic.name
    if not names(phrase):
        return phrase
    if is_topic(phrase, topic):
        return topic.name
    return _full_name(phrase, topic) if phrase.isalpha() and not is_place(phrase, topic.wordnet) else phrase


def resolve(
    reading: Reading, sentence: str, topic: Topic, place: Sentence | None, *, guess: bool = False
) -> Triple:
    """The reading's frame with its subject named, where that is safe.

    `place` is the sentence as the article has it. With `guess`, a pronoun may stand for anyone before it,
    which is safe only where the name is then compared with an expected one.
    """
    subject = reading.frame.subject
    first, _, rest = subject.partition(" ")
    first = first.lower()
    pronoun = _POSSESSIVE.get(first) if rest else first if first in _POSSESSIVE.values() else None
    about = antecedent(topic, place, pronoun or "it")
    if pronoun:
        name = _referent(pronoun, reading, sentence, topic, about) or (about if guess else "")
        subject = (f"{name}'s {rest}" if rest else name) if name else subject
    elif topic.name and (owned := re.fullmatch(r"(.+?)(['’]s .*)?", subject)) and SLOT not in owned[1]:
        subject = _named(owned[1], topic, about) + (owned[2] or "")
    return reading.frame._replace(subject=subject)
