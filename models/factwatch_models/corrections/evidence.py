"""How sure we are that a swap corrected a fact: each piece of evidence adds to the log-odds."""

import math
import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Prefix

from ..document import Sentence
from ..records import DAY
from . import elsewhere
from .candidates import Candidate, field_number, field_words, is_anonymous, is_far
from .disputes import is_explained
from .elsewhere import Elsewhere
from .english.places import is_place
from .english.related import STEM, forms_of
from .english.topic import Topic
from .english.triples import Reading
from .english.wordnet import PLACE, WordNet
from .filters import differing
from .mentions import as_date, mentions, shown, spell_dates, states, telling_words, vote
from .summaries import read_summary
from .updates import is_bound, is_measure, names_event
from .words import ENGLISH, content, holds, words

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

_NAME_BEFORE = re.compile(r"\w [A-Z]\w+ of $")
_KINDS = {"GPE": "place", "LOC": "place", "NORP": "people", "LANGUAGE": "people", "FAC": "ORG"}


def confidence(evidence: Iterable[str], hits: float = 0.0) -> float:
    """`hits` is the log-odds that the hit counts add."""
    return 1 / (1 + math.exp(-hits - sum(WEIGHTS[name] for name in evidence)))


def of_age(age: int) -> tuple[list[str], int | None]:
    """The evidence from how long the new value has stood, and the age at which that next changes."""
    if age < SETTLED:
        return ["less than two days old"], SETTLED
    return ([], STOOD) if age < STOOD else (["stood for a month"], None)


def _alike(one: Candidate, reading: Reading, topic: Topic) -> bool:
    if one.field:
        return "," not in one.wrong
    kinds = {_KINDS.get(kind, kind) for kind in reading.types}
    if len(kinds) == 1 and "" not in kinds:
        return True
    wordnet = topic.wordnet
    if is_place(one.wrong, wordnet) and is_place(one.right, wordnet):
        return True
    was, now = ({sense.category for sense in wordnet.named(name)} for name in (one.wrong, one.right))
    return not was.isdisjoint(now)


def _variants(one: Candidate, reading: Reading, topic: Topic) -> bool:
    """Names that differ in an ordinary word, as "City College" and "City School" do, or in an ending."""
    wordnet, (old, new) = topic.wordnet, differing(one)
    if all(is_place(name, wordnet) for name in (one.wrong, one.right)) and " " in one.wrong:
        return False
    if len(old) == len(new) == 1 and Prefix.similarity(old[0], new[0]) >= max(
        4, min(len(old[0]), len(new[0])) - 2
    ):
        return not all(
            is_place(name, wordnet) and wordnet.category(name) == PLACE for name in (one.wrong, one.right)
        )
    is_part = len(old) < len(content(one.wrong)) or _NAME_BEFORE.search(one.before)
    is_renamed = (one.field or set(reading.types) == {"PERSON"}) and words(one.wrong)[-1:] == words(
        one.right
    )[-1:]
    if is_part and (is_renamed or set(reading.types) == {"NORP"}):
        return True  # a nickname, or a wider word for a faith
    if not is_part or all(wordnet.named(name) and " " in name for name in (one.wrong, one.right)):
        return False
    return any(all(wordnet.senses(word) and not wordnet.named(word) for word in side) for side in (old, new))


def _is_common(one: Candidate, wordnet: WordNet) -> bool:
    """An infobox gives a capital to any word, such as "Incumbent" or "Unknown"."""
    for value, link in (one.wrong, one.swap.old_link), (one.right, one.swap.new_link):
        is_word = one.field and not link and wordnet.senses(value) and not wordnet.named(value)
        if value[0].islower() or is_word:
            return True
    return False


def _of_values(one: Candidate, reading: Reading, topic: Topic) -> Iterator[str]:
    if one.swap.kind == "number":
        yield "a date" if one.is_time else "a measure" if is_measure(one, topic.wordnet) else "a count"
        if is_bound(one):
            yield "a rough figure"
        if field_number(one.field) and is_far(as_date(one.wrong), as_date(one.right)):
            yield "a far date in a numbered field"
    elif _is_common(one, topic.wordnet):
        yield "a common noun"
    else:
        yield "a name"
        if _variants(one, reading, topic):
            yield "variants of one name"
        elif _alike(one, reading, topic):
            yield "names of one kind"
        if topic.is_person and reading.tense == "present" and reading.verb != "be" and not reading.nested:
            yield "what someone does now"
        if reading.types == ("PERSON", "PERSON") and " " not in one.wrong + one.right:
            yield "perhaps a first name and a surname"
        if reading.listed:
            yield "one of a list"
    if one.field and not names_event(one.field, topic.wordnet):
        yield "a field that can change"
        if content(reading.frame.object) and one.is_time:
            yield "a date among words"
    if not reading.verb:
        yield "outside a sentence"


def _of_edit(one: Candidate, kept_sentences: int) -> Iterator[str]:
    edit, summary = one.edit, read_summary(one.edit.comment)
    named = any(holds(summary.text, value) for value in (one.swap.old, one.swap.new))
    named = named or not set(content(summary.text)).isdisjoint(
        set(content(one.right)) ^ set(content(one.wrong))
    )
    is_brief = len(content(summary.text)) <= _BRIEF
    # A mistyped number is a wrong number, but a mistyped name is not another name.
    respells = summary.respells and one.swap.kind != "number"
    if (summary.restyles and not (one.is_time and summary.fixes)) or respells:
        yield "the summary is about style"
    elif ((summary.fixes or summary.respells) and (named or is_brief)) or (summary.contrasts and named):
        yield "the summary calls it a fix"
    elif len(content(summary.text)) > 2 and not named:
        yield "the summary is about something else"
    if named:
        yield "the summary names the value"
    if kept_sentences >= _BUSY:
        yield "one of many swaps"
    if not summary.text and not one.swap.sources:
        if is_anonymous(edit.user):
            yield "anonymous and unexplained"
        suspect = is_anonymous(edit.parent_user) and not read_summary(edit.parent_comment).text
        if suspect and edit.parent_user != edit.user and one.swap.timestamp - edit.parent_timestamp < DAY:
            yield "right after an unexplained anonymous edit"


def _bears_out(one: Candidate, text: str, value: str, other: str, context: str, wordnet: WordNet) -> bool:
    """Whether the text has the whole value. A year or a name must be given for the same thing, too."""
    found = [text[start:end] for start, end in mentions(text, value, other)]
    if not (date := as_date(value) if one.is_time else None):
        is_whole, is_rare = bool(found), one.is_count and len(value) > 3
    else:
        is_whole = any(set(content(value)) <= set(content(mention)) for mention in found)
        is_rare = bool(date.day)
    if not is_whole or is_rare:
        return is_whole
    label, sentence = (field_words(one.field), context) if one.field else (context, one.swap.new_sentence)
    return not forms_of(label, wordnet).isdisjoint(word[:STEM] for word in content(sentence))


def _across(one: Candidate, topic: Topic) -> int:
    """1 if, of the infobox and the prose, the other has only the new value; -1 if only the old; else 0."""
    cues = *telling_words(one.wrong, one.right), *telling_words(one.right, one.wrong)
    if one.field:
        texts = [(sentence.text, sentence.text) for sentence in topic.sentences_with(*cues)]
    else:
        fields = (
            field
            for field in topic.article.fields
            if not ENGLISH.normal.vocabulary(field.raw).isdisjoint(cues)
        )
        texts = [(shown(field.value), field_words(field.name)) for field in fields]
    new, old = (
        any(_bears_out(one, text, value, other, context, topic.wordnet) for text, context in texts)
        for value, other in ((one.right, one.wrong), (one.wrong, one.right))
    )
    return new - old


def _of_article(one: Candidate, topic: Topic, place: Sentence | None) -> Iterator[str]:
    sources = one.swap.sources
    if sources:
        yield "a source was added"
    if place:
        sources += " ".join(place.references)
    # A short number is in many a text by chance.
    telling = len(one.right) > 2
    if telling and (side := vote(spell_dates(sources), one.wrong, one.right)):
        yield "a source holds the new value" if side > 0 else "a source holds the old value"
    stands = place is not None
    if one.field:
        stands = any(
            states(shown(field.value), one.right, one.wrong) for field in topic.fields_like(one.field)
        )
    if telling and (side := _across(one, topic)):
        yield "the infobox and the prose agree" if side > 0 else "the infobox and the prose disagree"
    if stands:
        yield "still in the article"
    elif one.field and topic.article.boxes:
        yield "no longer in the infobox"
    elif topic.article.wikitext and not is_explained(one):
        yield "unexplained, and no longer in the article"
    if one.field and one.swap.timestamp - one.entered < DAY // 2:
        yield "the old value stood for hours"


def gather(
    one: Candidate,
    reading: Reading,
    topic: Topic,
    outside: Elsewhere,
    *,
    place: Sentence | None,
    kept_sentences: int,
) -> tuple[str, ...]:
    """The evidence on one swap. `place` is the corrected sentence as the article has it today."""
    found = [
        *_of_values(one, reading, topic),
        *_of_edit(one, kept_sentences),
        *_of_article(one, topic, place),
    ]
    if side := elsewhere.side(one, outside):
        found.append("another wiki has the new value" if side > 0 else "another wiki has the old value")
    return tuple(found)
