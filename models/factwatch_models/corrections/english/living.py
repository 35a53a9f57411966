"""Whether a correction may be about someone alive.

It fails closed: every name, pronoun and word for a person counts as someone living, until it is shown
to be a place, a thing or someone dead. It asks no parser, which overlooks names. No list has every word
for a person, so an unknown noun counts as one too, and harm is held back even where nobody is seen.
"""

import re
from collections.abc import Iterable

from ...document import life_dates
from ...document.subject import LIFESPAN
from ...records import year_of
from ...wikitext.words import Token, fold
from ..mentions import years
from ..words import FUNCTION_WORDS, READER, content, tokens, word_list, word_pattern, word_set
from .places import is_place
from .topic import Topic, is_personal_name
from .unnamed import may_tell_of_unnamed
from .wordnet import ARTIFACT, NATURAL_OBJECT, PERSON, PLACE, WordNet

_PRONOUNS = {word: pronoun for pronoun in ("he", "she") for word in word_list(f"forms_of_{pronoun}")}
_SIGNS = word_set("ordinal_endings") | word_set("era_signs")
_OF_A_PLACE = word_pattern(r"(?:\b<before_place>|\b<place_fields>:) $", re.I)
_GOES_ON = word_pattern(r"[,\s]+<after_opening>\b")
_BEFORE_ADJECTIVE = word_pattern(r" <before_adjective> \Z")
_ROLE = word_pattern(r"\b<roles>\b", re.I)
_HARM = word_pattern(r"\b<harms>\b", re.I)
# The date must be that of the harm, unlike in "Built in 1850, the mill was robbed".
_DATED_HARM = word_pattern(r"(?:^|\b<harms> )<before_date> (?:\w+,? ){0,2}\d{3,4}\b(?! [a-z]+s\b)", re.I)
_LIVED = re.compile(r"\((?:[^()]*\d-\d+|died[^()]*|[^()]*BC)\)")  # in a WordNet gloss


def _spelled(text: str) -> list[Token]:
    """The words as they are written, without numbers in digits."""
    found = (Token(text[start:end], start, end) for _, start, end in tokens(text))
    return [token for token in found if token.word[0].isalpha()]


def _is_plain(word: str, wordnet: WordNet) -> bool:
    """Whether a word without a capital is an ordinary one, and none for a person."""
    if word in FUNCTION_WORDS or word in _SIGNS or word in word_set("seldom_people"):
        return True
    senses = wordnet.senses(word, "nva", 1)
    is_participle = word.endswith(("ed", "orn")) and bool(wordnet.senses(word, "v", 1))
    # WordNet also lists famous names, which it spells with a capital.
    is_common = word.endswith("ly") or any(lemma.islower() for sense in senses for lemma in sense.lemmas[:1])
    return is_participle or (
        is_common and wordnet.category(word) != PERSON and not wordnet.may_be_person(word)
    )


def _is_structure(name: str, wordnet: WordNet) -> bool:
    """As "Elmby Bridge" is. A third word may complete the name of whom it honours."""
    parts = name.split()
    return len(parts) == 2 and wordnet.category(parts[1]) in (ARTIFACT, NATURAL_OBJECT, PLACE)


def _names(text: str) -> list[tuple[int, int]]:
    """The runs of words that are not in lower case, without a leading "The" or "In"."""
    runs: list[tuple[int, int]] = []
    for written, start, end in _spelled(text):
        word = fold(written)
        is_opening = not start and word in FUNCTION_WORDS and _GOES_ON.match(text, end)
        if written.islower() or is_opening or word in _SIGNS:
            continue
        if runs and text[runs[-1][1] : start] in (" ", "-", "'", "’", ". "):
            runs[-1] = runs[-1][0], end
        elif word not in FUNCTION_WORDS or word in ("will", "may") or start:
            runs.append((start, end))
    return runs


def _is_nobody(text: str, start: int, end: int, wordnet: WordNet) -> bool:
    """Whether the name at these characters is a date, a place, a people or someone known to be dead."""
    name, before, after = text[start:end], text[:start], text[end:]
    senses = wordnet.named(name)
    if READER.month_of(name):
        return bool(re.search(r"\d\w* (?:of )?$", before) or re.match(r"\.?,? \d", after))
    if not start and _GOES_ON.match(after) and not senses and _is_plain(fold(name), wordnet):
        return fold(name).endswith(("ed", "orn", "ly"))  # "Founded in"
    rest = after.lstrip()
    if rest[:1] == "(" and life_dates.after_name(rest, READER.dates_in(rest), READER.lexicon).is_whole_life:
        return True
    if " " in name and senses and all(_LIVED.search(sense.gloss) for sense in senses):
        return True
    if any(sense.id[0] == "a" for sense in senses) and _BEFORE_ADJECTIVE.search(before):
        return is_place(name, wordnet)  # "is Danish"
    # People are called Paris and Georgia too, but nothing happens in them.
    in_place = _OF_A_PLACE.search(re.sub(r"(?:(?:[A-Z]\w* )?[A-Z]\w*, ){1,3}$", "", before))
    return bool(in_place) and (is_place(name, wordnet) or _is_structure(name, wordnet))


def _describes(noun: str, text: str, topic: Topic) -> bool:
    """Whether the noun is for the subject, as in "Ann Lee was a poet"."""
    return bool(topic.is_person and noun in topic.nouns and re.search(rf"\ban? (\w+ )?{noun}", text))


def _is_long_ago(text: str, as_of: int) -> bool:
    """Whether the text has years, and all are more than a lifetime ago."""
    return max(years(text), default=9999) < year_of(as_of) - LIFESPAN


def _tells_of_harm(text: str, as_of: int) -> bool:
    """Whether it tells of crime, accusation, health or sex, at a time when someone alive may have lived."""
    return bool(_HARM.search(text)) and not (_DATED_HARM.search(text) and _is_long_ago(text, as_of))


def _is_historical_group(noun: str, text: str, as_of: int, wordnet: WordNet) -> bool:
    """As in "founded in 1370 by wool traders", but not "by its owners", nor in "the 1370 church"."""
    is_plural = any(lemma != noun for lemma in wordnet.lemmas(noun, "n"))
    is_dated = _is_long_ago(text, as_of) and re.search(r"\b[Ii]n \d{3,4}\b(?! [a-z]+s\b)", text)
    return bool(is_plural and is_dated and re.search(rf"\b(?:by|for) (?!the |its )(?:[a-z]+ )?{noun}", text))


def _has_somebody(text: str, topic: Topic, as_of: int) -> bool:
    """Whether the text may tell of a living person other than the article's subject."""
    wordnet, own = topic.wordnet, content(topic.name)
    for start, end in _names(text):
        name = content(text[start:end])
        is_own = name == own or (topic.is_person and name == own[-1:])
        if not is_own and not _is_nobody(text, start, end, wordnet):
            return True
    cleared = set()
    for word, _, _ in _spelled(text):
        if pronoun := _PRONOUNS.get(word.lower()):
            if not topic.is_person or topic.pronoun != pronoun:
                return True
        elif word.lower() in word_set("other_pronouns"):
            return True
        elif word.islower() and not _is_plain(word, wordnet):
            is_harmless = _describes(word, text, topic) or _is_historical_group(word, text, as_of, wordnet)
            if not is_harmless:
                return True
            cleared.add(word)
    return bool(_ROLE.search(text)) or may_tell_of_unnamed(text, topic, cleared)


def _title_names_somebody(topic: Topic) -> bool:
    """As those of the book "Letters to John Quill" and of "Ken Ward (album)" do."""
    title, wordnet = topic.article.title, topic.wordnet
    has_namesake = title != topic.name and is_personal_name(topic.name, wordnet)
    return has_namesake or not all(
        is_place(title[start:end], wordnet) or _is_nobody(title, start, end, wordnet)
        for start, end in _names(title)[1:]
    )


def _seems_person(topic: Topic) -> bool:
    """Whether its name or its lead suggests a person, whom a firm's infobox or category may hide."""
    wordnet = topic.wordnet
    nouns = [
        noun for noun in topic.defining if not wordnet.lemmas(noun, "a")
    ]  # not "a private, small college"
    if any(wordnet.category(noun) == PERSON for noun in nouns):
        return True
    is_called_thing = not set(nouns).isdisjoint(topic.article.profile.things.nouns)
    return not is_called_thing and is_personal_name(topic.name, wordnet)


def _subject_may_live(topic: Topic, as_of: int) -> bool:
    subject = topic.article.subject
    if topic.is_person:
        return subject.may_be_alive(as_of)
    is_thing = subject.is_known_thing and (subject.is_called_thing or not _seems_person(topic))
    return not is_thing or _title_names_somebody(topic)


def may_be_living(texts: Iterable[str], topic: Topic, as_of: int) -> bool:
    """False only if nobody can be alive whom the article's title or these sentences tell of."""
    return _subject_may_live(topic, as_of) or any(
        _tells_of_harm(text, as_of) or _has_somebody(text, topic, as_of) for text in texts
    )
