"""One page's candidates through the filters, cheapest first, to verdicts."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..records import Triple
from . import elsewhere, evidence, updates
from .candidates import Candidate, field_words
from .claims import Claim
from .disputes import Disputes, is_announced, is_explained
from .elsewhere import Elsewhere
from .english import framing, subjects, triples
from .english.living import may_be_living
from .english.phrases import SLOT
from .english.topic import Topic
from .english.triples import Reading
from .english.wordnet import WordNet
from .filters import FILTERS
from .words import content, vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Callable[[Sequence[str]], Iterable["Doc"]]
# For pairs of sentences, the probability that the second contradicts the first.
Classifier = Callable[[Sequence[tuple[str, str]]], Sequence[float]]
Key = tuple[int, str]  # revision and slot

CONTRADICTS = 0.5  # the NLI model's probability
_IN_TITLES = vocabulary("of on the and for in to at by with")
_ALIASES = ("also known as", "better known as", "known professionally as", "formerly", "now", "born")
_JOINS = (" ", *(f"{mark}{alias} " for alias in _ALIASES for mark in (", ", " (")))


class Tools(NamedTuple):
    """The language data, loaded."""

    wordnet: WordNet
    parse: Parser
    contradiction: Classifier | None = None  # if an NLI model is in use


class Analysis(NamedTuple):
    """What the slow models said of a candidate. It is kept, so that they see nothing twice."""

    reading: Reading
    contradiction: float | None = None


class Ruling(NamedTuple):
    candidate: Candidate
    dropped: str  # the filter that dropped it, or ""
    analysis: Analysis | None = None
    claim: Claim | None = None
    evidence: tuple[str, ...] = ()
    living: bool = True


def key(one: Candidate) -> Key:
    return one.swap.revision, one.slot


def _sentence(one: Candidate) -> tuple[int, str]:
    return one.swap.revision, one.swap.old_sentence


def _cheap_reason(one: Candidate, disputes: Disputes, topic: Topic, outside: Elsewhere) -> str:
    if one.edit.reverted:
        return "reverted"
    if one.edit.contested:
        return "contested"
    if one.edit.after_hidden:
        return "hidden"
    if one.renumbered:
        return "renumbered"
    wordnet = topic.wordnet
    if reason := next((name for name, drops in FILTERS.items() if drops(one, wordnet)), ""):
        return reason
    if reason := disputes.reason(one):
        return reason
    if updates.by_wording(one, wordnet) or elsewhere.succeeds(one, outside):
        return "update"
    if one.swap.kind != "entity":
        return ""
    if not one.field and not _has_verb(one.swap.old_sentence) and not is_announced(one):
        return "no claim"
    return "same referent" if _one_name(one, topic) else ""


def _has_verb(sentence: str) -> bool:
    """False, without the parser, for an item of a list such as "Committee on the Budget"."""
    return any(word not in _IN_TITLES for word in re.findall(r"\b[a-z]{2,}\b", sentence))


def _one_name(one: Candidate, topic: Topic) -> bool:
    """Two ways to name the article's subject, or two names that the article gives to one thing."""
    text = f"{topic.article.title}. {one.edit.comment}. {topic.article.prose}"
    for first, second in (one.wrong, one.right), (one.right, one.wrong):
        if any(first + join + second in text for join in _JOINS):
            return True
        # A stage name, a fuller name or "the senator". Who swaps the subject for another, vandalises.
        if content(first) == content(topic.name) or (topic.is_person and subjects.is_topic(first, topic)):
            return True
    return False


def _read_field(one: Candidate) -> Reading:
    label, _, before = one.before.partition(": ")
    return Reading(Triple("", label, before + SLOT + one.after), verb=field_words(one.field))


def _sentences(one: Candidate) -> list[str]:
    """What the parser must see of it. A new name may be of another kind than the old one."""
    if one.field:
        return []
    return [one.swap.old_sentence, *([one.swap.new_sentence] if one.swap.kind == "entity" else [])]


def _read(one: Candidate, docs: Mapping[str, Doc]) -> Reading:
    if one.field:
        return _read_field(one)
    reading = triples.read(docs[one.swap.old_sentence], one.old_span)
    if one.swap.kind != "entity":
        return reading
    new = triples.read(docs[one.swap.new_sentence], one.new_span)
    return reading._replace(
        types=reading.types + new.types,
        common=reading.common or new.common,
        people=tuple(dict.fromkeys(reading.people + new.people)),
    )


def _parsed_reason(one: Candidate, reading: Reading, wordnet: WordNet) -> str:
    if one.swap.kind == "entity" and not one.field:
        linked = one.swap.old_link and one.swap.new_link
        if (
            reading.common
            and not content(one.before)
            and not linked
            and any(not wordnet.named(value) for value in (one.wrong, one.right))
        ):
            return "wording"
        # Items of a list come and go, and bring their sources along.
        if not reading.verb and not is_announced(one):
            return "no claim"
    if reading.tense == "past" and updates.is_ahead(one) and not is_explained(one):
        return "vandalism"
    return "update" if updates.by_tense(one, reading, wordnet) else ""


class PageCandidates:
    """One page's candidates after the cheap filters. The parser is quicker on many pages at once.

    `known` holds the analyses of an earlier run.
    """

    def __init__(
        self,
        candidates: Sequence[Candidate],
        topic: Topic,
        known: Mapping[Key, Analysis] | None = None,
        outside: Elsewhere | None = None,
    ) -> None:
        self._candidates, self._topic, self._outside = candidates, topic, outside or Elsewhere()
        self._analyses = dict(known or {})
        self._reasons: dict[Key, str] = {}
        disputes, seen = Disputes(candidates), set()
        for one in candidates:
            # The day and the year of one date are one correction.
            reason = _cheap_reason(one, disputes, topic, self._outside)
            place = _sentence(one), one.old_span
            self._reasons[key(one)] = reason or ("duplicate" if place in seen else "")
            seen.add(place)

    def _left(self) -> list[Candidate]:
        return [one for one in self._candidates if not self._reasons[key(one)]]

    @property
    def unparsed(self) -> list[str]:
        return [text for one in self._left() if key(one) not in self._analyses for text in _sentences(one)]

    def _drop_by_parse(self, docs: Mapping[str, Doc]) -> None:
        for one in self._left():
            if key(one) not in self._analyses:
                self._analyses[key(one)] = Analysis(_read(one, docs))
            self._reasons[key(one)] = _parsed_reason(
                one, self._analyses[key(one)].reading, self._topic.wordnet
            )
        # A figure's date, or its rank, moves with it.
        moved = {_sentence(one) for one in self._candidates if self._reasons[key(one)] == "update"}
        self._reasons |= {key(one): "update" for one in self._left() if _sentence(one) in moved}

    def _drop_compatible(self, contradiction: Classifier) -> None:
        prose = [one for one in self._left() if not one.field]
        if unseen := [one for one in prose if self._analyses[key(one)].contradiction is None]:
            chances = contradiction([(one.swap.old_sentence, one.swap.new_sentence) for one in unseen])
            for one, chance in zip(unseen, chances, strict=True):
                self._analyses[key(one)] = self._analyses[key(one)]._replace(contradiction=chance)
        for one in prose:
            if (self._analyses[key(one)].contradiction or 0) < CONTRADICTS:
                self._reasons[key(one)] = "no contradiction"

    def _keep(self, one: Candidate, beside: Sequence[Candidate], kept_sentences: int) -> Ruling:
        topic, analysis, swap = self._topic, self._analyses[key(one)], one.swap
        place = framing.place_of(one, topic)
        claim = framing.claim_of(one, analysis.reading, topic, place, beside)
        return Ruling(
            candidate=one,
            dropped="",
            analysis=analysis,
            claim=claim,
            evidence=evidence.gather(
                one, analysis.reading, topic, self._outside, place=place, kept_sentences=kept_sentences
            ),
            living=may_be_living(
                (swap.old_sentence, swap.new_sentence, claim.frame.subject, claim.group),
                topic,
                swap.timestamp,
            ),
        )

    def verdicts(self, docs: Mapping[str, Doc], contradiction: Classifier | None) -> list[Ruling]:
        """`docs` has the parses of `unparsed`."""
        self._drop_by_parse(docs)
        if contradiction:
            self._drop_compatible(contradiction)
        in_sentence = defaultdict(list)
        for one in self._candidates:
            in_sentence[_sentence(one)].append(one)
        kept = Counter(revision for revision, _ in set(map(_sentence, self._left())))
        return [
            Ruling(one, reason, self._analyses.get(key(one)))
            if (reason := self._reasons[key(one)])
            else self._keep(one, in_sentence[_sentence(one)], kept[one.swap.revision])
            for one in self._candidates
        ]


def parse_all(pages: Iterable[PageCandidates], tools: Tools) -> dict[str, Doc]:
    """The parses that the pages' `verdicts` need. The parser is quicker on many sentences at once."""
    texts = list(dict.fromkeys(text for page in pages for text in page.unparsed))
    return dict(zip(texts, tools.parse(texts), strict=True)) if texts else {}
