"""One page's candidates through the filters, cheapest first, to verdicts."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..records import Brief, Triple
from . import briefs, duplicates, elsewhere, evidence, facts, filters, fixed, former_names, updates
from .candidates import Candidate, field_words
from .claims import Claim
from .disputes import Disputes, is_announced
from .elsewhere import Elsewhere
from .english import framing, subjects, triples
from .english.living import may_be_living
from .english.phrases import SLOT
from .english.quotable import has_lost_words, is_partisan
from .english.topic import Topic
from .english.triples import Reading
from .english.wordnet import WordNet
from .words import content, word_list, word_set

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Callable[[Sequence[str]], Iterable["Doc"]]
# For pairs of sentences, the probability that the second contradicts the first.
Classifier = Callable[[Sequence[tuple[str, str]]], Sequence[float]]

CONTRADICTS = 0.5  # the NLI model's probability
_LOWER_CASE = re.compile("[a-z]{2,}[,.]?")
_SENTENCE_END = re.compile(r"[.。।᱾|۔։።][\"”»)]*$")
_SAME_NAME = {"formatting", "wording", "substring", "spelling", "synonym", "same referent", "containment"}
_JOINS = (" ", *(f"{mark}{alias} " for alias in word_list("aliases") for mark in (", ", " (")))


class Tools(NamedTuple):
    """The language data, loaded."""

    wordnet: WordNet
    parse: Parser
    contradiction: Classifier | None = None  # if an NLI model is in use
    has_parser: bool = True  # not in another language, nor before `setup`


class Analysis(NamedTuple):
    """What the slow models said of a candidate. It is kept, so that they see nothing twice."""

    reading: Reading
    contradiction: float | None = None


class Ruling(NamedTuple):
    """What became of a candidate: the filter that dropped it, or else its claim and evidence."""

    candidate: Candidate
    dropped: str  # "" if it is kept
    analysis: Analysis | None = None
    claim: Claim | None = None
    evidence: tuple[str, ...] = ()
    living: bool = True
    brief: Brief | None = None


def _sentence(candidate: Candidate) -> tuple[int, str]:
    return candidate.swap.revision, candidate.swap.old_sentence


def _dates_an_item(candidate: Candidate) -> bool:
    """Whether a line such as "Emma (1815)" got another past date, and nothing else."""
    is_alone = candidate.dates and not candidate.swap.others
    return bool(is_alone and candidate.in_brackets) and not updates.by_values(candidate)


def _is_claim(candidate: Candidate, has_parser: bool) -> bool:
    """Whether prose states it: a sentence does, and a caption, a title or a chart's setting does not."""
    sentence = candidate.swap.old_sentence
    if not has_parser:
        return bool(candidate.dates or candidate.figures) and bool(_SENTENCE_END.search(sentence))
    has_verb = any(_LOWER_CASE.fullmatch(word) for word in {*sentence.split()} - word_set("in_titles"))
    return has_verb or is_announced(candidate) or _dates_an_item(candidate)


def _is_other_link(candidate: Candidate) -> bool:
    """Without a dictionary, only links in one script show that a name was not just translated."""
    links = candidate.swap.old_link, candidate.swap.new_link
    return all(links) and len({unicodedata.name(link[0], "").partition(" ")[0] for link in links}) == 1


def _one_name(candidate: Candidate, topic: Topic) -> bool:
    """Two ways to name the article's subject, or two names that the article gives to one thing."""
    text = f"{topic.article.title}. {candidate.edit.comment}. {topic.article.prose}"
    for first, second in candidate.values, candidate.values[::-1]:
        if any(first + join + second in text for join in _JOINS):
            return True
        # A stage name, a fuller name or "the senator". Who swaps the subject for another, vandalises.
        if content(first) == content(topic.name) or (topic.is_person and subjects.is_topic(first, topic)):
            return True
    return False


def _sentences(candidate: Candidate) -> list[str]:
    """What the parser must see of it. A new name may be of another kind than the old one."""
    old, new = candidate.swap.old_sentence, candidate.swap.new_sentence
    return [] if candidate.field else [old, new] if candidate.is_name else [old]


def _read(candidate: Candidate, docs: Mapping[str, Doc]) -> Reading:
    if candidate.field:
        label, _, before = candidate.before.partition(": ")
        return Reading(Triple("", label, before + SLOT + candidate.after), verb=field_words(candidate.field))
    if candidate.swap.old_sentence not in docs:
        return Reading(Triple("", "", SLOT))
    reading = triples.read(docs[candidate.swap.old_sentence], candidate.old_span)
    if not candidate.is_name:
        return reading
    new = triples.read(docs[candidate.swap.new_sentence], candidate.new_span)
    return reading._replace(
        types=reading.types + new.types,
        common=reading.common or new.common,
        people=tuple(dict.fromkeys(reading.people + new.people)),
    )


def _parsed_reason(candidate: Candidate, reading: Reading, topic: Topic) -> str:
    wordnet = topic.wordnet
    if candidate.is_name and former_names.may_be_one(candidate, reading, topic):
        return "former name"
    is_sentence = reading.verb and (reading.tense or _SENTENCE_END.search(candidate.swap.old_sentence))
    if reading.edges and not (is_sentence or is_announced(candidate) or _dates_an_item(candidate)):
        return "no claim"
    if candidate.is_name and not candidate.field:
        is_linked = candidate.swap.old_link and candidate.swap.new_link
        is_plain_opening = reading.common and not content(candidate.before) and not is_linked
        if is_plain_opening and not all(map(wordnet.named, candidate.values)):
            return "wording"
    if reading.tense == "past" and updates.is_ahead(candidate):
        return "vandalism"
    return "update" if updates.by_tense(candidate, reading, wordnet) else ""


class PageCandidates:
    """One page's candidates after the cheap filters. `known` holds the analyses of an earlier run.

    `is_steady` tells which fields the wiki's history shows to be fixed.
    """

    def __init__(
        self,
        candidates: Sequence[Candidate],
        topic: Topic,
        known: Mapping[Candidate, Analysis] | None = None,
        outside: Elsewhere | None = None,
        *,
        is_steady: fixed.IsSteady = lambda name: False,
        has_parser: bool = True,
    ) -> None:
        self._topic, self._outside = topic, outside or Elsewhere()
        self._is_steady, self._has_parser = is_steady, has_parser
        # What was read without the parser is read again.
        self._analyses = {key: own for key, own in (known or {}).items() if own.reading.edges}
        self._reasons: dict[Candidate, str] = {}
        disputes, seen = Disputes(candidates), set()
        for candidate in candidates:
            # The day and the year of one date are one correction.
            reason = self._cheap_reason(candidate, disputes)
            place = _sentence(candidate), candidate.old_span
            self._reasons[candidate] = reason or ("duplicate" if place in seen else "")
            seen.add(place)

    def _cheap_reason(self, candidate: Candidate, disputes: Disputes) -> str:
        edit, topic = candidate.edit, self._topic
        by_history = {
            "reverted": edit.reverted,
            "contested": edit.contested,
            "hidden": edit.after_hidden,
            "renumbered": candidate.renumbered,
        }
        reason = next((name for name, applies in by_history.items() if applies), "")
        if reason := reason or filters.reason(candidate, topic.wordnet) or disputes.reason(candidate):
            return reason
        if updates.by_wording(candidate) or elsewhere.succeeds(candidate, self._outside):
            return "update"
        if reason := self._field_reason(candidate) if candidate.field else self._prose_reason(candidate):
            return reason
        return "same referent" if candidate.is_name and _one_name(candidate, topic) else ""

    def _prose_reason(self, candidate: Candidate) -> str:
        if not _is_claim(candidate, self._has_parser):
            return "no claim"
        if updates.is_bound(candidate) and not (is_announced(candidate) or candidate.is_named):
            return "no claim"  # "over 24 years" and "over 25 years" may both be true
        return "update" if not self._has_parser and updates.by_values(candidate) else ""

    def _field_reason(self, candidate: Candidate) -> str:
        is_fixed = fixed.by_profile(candidate, self._topic.article.profile)
        if is_fixed is None:
            # Few edits may also mean neglect, so the value must be bare, and bear the history out.
            is_bare = not candidate.reader.read_text(candidate.swap.old_sentence.partition(": ")[2]).words
            name = candidate.template, candidate.field
            is_fixed = is_bare and not updates.by_values(candidate) and self._is_steady(name)
        if not is_fixed:
            return "no fixed fact"
        is_read = self._has_parser or candidate.dates or candidate.figures
        return "" if is_read or (candidate.is_name and _is_other_link(candidate)) else "wording"

    def _left(self) -> list[Candidate]:
        return [candidate for candidate, reason in self._reasons.items() if not reason]

    @property
    def unparsed(self) -> list[str]:
        """The sentences that `verdicts` needs a parse of."""
        due = (left for left in self._left() if self._has_parser and left not in self._analyses)
        return [text for left in due for text in _sentences(left)]

    def _drop_by_parse(self, docs: Mapping[str, Doc]) -> None:
        for candidate in self._left():
            analysis = self._analyses.get(candidate) or Analysis(_read(candidate, docs))
            self._analyses[candidate] = analysis
            self._reasons[candidate] = _parsed_reason(candidate, analysis.reading, self._topic)
        # A figure's date, or its rank, moves with it.
        moved = {_sentence(candidate) for candidate, reason in self._reasons.items() if reason == "update"}
        self._reasons |= {candidate: "update" for candidate in self._left() if _sentence(candidate) in moved}

    def _is_other_name(self, candidate: Candidate) -> bool:
        """Whether it names someone or something else. Unparsed, a first word may be any noun."""
        is_name = candidate.is_name and (self._has_parser or candidate.before or candidate.swap.old_link)
        is_other = self._reasons[candidate] not in (*_SAME_NAME, "former name")
        return bool(is_name) and is_other and not (candidate.is_time or _one_name(candidate, self._topic))

    def _drop_other_events(self) -> None:
        """A date or figure that changes with a name is that of something else, unless the edit says not."""
        renamed = {_sentence(own) for own in self._reasons if own.swap.others and self._is_other_name(own)}
        for candidate in self._left():
            if _sentence(candidate) in renamed and not (candidate.is_name or is_announced(candidate)):
                verb = self._analyses[candidate].reading.verb
                if not any(verb in word_set(f"verbs_{fact}") for fact in (*facts.OF_A_LIFE, "founding")):
                    self._reasons[candidate] = "another event"

    def _drop_compatible(self, contradiction: Classifier) -> None:
        prose = [candidate for candidate in self._left() if not candidate.field]
        if unseen := [candidate for candidate in prose if self._analyses[candidate].contradiction is None]:
            chances = contradiction([(new.swap.old_sentence, new.swap.new_sentence) for new in unseen])
            for candidate, chance in zip(unseen, chances, strict=True):
                self._analyses[candidate] = self._analyses[candidate]._replace(contradiction=chance)
        for candidate in prose:
            if (self._analyses[candidate].contradiction or 0) < CONTRADICTS:
                self._reasons[candidate] = "no contradiction"

    def _keep(self, candidate: Candidate, beside: Sequence[Candidate], kept_sentences: int) -> Ruling:
        topic, analysis, swap = self._topic, self._analyses[candidate], candidate.swap
        place = framing.place_of(candidate, topic)
        claim = framing.claim_of(candidate, analysis.reading, topic, place, beside)
        found = (
            *evidence.of_values(candidate, analysis.reading, topic),
            *evidence.of_edit(candidate, kept_sentences),
            *evidence.of_article(candidate, topic, place),
            *elsewhere.evidence(candidate, self._outside),
        )
        texts = swap.old_sentence, swap.new_sentence, claim.frame.subject, claim.group
        living = not self._has_parser or may_be_living(texts, topic, swap.timestamp)
        living = living or is_partisan(candidate) or has_lost_words(candidate, topic)
        is_read = self._has_parser or topic.article.profile.language.is_english
        brief = briefs.of(candidate, claim, topic, is_read=is_read)
        return Ruling(
            candidate, "", analysis=analysis, claim=claim, evidence=found, living=living, brief=brief
        )

    def verdicts(self, docs: Mapping[str, Doc], contradiction: Classifier | None) -> list[Ruling]:
        """The ruling on each candidate, in their order. `docs` has the parses of `unparsed`."""
        self._drop_by_parse(docs)
        self._drop_other_events()
        if contradiction:
            self._drop_compatible(contradiction)
        in_sentence = defaultdict(list)
        for candidate in self._reasons:
            in_sentence[_sentence(candidate)].append(candidate)
        kept = Counter(revision for revision, _ in set(map(_sentence, self._left())))
        rulings = {
            candidate: Ruling(candidate, reason, self._analyses.get(candidate))
            if reason
            else self._keep(candidate, in_sentence[_sentence(candidate)], kept[candidate.swap.revision])
            for candidate, reason in self._reasons.items()
        }
        entries = [duplicates.Kept(key, own.claim, own.evidence) for key, own in rulings.items() if own.claim]
        for candidate in duplicates.among(entries, is_read=self._has_parser):
            rulings[candidate] = Ruling(candidate, "duplicate", self._analyses[candidate])
        for candidate in duplicates.unclear({key: own.brief for key, own in rulings.items() if own.brief}):
            rulings[candidate] = rulings[candidate]._replace(brief=None)
        return list(rulings.values())


def parse_all(pages: Iterable[PageCandidates], tools: Tools) -> dict[str, Doc]:
    """The parses that the pages' `verdicts` need. The parser is quicker on many sentences at once."""
    texts = list(dict.fromkeys(text for page in pages for text in page.unparsed))
    return dict(zip(texts, tools.parse(texts), strict=True)) if texts else {}
