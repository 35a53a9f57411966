"""Names what "she", "the company" or a bare surname stands for."""

import re
from itertools import islice

from ...records import Triple
from ..articles import Article, ProseSentence, is_personal_name
from ..words import FUNCTION_WORDS, content, names, vocabulary, words
from .phrases import SLOT
from .places import is_place
from .triples import Reading
from .wordnet import PERSON

_LOOK_BACK = 4  # sentences
_OPENING = re.compile(
    r"(?:(?:In|On|At|By|After|Before|During|From|Since|As|However|Later)\b[^,]{0,40}(?:, \d{4})?, )?"
)
_LEADING_NAME = re.compile(r"(?:The )?[A-ZÀ-Þ][\w.&-]*(?: (?:(?:of|the|de|van|von) )*[A-ZÀ-Þ][\w.&-]*)*")
_BACK_REFERENCE = re.compile(r"(?:s?he|it)\b", re.I)
_PRONOUN = re.compile(r"\b(?:s?he|it|his|her|its)\b", re.I)
_POSSESSIVE = {"his": "he", "her": "she", "its": "it"}
_RELATIVE = re.compile(r"(?:his|her|\w+['’]s) (?:\w+ )?\w+", re.I)
_GENDERS = {
    **dict.fromkeys(vocabulary("father son brother husband uncle grandfather nephew"), "he"),
    **dict.fromkeys(vocabulary("mother daughter sister wife aunt grandmother niece"), "she"),
}


def leading_name(sentence: str) -> str:
    """The name that the sentence opens with, after any phrase such as "In 1905,"."""
    opening = _OPENING.match(sentence)
    name = _LEADING_NAME.match(sentence, opening.end() if opening else 0)
    return name[0].rstrip(".") if name and content(name[0]) else ""


def is_topic(name: str, article: Article) -> bool:
    """Whether it is the subject's name, its surname, or the name with more or fewer middle names."""
    mine, full = content(name), content(article.name)
    if not mine or not full or mine == full:
        return bool(mine) and mine == full
    has_surname = article.is_person is not False and " of " not in article.name
    return has_surname and mine[-1] == full[-1] and (" " not in name or mine[0] == full[0])


def refers_back(sentence: str) -> bool:
    return bool(_PRONOUN.search(sentence))


def _relative(opening: str, article: Article) -> str:
    """The noun for another person in "Her mother" or "Ostby's teacher", or ""."""
    phrase = _RELATIVE.match(opening)
    nouns = [word for word in content(phrase[0])[-2:] if word not in words(article.name)] if phrase else []
    return next((noun for noun in nouns if article.wordnet.category(noun) == PERSON), "")


def antecedent(article: Article, place: ProseSentence | None, pronoun: str = "it") -> str | None:
    """Who or what the sentences before are about: a name, "" for something else, or None if unknown.

    For "he" and "she", sentences about things are passed over.
    """
    if place is None:
        return None
    if not (earlier := [sentence.text for sentence in islice(article.before(place), _LOOK_BACK)]):
        return article.name
    for sentence in earlier:
        opening = _OPENING.match(sentence)
        rest = sentence[opening.end() if opening else 0 :]
        first = words(rest)[:2]
        if _BACK_REFERENCE.match(rest) or (first[:1] == ("the",) and first[-1] in article.nouns):
            continue
        if relative := _relative(rest, article):
            if pronoun == "it" or _GENDERS.get(relative, pronoun) == pronoun:
                return ""
        elif (name := leading_name(sentence)) and is_topic(name, article):
            return article.name
        elif first[:1] in (("his",), ("her",), ("its",)):
            return article.name if first[0] != "its" or pronoun == "it" else None
        elif pronoun == "it" or is_personal_name(name, article.wordnet):
            return name
    return None


def _referent(pronoun: str, reading: Reading, sentence: str, article: Article, about: str | None) -> str:
    """Whom the pronoun means, if it can mean nobody else."""
    if pronoun == "it":
        return article.name if about == article.name and not article.is_person else ""
    found = _PRONOUN.search(sentence)
    others = [one for one in reading.people if one in sentence[: found.start() if found else 0]]
    if any(not is_topic(one, article) for one in others):
        return ""
    if article.is_person and article.pronoun in (pronoun, ""):
        return article.name if about in (None, article.name) else ""
    if about == article.name:
        return about if article.is_person is None else ""
    return _full_name(about, article) if about else ""


def _full_name(surname: str, article: Article) -> str:
    """A bare surname stands for whoever the text introduces with it, if that is one person."""
    firsts = set(re.findall(rf"\b([A-Z][a-z]+) {re.escape(surname)}\b(?! [A-Z])", article.text))
    given = [
        first
        for first in firsts
        if content(first) and (article.wordnet.named(first) or not article.wordnet.senses(first, "nva"))
    ]
    given = [first for first in given if not is_place(first, article.wordnet)]
    return f"{given[0]} {surname}" if len(given) == 1 else surname


def _named(phrase: str, article: Article, about: str | None) -> str:
    determiner, _, noun = phrase.lower().partition(" ")
    if determiner in ("the", "this") and noun in article.nouns and not article.is_person:
        # After "Halden is a rival", the company is Halden.
        rival = (
            about and about != article.name and re.search(rf"{re.escape(about)} (is|was) an? ", article.text)
        )
        return phrase if rival else article.name
    if not names(phrase):
        return phrase
    if is_topic(phrase, article):
        return article.name
    return (
        _full_name(phrase, article) if phrase.isalpha() and not is_place(phrase, article.wordnet) else phrase
    )


def resolve(
    reading: Reading, sentence: str, article: Article, place: ProseSentence | None, *, guess: bool = False
) -> Triple:
    """The reading's frame with its subject named, where that is safe.

    `place` is the sentence as the article has it. With `guess`, a pronoun may stand for anyone before it,
    which is safe only where the name is then compared with an expected one.
    """
    subject = reading.frame.subject
    first, _, rest = subject.partition(" ")
    first = first.lower()
    pronoun = _POSSESSIVE.get(first) if rest else first if first in _POSSESSIVE.values() else None
    about = antecedent(article, place, pronoun or "it")
    if pronoun:
        name = _referent(pronoun, reading, sentence, article, about) or (about if guess else "")
        subject = (f"{name}'s {rest}" if rest else name) if name else subject
    elif article.name and (owned := re.fullmatch(r"(.+?)(['’]s .*)?", subject)) and SLOT not in owned[1]:
        subject = _named(owned[1], article, about) + (owned[2] or "")
    return reading.frame._replace(subject=subject)


def stands_alone(frame: Triple) -> bool:
    """Whether the triple names what it is about."""
    subject = frame.subject
    first = next(iter(words(subject)), "")
    if subject == SLOT:
        return bool(names(f"{frame.predicate} {frame.object}"))
    return bool(names(subject)) and (first not in FUNCTION_WORDS or first == "the")
