"""One page's candidates through the filters, cheapest first, to verdicts."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from ..records import Triple
from . import elsewhere, evidence, subjects, triples, updates
from .articles import Article, Sentence
from .candidates import Candidate, field_words
from .claims import Claim
from .disputes import Disputes, is_announced, is_explained
from .elsewhere import Elsewhere
from .filters import FILTERS
from .living import may_be_living
from .mentions import states, telling_words
from .phrases import SLOT
from .triples import Reading
from .wordnet import WordNet
from .words import content, vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Callable[[Sequence[str]], Iterable["Doc"]]
Key = tuple[int, str]  # revision and slot

CONTRADICTS = 0.5  # the NLI model's probability
_SAME_SENTENCE = 0.7
_IN_TITLES = vocabulary("of on the and for in to at by with")
_ALIASES = ("also known as", "better known as", "known professionally as", "formerly", "now", "born")
_JOINS = (" ", *(f"{mark}{alias} " for alias in _ALIASES for mark in (", ", " (")))


class Language(NamedTuple):
    wordnet: WordNet
    parse: Parser
    # The probability that each second sentence contradicts the first, if an NLI model is in use.
    contradiction: Callable[[Sequence[tuple[str, str]]], Sequence[float]] | None = None


class Analysis(NamedTuple):
    """What the slow models said of a candidate. It is kept, so that they see nothing twice."""

    reading: Reading
    contradiction: float | None = None


class Verdict(NamedTuple):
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


def _cheap_reason(one: Candidate, disputes: Disputes, article: Article, outside: Elsewhere) -> str:
    if one.edit.reverted:
        return "reverted"
    if one.edit.contested:
        return "contested"
    if one.edit.after_hidden:
        return "hidden"
    if one.renumbered:
        return "renumbered"
    wordnet = article.wordnet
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
    return "same referent" if _one_name(one, article) else ""


def _has_verb(sentence: str) -> bool:
    """False, without the parser, for an item of a list such as "Committee on the Budget"."""
    return any(word not in _IN_TITLES for word in re.findall(r"\b[a-z]{2,}\b", sentence))


def _one_name(one: Candidate, article: Article) -> bool:
    """Two ways to name the article's subject, or two names that the article gives to one thing."""
    text = f"{article.title}. {one.edit.comment}. {article.text}"
    for first, second in (one.wrong, one.right), (one.right, one.wrong):
        if any(first + join + second in text for join in _JOINS):
            return True
        # A stage name, a fuller name or "the senator". Who swaps the subject for another, vandalises.
        if subjects.is_topic(first, article) and (article.is_person or one.field):
            return True
    return False


def _read_field(one: Candidate) -> Reading:
    label, _, before = one.before.partition(": ")
    return Reading(Triple("", label, before + SLOT + one.after), verb=field_words(one.field))


def _read(candidates: Sequence[Candidate], parse: Parser) -> dict[Key, Analysis]:
    prose = [one for one in candidates if not one.field]
    texts = [one.swap.old_sentence for one in prose]
    texts += [one.swap.new_sentence for one in prose if one.swap.kind == "entity"]
    texts = list(dict.fromkeys(texts))
    docs = dict(zip(texts, parse(texts), strict=True)) if texts else {}
    found = {key(one): Analysis(_read_field(one)) for one in candidates if one.field}
    for one in prose:
        reading = triples.read(docs[one.swap.old_sentence], one.old_span)
        if one.swap.kind == "entity":
            new = triples.read(docs[one.swap.new_sentence], one.new_span)
            reading = reading._replace(
                types=reading.types + new.types,
                common=reading.common or new.common,
                people=tuple(dict.fromkeys(reading.people + new.people)),
            )
        found[key(one)] = Analysis(reading)
    return found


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


def _place(one: Candidate, article: Article) -> Sentence | None:
    """The corrected sentence as it stands today, perhaps reworded."""
    if one.field:
        return None
    sentences = list(article.sentences_with(*telling_words(one.right, one.wrong)))
    best = extractOne(
        one.swap.new_sentence,
        [sentence.text for sentence in sentences],
        scorer=Indel.normalized_similarity,
        score_cutoff=_SAME_SENTENCE,
    )
    return sentences[best[2]] if best and states(best[0], one.right, one.wrong) else None


def _with_other_swaps(frame: Triple, one: Candidate, others: Iterable[Candidate]) -> Triple:
    """The frame as the edit left it."""
    swaps = {other.swap.old: other.swap.new for other in others if other.old_span != one.old_span}
    if not swaps:
        return frame
    old = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, swaps))})(?!\w)")
    return Triple._make(old.sub(lambda match: swaps[match[0]], part) for part in frame)


def _claim(
    one: Candidate, reading: Reading, article: Article, place: Sentence | None, others: Iterable[Candidate]
) -> Claim:
    if one.field:
        # A further infobox may be about something else, such as an album in a band's article.
        is_main = len(article.boxes) < 2 or article.boxes[0].template == one.template
        frame = reading.frame._replace(subject=article.name if is_main else "an infobox")
    elif not reading.verb:
        frame = Triple("the text", "says", one.before + SLOT + one.after)
    else:
        frame = subjects.resolve(reading, one.swap.old_sentence, article, place)
    is_own = frame.subject == article.name
    return Claim(
        frame=frame,
        new_frame=_with_other_swaps(frame, one, others),
        wrong=one.wrong,
        right=one.right,
        sentence=one.swap.old_sentence,
        topic=article.name,
        verb=reading.verb,
        passive=reading.passive,
        person=bool(article.is_person) if is_own else reading.frame.subject in reading.people,
        field=one.field,
        nested=reading.nested,
    )


def _contradictions(
    prose: Sequence[Candidate], analyses: Mapping[Key, Analysis], language: Language
) -> dict[Key, Analysis]:
    """The analyses that lack the NLI model's word, with it."""
    unseen = [one for one in prose if analyses[key(one)].contradiction is None]
    if not unseen or not language.contradiction:
        return {}
    chances = language.contradiction([(one.swap.old_sentence, one.swap.new_sentence) for one in unseen])
    return {
        key(one): analyses[key(one)]._replace(contradiction=chance)
        for one, chance in zip(unseen, chances, strict=True)
    }


def _filter(
    candidates: Sequence[Candidate],
    article: Article,
    language: Language,
    known: Mapping[Key, Analysis],
    outside: Elsewhere,
) -> tuple[dict[Key, str], dict[Key, Analysis]]:
    """Why each candidate is dropped, or "", and the analyses of those that got as far as the parser."""
    disputes = Disputes(candidates)
    reasons: dict[Key, str] = {}
    seen = set()
    for one in candidates:
        # The day and the year of one date are one correction.
        place = _sentence(one), one.old_span
        reasons[key(one)] = _cheap_reason(one, disputes, article, outside) or "duplicate" * (place in seen)
        seen.add(place)
    passed = [one for one in candidates if not reasons[key(one)]]
    analyses = {**known, **_read([one for one in passed if key(one) not in known], language.parse)}
    for one in passed:
        reasons[key(one)] = _parsed_reason(one, analyses[key(one)].reading, language.wordnet)
    # A figure's date, or its rank, moves with it.
    moved = {_sentence(one) for one in candidates if reasons[key(one)] == "update"}
    reasons |= {key(one): "update" for one in passed if _sentence(one) in moved and not reasons[key(one)]}
    if language.contradiction:
        prose = [one for one in passed if not reasons[key(one)] and not one.field]
        analyses |= _contradictions(prose, analyses, language)
        compatible = (one for one in prose if (analyses[key(one)].contradiction or 0) < CONTRADICTS)
        reasons |= dict.fromkeys(map(key, compatible), "no contradiction")
    return reasons, analyses


def judge(
    candidates: Sequence[Candidate],
    article: Article,
    language: Language,
    known: Mapping[Key, Analysis],
    outside: Elsewhere = Elsewhere(),  # noqa: B008
) -> list[Verdict]:
    """A verdict on each of a page's candidates. `known` holds the analyses of an earlier run."""
    reasons, analyses = _filter(candidates, article, language, known, outside)
    in_sentence: dict[tuple[int, str], list[Candidate]] = defaultdict(list)
    for one in candidates:
        in_sentence[_sentence(one)].append(one)
    kept = Counter(
        revision for revision, _ in {_sentence(one) for one in candidates if not reasons[key(one)]}
    )

    def keep(one: Candidate) -> Verdict:
        analysis, place, swap = analyses[key(one)], _place(one, article), one.swap
        return Verdict(
            candidate=one,
            dropped="",
            analysis=analysis,
            claim=_claim(one, analysis.reading, article, place, in_sentence[_sentence(one)]),
            evidence=evidence.gather(
                one, analysis.reading, article, outside, place=place, kept_sentences=kept[swap.revision]
            ),
            living=may_be_living((swap.old_sentence, swap.new_sentence), article, swap.timestamp),
        )

    return [
        Verdict(one, reasons[key(one)], analyses.get(key(one))) if reasons[key(one)] else keep(one)
        for one in candidates
    ]
