"""One page's candidates through the filters, cheapest first, to verdicts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from ..records import Triple
from . import evidence, subjects, triples, updates
from .articles import Article
from .candidates import Candidate, field_words
from .claims import Claim
from .disputes import Disputes, is_explained
from .filters import FILTERS
from .living import may_be_living
from .mentions import states
from .phrases import SLOT
from .triples import Reading
from .wordnet import WordNet
from .words import content

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Callable[[Sequence[str]], Iterable["Doc"]]
Key = tuple[int, str]  # revision and slot

CONTRADICTS = 0.5  # the NLI model's probability
_SAME_SENTENCE = 0.7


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


def _cheap_reason(one: Candidate, disputes: Disputes, article: Article) -> str:
    if one.edit.reverted:
        return "reverted"
    if one.edit.contested:
        return "contested"
    if one.edit.after_hidden:
        return "hidden"
    wordnet = article.wordnet
    if reason := next((name for name, drops in FILTERS.items() if drops(one, wordnet)), ""):
        return reason
    if reason := disputes.reason(one):
        return reason
    if updates.by_wording(one, wordnet):
        return "update"
    return "same referent" if one.swap.kind == "entity" and _one_name(one, article) else ""


def _one_name(one: Candidate, article: Article) -> bool:
    """A first name and a surname, or two names that the article gives to one thing."""
    text = f"{article.title}. {one.edit.comment}. {article.text}"
    for first, second in (one.wrong, one.right), (one.right, one.wrong):
        joins = (
            " ",
            ", also known as ",
            " (also known as ",
            ", formerly ",
            " (formerly ",
            ", now ",
            " (now ",
        )
        if any(first + join + second in text for join in joins):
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
        if not reading.verb and not is_explained(one):
            return "no claim"
    if reading.tense == "past" and updates.is_ahead(one) and not is_explained(one):
        return "vandalism"
    return "update" if updates.by_tense(one, reading, wordnet) else ""


def _position(one: Candidate, article: Article) -> int | None:
    """Where the corrected sentence stands today, perhaps reworded."""
    best = extractOne(
        one.swap.new_sentence,
        article.sentences,
        scorer=Indel.normalized_similarity,
        score_cutoff=_SAME_SENTENCE,
    )
    return best[2] if best and not one.field and states(best[0], one.right, one.wrong) else None


def _keep(one: Candidate, analysis: Analysis, article: Article, swapped_sentences: int) -> Verdict:
    reading, swap, position = analysis.reading, one.swap, _position(one, article)
    if one.field:
        # A further infobox may be about something else, such as an album in a band's article.
        is_main = len(article.boxes) < 2 or article.boxes[0].template == one.template
        frame = reading.frame._replace(subject=article.name if is_main else "an infobox")
    elif not reading.verb:
        frame = Triple("the article", "states", one.before + SLOT + one.after)
    else:
        about = None if position is None else subjects.antecedent(article, position)
        frame = subjects.resolve(reading, swap.old_sentence, article, about)
    person = (
        bool(article.is_person) if frame.subject == article.name else reading.frame.subject in reading.people
    )
    grammar = reading.verb, reading.passive, reading.negated, person
    found = evidence.gather(one, reading, article, position, swapped_sentences)
    return Verdict(
        one,
        "",
        analysis,
        Claim(
            frame, one.wrong, one.right, swap.old_sentence, article.name, *grammar, one.field, reading.nested
        ),
        found,
        may_be_living((swap.old_sentence, swap.new_sentence), article, swap.timestamp),
    )


def judge(
    candidates: Sequence[Candidate], article: Article, language: Language, known: Mapping[Key, Analysis]
) -> list[Verdict]:
    """A verdict on each of a page's candidates. `known` holds the analyses of an earlier run."""
    disputes = Disputes(candidates)
    reasons: dict[Key, str] = {}
    swapped: dict[int, set[str]] = {}
    seen = set()
    for one in candidates:
        swapped.setdefault(one.swap.revision, set()).add(one.swap.old_sentence)
        reasons[key(one)] = _cheap_reason(one, disputes, article)
        # The day and the year of one date are one correction.
        place = one.swap.revision, one.swap.old_sentence, one.old_span
        if place in seen and not reasons[key(one)]:
            reasons[key(one)] = "duplicate"
        seen.add(place)
    passed = [one for one in candidates if not reasons[key(one)]]
    analyses = {**known, **_read([one for one in passed if key(one) not in known], language.parse)}
    for one in passed:
        reasons[key(one)] = _parsed_reason(one, analyses[key(one)].reading, language.wordnet)
    # A figure's date, or its rank, moves with it.
    moved = {_sentence(one) for one in candidates if reasons[key(one)] == "update"}
    for one in passed:
        if _sentence(one) in moved and not reasons[key(one)]:
            reasons[key(one)] = "update"
    if language.contradiction:
        prose = [one for one in passed if not reasons[key(one)] and not one.field]
        unseen = [one for one in prose if analyses[key(one)].contradiction is None]
        pairs = [(one.swap.old_sentence, one.swap.new_sentence) for one in unseen]
        for one, chance in zip(unseen, language.contradiction(pairs) if pairs else (), strict=True):
            analyses[key(one)] = analyses[key(one)]._replace(contradiction=chance)
        for one in prose:
            if (analyses[key(one)].contradiction or 0) < CONTRADICTS:
                reasons[key(one)] = "no contradiction"
    return [
        Verdict(one, reasons[key(one)], analyses.get(key(one)))
        if reasons[key(one)]
        else _keep(one, analyses[key(one)], article, len(swapped[one.swap.revision]))
        for one in candidates
    ]
