"""How sure we are that a swap corrected a fact: each piece of evidence adds to the log-odds."""

import math
import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Prefix

from ..document import Sentence
from ..records import DAY
from .candidates import Candidate, field_number, field_words, is_far, read_summary
from .disputes import is_explained
from .english.places import is_place
from .english.related import STEM, forms_of
from .english.topic import Topic
from .english.triples import Reading
from .english.wordnet import PLACE, WordNet
from .filters import differing
from .mentions import as_date, mentions, shown, spell_dates, telling_words, vote
from .updates import is_bound, is_measure, names_event
from .words import READER, content, holds, words

LISTED = 0.75  # the confidence from which an entry is listed by default
SETTLED = 2 * DAY  # by when most vandalism has been reverted
STOOD = 30 * DAY
_BRIEF = 10  # words; a longer summary that does not name the value may call something else a fix
_BUSY = 4  # sentences with a swap that passed the filters, in an edit that is more likely a rewrite

# Set by judgement, and adjusted on the tuning half of the benchmark's labels.
WEIGHTS = {
    "a date": 1.3,
    "a measure": 0.9,
    "a count": 0.6,
    "a rough figure": -1.6,
    "a name": 0.0,
    "a common noun": -1.8,
    "names of one kind": 1.0,
    "one of a list": -1.2,
    "what someone does now": -1.8,
    "variants of one name": -0.8,
    "perhaps a first name and a surname": -0.8,
    "a field that can change": -1.0,
    "a far date in a numbered field": -1.5,  # which more likely tells of another term or club
    "a date among words": -0.8,  # such as a caption, which changes with its picture
    "outside a sentence": -1.0,
    "one of many swaps": -1.2,
    "the summary calls it a fix": 1.2,
    "the summary names the value": 0.7,
    "the summary is about style": -2.2,
    "the summary is about something else": -0.6,
    "anonymous and unexplained": -0.5,
    "right after an unexplained anonymous edit": -0.8,
    "a source was added": 1.0,
    "a source holds the new value": 0.8,
    "a source holds the old value": -1.5,
    "the infobox and the prose agree": 1.0,
    "the infobox and the prose disagree": -1.0,
    "another wiki has the new value": 0.8,
    "another wiki has the old value": -0.5,  # it may have copied the mistake
    "the same fix on another page": 0.8,
    "still in the article": 0.3,
    "unexplained, and no longer in the article": -0.8,  # so there is no telling how long it stood
    "no longer in the infobox": -2.0,
    "the old value stood for hours": -0.8,
    "less than two days old": -0.8,
    "stood for a month": 0.5,
}

_ANONYMOUS = re.compile(r"[\d.]+(?:\.xxx)?|[0-9A-Fa-f]*:[0-9A-Fa-f:]+|~\d.*")
_NAME_BEFORE = re.compile(r"\w [A-Z]\w+ of $")
_KINDS = {"GPE": "place", "LOC": "place", "NORP": "people", "LANGUAGE": "people", "FAC": "ORG"}


def confidence(evidence: Iterable[str], hits: float = 0.0) -> float:
    """The probability that the evidence gives. `hits` is the log-odds that the hit counts add."""
    return 1 / (1 + math.exp(-hits - sum(WEIGHTS[name] for name in evidence)))


def of_age(age: int) -> tuple[list[str], int | None]:
    """The evidence from how long the new value has stood, and the age at which that next changes."""
    if age < SETTLED:
        return ["less than two days old"], SETTLED
    return ([], STOOD) if age < STOOD else (["stood for a month"], None)


def _alike(candidate: Candidate, reading: Reading, wordnet: WordNet) -> bool:
    if candidate.field:
        return "," not in candidate.wrong
    kinds = {_KINDS.get(kind, kind) for kind in reading.types}
    if (len(kinds) == 1 and "" not in kinds) or all(is_place(name, wordnet) for name in candidate.values):
        return True
    was, now = ({sense.category for sense in wordnet.named(name)} for name in candidate.values)
    return not was.isdisjoint(now)


def _variants(candidate: Candidate, reading: Reading, wordnet: WordNet) -> bool:
    """Names that differ in an ordinary word, as "City College" and "City School" do, or in an ending."""
    (wrong, right), (old, new) = candidate.values, differing(candidate)
    are_places = is_place(wrong, wordnet) and is_place(right, wordnet)
    if are_places and " " in wrong:
        return False
    stem = max(4, min(len(old[0]), len(new[0])) - 2)
    if len(old) == len(new) == 1 and Prefix.similarity(old[0], new[0]) >= stem:
        return not (are_places and wordnet.category(wrong) == wordnet.category(right) == PLACE)
    is_part = len(old) < len(content(wrong)) or _NAME_BEFORE.search(candidate.before)
    same_surname = words(wrong)[-1:] == words(right)[-1:]
    is_renamed = same_surname and (candidate.field or set(reading.types) == {"PERSON"})
    if is_part and (is_renamed or set(reading.types) == {"NORP"}):
        return True  # a nickname, or a wider word for a faith
    if not is_part or all(wordnet.named(name) and " " in name for name in (wrong, right)):
        return False
    return any(all(wordnet.senses(word) and not wordnet.named(word) for word in side) for side in (old, new))


def _is_common(candidate: Candidate, wordnet: WordNet) -> bool:
    """An infobox gives a capital to any word, such as "Incumbent" or "Unknown"."""
    for value, link in zip(candidate.values, (candidate.swap.old_link, candidate.swap.new_link), strict=True):
        is_word = candidate.field and not link and wordnet.senses(value) and not wordnet.named(value)
        if value[0].islower() or is_word:
            return True
    return False


def of_values(candidate: Candidate, reading: Reading, topic: Topic) -> Iterator[str]:
    """The evidence from the two values, and from the claim that they stand in."""
    if not candidate.is_name:
        figure = "a measure" if is_measure(candidate, topic.wordnet) else "a count"
        yield "a date" if candidate.is_time else figure
        if is_bound(candidate):
            yield "a rough figure"
        if field_number(candidate.field) and is_far(*map(as_date, candidate.values)):
            yield "a far date in a numbered field"
    elif _is_common(candidate, topic.wordnet):
        yield "a common noun"
    else:
        yield "a name"
        if _variants(candidate, reading, topic.wordnet):
            yield "variants of one name"
        elif _alike(candidate, reading, topic.wordnet):
            yield "names of one kind"
        if topic.is_person and reading.tense == "present" and reading.verb != "be" and not reading.nested:
            yield "what someone does now"
        if reading.types == ("PERSON", "PERSON") and " " not in candidate.wrong + candidate.right:
            yield "perhaps a first name and a surname"
        if reading.listed:
            yield "one of a list"
    if candidate.field and not names_event(candidate.field, topic.wordnet):
        yield "a field that can change"
        if content(reading.frame.object) and candidate.is_time:
            yield "a date among words"
    if not reading.verb:
        yield "outside a sentence"


def of_edit(candidate: Candidate, kept_sentences: int) -> Iterator[str]:
    """The evidence from the edit's summary and author, and from how many sentences it corrected."""
    edit, summary = candidate.edit, candidate.summary
    named = any(holds(summary.text, value) for value in (candidate.swap.old, candidate.swap.new))
    said, changed = content(summary.text), set(content(candidate.right)) ^ set(content(candidate.wrong))
    named = named or not changed.isdisjoint(said)
    is_brief = len(said) <= _BRIEF
    # A mistyped number is a wrong number, but a mistyped name is not another name.
    respells = summary.respells and candidate.is_name
    if (summary.restyles and not (candidate.is_time and summary.fixes)) or respells:
        yield "the summary is about style"
    elif ((summary.fixes or summary.respells) and (named or is_brief)) or (summary.contrasts and named):
        yield "the summary calls it a fix"
    elif len(said) > 2 and not named:
        yield "the summary is about something else"
    if named:
        yield "the summary names the value"
    if kept_sentences >= _BUSY:
        yield "one of many swaps"
    if not summary.text and not candidate.swap.sources:
        if _ANONYMOUS.fullmatch(edit.user):
            yield "anonymous and unexplained"
        is_soon = candidate.timestamp - edit.parent_timestamp < DAY
        suspect = _ANONYMOUS.fullmatch(edit.parent_user) and not read_summary(edit.parent_comment).text
        if suspect and edit.parent_user != edit.user and is_soon:
            yield "right after an unexplained anonymous edit"


def _confirms(candidate: Candidate, value: str, text: str, context: str, wordnet: WordNet) -> bool:
    """Whether the text has the whole value. A year or a name must be given for the same thing, too."""
    other = candidate.right if value == candidate.wrong else candidate.wrong
    found = [text[start:end] for start, end in mentions(text, value, other)]
    if date := candidate.is_time and as_date(value):
        found = [mention for mention in found if set(content(value)) <= set(content(mention))]
    is_rare = date.day if date else candidate.is_count and len(value) > 3
    if not found or is_rare:
        return bool(found)
    field, corrected = candidate.field, candidate.swap.new_sentence
    label, sentence = (field_words(field), context) if field else (context, corrected)
    return not forms_of(label, wordnet).isdisjoint(word[:STEM] for word in content(sentence))


def _across(candidate: Candidate, topic: Topic) -> int:
    """1 if, of the infobox and the prose, the other has only the new value; -1 if only the old; else 0."""
    wrong, right = candidate.values
    cues = telling_words(wrong, right) | telling_words(right, wrong)
    if candidate.field:
        texts = [(sentence.text, sentence.text) for sentence in topic.sentences_with(*cues)]
    else:
        fields = (field for field in topic.article.fields if cues & READER.normal.vocabulary(field.raw))
        texts = [(shown(field.value), field_words(field.name)) for field in fields]
    new = any(_confirms(candidate, right, text, context, topic.wordnet) for text, context in texts)
    old = any(_confirms(candidate, wrong, text, context, topic.wordnet) for text, context in texts)
    return new - old


def of_article(candidate: Candidate, topic: Topic, place: Sentence | None) -> Iterator[str]:
    """The evidence from the article today. `place` is the corrected sentence, if it is still there."""
    sources = candidate.swap.sources
    if sources:
        yield "a source was added"
    if place:
        sources += " ".join(place.references)
    # A short number is in many a text by chance.
    telling = len(candidate.right) > 2
    if telling and (side := vote(spell_dates(sources), candidate.wrong, candidate.right)):
        yield "a source holds the new value" if side > 0 else "a source holds the old value"
    if telling and (side := _across(candidate, topic)):
        yield "the infobox and the prose agree" if side > 0 else "the infobox and the prose disagree"
    if place or topic.fields_stating(candidate):
        yield "still in the article"
    elif candidate.field and topic.article.boxes:
        yield "no longer in the infobox"
    elif topic.article.wikitext and not is_explained(candidate):
        yield "unexplained, and no longer in the article"
    if candidate.field and candidate.timestamp - candidate.entered < DAY // 2:
        yield "the old value stood for hours"
