"""What all evidence against a sentence has: its section, the words to show, and care for the living."""

import re
from dataclasses import replace

from ...document import Sentence
from ...document.parts import MAX_QUOTE
from ...document.passages import quotations
from ...findings.evidence import Evidence
from ...languages import phrases
from ...wikitext.plain import UNKNOWN
from ...wikitext.values import Kind, Value

PRIVATE = "it may tell of a crime, an illness or a private matter of someone alive"
ABUSIVE = "it has a word that vandals use"
SPOKEN = "it quotes what someone said, which may be an insult"
UNSAYABLE = PRIVATE, ABUSIVE, SPOKEN
_BEFORE = 60  # characters that are shown before the words that matter, of a sentence too long to quote


def _has(key: str, text: str) -> bool:
    """With a capital inside a sentence, a word is part of a name."""
    return bool(phrases("en", "corrections").words(key).search(text[:1].lower() + text[1:]))


def tells_of_harm(text: str) -> bool:
    """Whether it has a word of crime, illness, disgrace or abuse."""
    return bool(_has("harms", text))


def _is_amid_harm(sentence: Sentence) -> bool:
    """A sentence such as "she should be released in July" means what the sentences beside it tell."""
    paragraph = sentence.article.paragraph_at(sentence.span.start)
    place = sum(other.span.start < sentence.span.start for other in paragraph)
    beside = paragraph[max(place - 1, 0) : place + 2]
    return any(tells_of_harm(other.text) for other in beside)


def _may_be_private(sentence: Sentence) -> bool:
    """Of someone alive, all is that is not known to tell of their work."""
    text, subject, words = sentence.text, sentence.article.subject, phrases("en", "time")
    if tells_of_harm(text) or words.words("intimate").search(text):
        return True
    is_of_work = words.pattern(r"\b<public_life>\b", re.I).search(text)
    is_public = is_of_work and not words.words("personal").search(text) and not _is_amid_harm(sentence)
    return not is_public and subject.is_known_person and subject.may_be_alive(sentence.written_at)


def _quotes_speech(text: str) -> bool:
    """A quotation is known to be harmless only if it is capitalised as a title."""
    spoken = phrases("en", "time").pattern(r"(?<![\w'’-])(?!<small_in_titles>\b)[a-z]")
    return any(map(spoken.search, quotations(text)))


def why_unsayable(sentence: Sentence) -> str:
    """Why a public page must not repeat it, though its article does; or ""."""
    text = sentence.text
    if _has("abuse", re.sub(r"\b[A-Z]{3,}\b", lambda shouted: shouted[0].lower(), text)):
        return ABUSIVE
    if _may_be_private(sentence):
        return PRIVATE
    return SPOKEN if _quotes_speech(text) else ""


def shown(sentence: Sentence, start: int = 0) -> Value:
    """Its words; of a long one, from a little before an offset."""
    text = sentence.text.replace(UNKNOWN, "…")
    cut = text.rfind(" ", 0, max(min(start - _BEFORE, len(text) - MAX_QUOTE + _BEFORE // 2), 0))
    return Value(Kind.TEXT, f"…{text[cut:]}" if cut > 0 and len(text) > MAX_QUOTE else text)


def against(sentence: Sentence, start: int, evidence: Evidence) -> Evidence:
    """The evidence, ready for a row. `start` is where the words that matter stand in its plain text."""
    section = sentence.article.text.section_at(sentence.span.start).number
    facts = {**evidence.facts, "section": section}
    return replace(evidence, facts=facts, shows=shown(sentence, start), doubt=why_unsayable(sentence))
