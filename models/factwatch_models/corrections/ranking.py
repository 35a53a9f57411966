"""Confidence and score of all entries. The four scores are those of Karagiannis et al. (2019), section 7."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from . import evidence
from .claims import Claim, fill
from .english.clarity import clarity
from .words import content, words

WEIGHTS = 0.4, 0.15, 0.25, 0.2  # subject, predicate, object, complexity; the paper gives none
_MIN_TRIPLES = 3  # of a predicate, for its score to be computed
_RARE_PREDICATE = 0.2
_MASS_EDIT = 5  # pages; one swap on more of them is a renaming or a change of office


# Given each entry's hits for its old and its new sentence, and its keywords: what they add to its log-odds.
HitOdds = Callable[[Sequence[tuple[int, int]], Sequence[Collection[str]]], Sequence[float]]


class Entry(NamedTuple):
    page_id: int
    timestamp: int  # 0 if unknown
    claim: Claim
    evidence: tuple[str, ...]
    depth: int
    edges: int
    old_hits: int = 0
    new_hits: int = 0


class Rank(NamedTuple):
    confidence: float
    score: float
    evidence: tuple[str, ...]
    due: int | None  # when its age next changes the confidence


def four_scores(entries: Sequence[Entry]) -> list[tuple[float, float, float, float]]:
    triples = [fill(entry.claim.frame, entry.claim.wrong) for entry in entries]
    subjects = [words(triple.subject) for triple in triples]
    predicates = [words(triple.predicate) for triple in triples]
    # Counted by page, so that an article's subject is not called ambiguous for having many entries.
    uses = {
        (entry.page_id, word) for entry, subject in zip(entries, subjects, strict=True) for word in subject
    }
    frequency = Counter(word for _, word in uses)
    of_subject, of_pair = Counter(subjects), Counter(zip(subjects, predicates, strict=True))
    shares = defaultdict(list)
    for subject, predicate in zip(subjects, predicates, strict=True):
        shares[predicate].append(of_pair[subject, predicate] / of_subject[subject])
    of_predicate = {one: 1 - fmean(all_) for one, all_ in shares.items() if len(all_) >= _MIN_TRIPLES}
    sizes = [[entry.depth for entry in entries], [entry.edges for entry in entries]]
    norms = [(fmean(size), pstdev(size) or 1.0) for size in sizes]
    scores = []
    for entry, triple, subject, predicate in zip(entries, triples, subjects, predicates, strict=True):
        commonest = max((frequency[word] for word in subject), default=len(entries) + 1)
        # The paper's formula grows with the deviation, so that must be how much simpler the sentence is.
        simpler = fmean(
            (mean - size) / spread
            for size, (mean, spread) in zip((entry.depth, entry.edges), norms, strict=True)
        )
        scores.append(
            (
                1 / (1 + math.log(commonest)),
                of_predicate.get(predicate, _RARE_PREDICATE),
                1 / (1 + math.ceil(math.log10(1 + len(triple.object)))),
                1 - 1 / (max(simpler, 0) ** 2 + 1),
            )
        )
    return scores


def _fix(claim: Claim) -> tuple[object, ...]:
    """What two pages must share to have made the same fix. Two numbers alone coincide too easily."""
    numeric = any(word[0].isdigit() for word in words(claim.wrong))
    return words(claim.wrong), words(claim.right), tuple(claim.anchors) if numeric else claim.verb


def rank(entries: Sequence[Entry], as_of: int, hit_odds: HitOdds) -> list[Rank]:
    """The rank of each entry. `hit_odds` is asked only if any entry has a hit."""
    if not entries:
        return []
    hits = [(entry.old_hits, entry.new_hits) for entry in entries]
    has_hits = any(map(any, hits))
    all_odds = (
        hit_odds(hits, [content(entry.claim.sentence) for entry in entries])
        if has_hits
        else [0.0] * len(hits)
    )
    pages = defaultdict(set)
    fixes = [_fix(entry.claim) for entry in entries]
    for entry, fix in zip(entries, fixes, strict=True):
        pages[fix].add(entry.page_id)
    ranks = []
    for entry, fix, odds, scores in zip(entries, fixes, all_odds, four_scores(entries), strict=True):
        aged, next_age = evidence.of_age(as_of - entry.timestamp) if entry.timestamp else ([], None)
        repeated = ["the same fix on another page"] if 1 < len(pages[fix]) <= _MASS_EDIT else []
        found = (*entry.evidence, *repeated, *aged)
        confidence = evidence.confidence(found, float(odds))
        quality = sum(weight * score for weight, score in zip(WEIGHTS, scores, strict=True))
        score = confidence * quality * clarity(entry.claim)
        if odds:
            found += ("other texts agree" if odds > 0 else "other texts disagree",)
        ranks.append(
            Rank(round(confidence, 4), round(score, 4), found, next_age and entry.timestamp + next_age)
        )
    return ranks
