"""Confidence and score of all entries. The four scores are those of Karagiannis et al. (2019), section 7."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from . import evidence
from .candidates import field_number
from .claims import BACK_REFERENCE, Claim, fill
from .english.triples import DATES_FROM
from .mentions import dates, is_date, years
from .words import content, names, word_pattern, word_set, words

WEIGHTS = 0.4, 0.15, 0.25, 0.2  # subject, predicate, object, complexity; the paper gives none
HITS = 0.29  # the share of EM's log-odds that labels bear out, by benchmarks/akb_hits.py
_MIN_TRIPLES = 3  # of a predicate, for its score to be computed
_RARE_PREDICATE = 0.2
_FLAW = 0.3  # the share of its score that a triple keeps for each
_UNNAMED = word_pattern("(?i:<definite>) [a-z]")
_WORDY = 16  # words in a triple
_MASS_EDIT = 5  # pages; one swap on more of them is a renaming or a change of office


# Given each entry's hits for its old and its new sentence, and its keywords: what they add to its log-odds.
HitOdds = Callable[[Sequence[tuple[int, int]], Sequence[Collection[str]]], Sequence[float]]


class Entry(NamedTuple):
    """What the ranking knows of an entry. `depth` and `edges` measure its sentence's parse tree."""

    page_id: int
    timestamp: int  # 0 if unknown
    claim: Claim
    evidence: tuple[str, ...]
    depth: int
    edges: int
    old_hits: int = 0
    new_hits: int = 0


class Rank(NamedTuple):
    """An entry's confidence and score, and all the evidence behind them."""

    confidence: float
    score: float
    evidence: tuple[str, ...]
    due: int | None  # when its age next changes the confidence


def _qualities(entries: Sequence[Entry]) -> Iterator[float]:
    """For each entry, the weighted sum of the paper's four scores."""
    triples = [fill(entry.claim.frame, entry.claim.wrong) for entry in entries]
    pairs = [(words(triple.subject), words(triple.predicate)) for triple in triples]
    # Counted by page, so that an article's subject is not called ambiguous for having many entries.
    uses = {(entry.page_id, word) for entry, pair in zip(entries, pairs, strict=True) for word in pair[0]}
    frequency = Counter(word for _, word in uses)
    of_subject, of_pair = Counter(subject for subject, _ in pairs), Counter(pairs)
    shares = defaultdict(list)
    for subject, predicate in pairs:
        shares[predicate].append(of_pair[subject, predicate] / of_subject[subject])
    of_predicate = {verb: 1 - fmean(own) for verb, own in shares.items() if len(own) >= _MIN_TRIPLES}
    sizes = [[entry.depth for entry in entries], [entry.edges for entry in entries]]
    (depth, depth_spread), (edges, edges_spread) = ((fmean(size), pstdev(size) or 1.0) for size in sizes)
    for entry, triple, (subject, predicate) in zip(entries, triples, pairs, strict=True):
        commonest = max((frequency[word] for word in subject), default=len(entries) + 1)
        # The paper's formula grows with the deviation, so that must be how much simpler the sentence is.
        simpler = ((depth - entry.depth) / depth_spread + (edges - entry.edges) / edges_spread) / 2
        scores = (
            1 / (1 + math.log(commonest)),
            of_predicate.get(predicate, _RARE_PREDICATE),
            1 / (1 + math.ceil(math.log10(1 + len(triple.object)))),
            1 - 1 / (max(simpler, 0) ** 2 + 1),
        )
        yield sum(weight * score for weight, score in zip(WEIGHTS, scores, strict=True))


def _clarity(claim: Claim) -> float:
    """The share of its score that a triple keeps. The paper's scores cannot tell if it needs its article."""
    subject, predicate, object_ = fill(claim.frame, claim.wrong)
    text = f"{subject} {predicate} {object_}"
    is_count = not (claim.field or names(claim.wrong) or is_date(claim.wrong))
    flaws = (
        not claim.verb,
        claim.is_local,
        claim.is_local and not content(subject),  # a pronoun
        set(words(object_)) <= set(words(subject)),
        len(names(subject)) < 2 and subject != claim.topic,  # a surname, or one word of a title
        _UNNAMED.match(subject),
        claim.nested or predicate == DATES_FROM,
        BACK_REFERENCE.search(f"{predicate} {object_}"),
        not word_set("relative_times").isdisjoint(words(text)),
        dates(text) and not years(text),
        is_count and not years(text) and not names(object_),  # "scored 24 goals", but when?
        field_number(claim.field) and not claim.group,  # of which office or club?
        claim.verb in word_set("reporting") and len(content(predicate)) < 2,  # its clause is left out
        not (claim.field or claim.verb == "be") and object_ not in claim.sentence,  # pieced together
        not content(object_.rpartition(" ")[2]),  # cut short
        len(words(text)) > _WORDY,
        claim.verb == "be" and predicate in word_set("copulas") and object_[:1].isdigit(),  # "Lee was 37"
    )
    return float(_FLAW ** sum(map(bool, flaws)))


def _fix(claim: Claim) -> tuple[object, ...]:
    """What two pages must share to have made the same fix. Two numbers alone coincide too easily."""
    numeric = any(word[0].isdigit() for word in words(claim.wrong))
    return words(claim.wrong), words(claim.right), tuple(claim.anchors) if numeric else claim.verb


def rank(entries: Sequence[Entry], as_of: int, hit_odds: HitOdds) -> list[Rank]:
    """The rank of each entry. `hit_odds` is asked only if any entry has a hit."""
    if not entries:
        return []
    hits = [(entry.old_hits, entry.new_hits) for entry in entries]
    all_odds: Sequence[float] = [0.0] * len(hits)
    if any(map(any, hits)):
        all_odds = hit_odds(hits, [content(entry.claim.sentence) for entry in entries])
    pages = defaultdict(set)
    fixes = [_fix(entry.claim) for entry in entries]
    for entry, fix in zip(entries, fixes, strict=True):
        pages[fix].add(entry.page_id)
    ranks = []
    for entry, fix, odds, quality in zip(entries, fixes, all_odds, _qualities(entries), strict=True):
        is_fresh = entry.timestamp and as_of - entry.timestamp < evidence.SETTLED
        repeated = ["same_fix"] if 1 < len(pages[fix]) <= _MASS_EDIT else []
        found = (*entry.evidence, *repeated, *(["fresh"] if is_fresh else []))
        confidence = evidence.confidence(found, HITS * float(odds))
        score = confidence * quality * _clarity(entry.claim)
        if odds:
            found += ("other texts agree" if odds > 0 else "other texts disagree",)
        due = entry.timestamp + evidence.SETTLED if is_fresh else None
        ranks.append(Rank(round(confidence, 4), round(score, 4), found, due))
    return ranks
