"""How sure we are that a swap corrected a fact: each piece of evidence adds to the log-odds."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Prefix

from ..document import Sentence
from ..records import DAY
from ..wikitext.values.units import measures
from .candidates import Candidate, field_words, is_far, read_summary
from .disputes import is_explained
from .english.phrases import SLOT
from .english.places import is_place
from .english.related import STEM, forms_of
from .english.topic import Topic
from .english.triples import Reading
from .english.wordnet import WordNet
from .filters import differing
from .mentions import as_date, dates, mentions, shown, spell_dates, telling_words, vote
from .updates import grew, is_bound, is_measure, is_passing, is_share
from .words import READER, content, word_list

LISTED = 0.75  # the confidence from which an entry is listed by default
SETTLED = 2 * DAY  # by when most vandalism has been reverted
_BRIEF = 10  # words; a longer summary that does not name the value may call something else a fix
_BUSY = 4  # sentences with a swap that passed the filters, in an edit that is more likely a rewrite

_FOLDER = Path(__file__).parent

_ANONYMOUS = re.compile(r"[\d.]+(?:\.xxx)?|[0-9A-Fa-f]*:[0-9A-Fa-f:]+|~\d.*")
_KINDS = {"GPE": "place", "LOC": "place", "NORP": "people", "LANGUAGE": "people", "FAC": "ORG"}


@cache
def kinds() -> Mapping[str, Mapping[str, Any]]:
    """Each kind of evidence by its name, as evidence.toml describes it."""
    return tomllib.loads((_FOLDER / "evidence.toml").read_text("utf-8"))


@cache
def weights() -> Mapping[str, float]:
    """What each kind adds to the log-odds."""
    return tomllib.loads((_FOLDER / "weights.toml").read_text("utf-8"))


def in_words(evidence: Iterable[str]) -> tuple[str, ...]:
    """The evidence for people. An entry that an earlier release judged has words already."""
    return tuple(kinds()[name]["says"] if name in kinds() else name for name in evidence)


def confidence(evidence: Iterable[str], hits: float = 0.0) -> float:
    """The probability that the evidence gives. `hits` is the log-odds that the hit counts add."""
    return 1 / (1 + math.exp(-hits - sum(weights().get(name, 0) for name in evidence)))


def _of_names(candidate: Candidate, reading: Reading, topic: Topic) -> dict[str, object]:
    wordnet, values, (old, new) = topic.wordnet, candidate.values, differing(candidate)
    types = {_KINDS.get(kind, kind) for kind in reading.types}
    places = [is_place(name, wordnet) for name in values]
    was, now = ({sense.category for sense in wordnet.named(name)} for name in values)
    are_known = all(places) or not was.isdisjoint(now)
    in_place = field_words(candidate.field).endswith(word_list("place_fields"))
    same_stem = Prefix.similarity(old[0], new[0]) >= max(4, min(len(old[0]), len(new[0])) - 2)
    is_plain = any(
        all(wordnet.senses(word) and not wordnet.named(word) for word in side) for side in (old, new)
    )
    return {
        "name": True,
        "common_noun": any(name[0].islower() for name in values),
        "known_names": are_known,
        "like_names": (are_known or not in_place) if candidate.field else len(types) == 1 and "" not in types,
        "variants": not are_known and (same_stem or (is_plain and len(old) < len(content(candidate.wrong)))),
        "lesser_place": not all(places) and (in_place or (any(places) and "place" in types)),
        "who": reading.frame.subject == SLOT and reading.tense == "past",
        "in_list": reading.listed,
        "old_name_stays": not are_known and candidate.wrong in topic.article.prose,
    }


def of_values(candidate: Candidate, reading: Reading, topic: Topic) -> list[str]:
    """The evidence from the two values, and from the claim that they stand in."""
    is_length = candidate.figures and measures(candidate.figures[0].unit) in ("length", "area")
    measured = candidate.is_count and (
        is_length or is_share(candidate) or is_measure(candidate, topic.wordnet)
    )
    counted = candidate.is_count and not measured
    is_dated = (
        not reading.edges and not candidate.field and dates(candidate.swap.old_sentence, candidate.reader)
    )
    is_past = reading.tense == "past" or is_dated
    found = {
        "date": candidate.is_time,
        "measure": measured,
        "count": counted,
        **(_of_names(candidate, reading, topic) if candidate.is_name else {}),
        "far_date": candidate.dates and is_far(*candidate.dates),
        "rough": is_bound(candidate),
        "grew": counted and not is_past and grew(candidate),
        "past": not candidate.is_time and is_past,
        "fixed_field": candidate.field,
        "present": reading.tense == "present" and (counted or is_passing(reading)),
        "no_sentence": reading.edges and not reading.verb,
    }
    return [name for name, applies in found.items() if applies]


def of_edit(candidate: Candidate, kept_sentences: int) -> Iterator[str]:
    """The evidence from the edit's summary and author, and from how many sentences it corrected."""
    edit, summary = candidate.edit, candidate.summary
    named, said = candidate.is_named, content(summary.text)
    is_brief = len(said) <= _BRIEF
    # A mistyped number is a wrong number, but a mistyped name is not another name.
    respells = summary.respells and candidate.is_name
    if (summary.restyles and not (candidate.is_time and summary.fixes)) or respells:
        yield "summary_style"
    elif summary.denies or ((summary.fixes or summary.respells or summary.contrasts) and (named or is_brief)):
        yield "summary_fixes"
    elif len(said) > 2 and not named:
        yield "summary_other"
    if named:
        yield "summary_names"
    if kept_sentences >= _BUSY:
        yield "many_swaps"
    if not summary.text and not candidate.swap.sources:
        if _ANONYMOUS.fullmatch(edit.user):
            yield "anonymous"
        is_soon = candidate.timestamp - edit.parent_timestamp < DAY
        suspect = _ANONYMOUS.fullmatch(edit.parent_user) and not read_summary(edit.parent_comment).text
        if suspect and edit.parent_user != edit.user and is_soon:
            yield "after_anonymous"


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
        yield "source_added"
    if place:
        sources += " ".join(place.references)
    # A short number is in many a text by chance.
    telling = len(candidate.right) > 2
    if telling and (side := vote(spell_dates(sources), candidate.wrong, candidate.right)):
        yield "source_new" if side > 0 else "source_old"
    if telling and (side := _across(candidate, topic)):
        yield "article_agrees" if side > 0 else "article_disagrees"
    if candidate.field:
        if topic.article.boxes and not topic.fields_stating(candidate):
            yield "left_infobox"
    elif not place and topic.article.wikitext and not is_explained(candidate):
        yield "left_prose"
    if candidate.field and candidate.timestamp - candidate.entered < DAY // 2:
        yield "short_lived"
