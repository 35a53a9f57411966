"""What people get wrong: the statistics of section 8.4 of the anti-knowledge base paper."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..records import Correction
from ..wikitext.words import written_words
from .mentions import as_date, figures
from .words import FUNCTION_WORDS

# The upper ends of the bins; one more bin takes the rest.
NUMERIC_BINS = (1, 2, 3, 5, 10, 30, 100, 1000)
EDIT_BINS = (2, 4, 6, 8, 10, 13, 16, 20)
LENGTH_BINS = (50, 100, 150, 200, 250, 300)
MIN_ENTRIES = 3  # with fewer, a predicate's boost is mostly chance


Phrase = tuple[str, ...]


class Swaps(NamedTuple):
    """The raw input: how many swaps were judged, and the kind and old sentence of a sample of them."""

    total: int
    sample: Sequence[tuple[str, str]]


class Bin(NamedTuple):
    """The corrections in one bar of a histogram."""

    label: str
    entries: int
    share: float
    with_hits: int
    repeated: float | None  # the mean of h_O / (h_O + h_U): how often other texts make the same mistake


class Predicate(NamedTuple):
    """A verb or field name, and how many times as common it is in corrections as in all swaps."""

    name: str
    entries: int
    swaps: int  # estimated, if the swaps are a sample
    boost: float


class Insights(NamedTuple):
    """Histograms of corrections by numeric distance, edit distance and sentence length; and predicates."""

    entries: int
    swaps: int
    numeric: list[Bin]
    edit: list[Bin]
    length: list[Bin]
    swap_lengths: list[float]  # the share of all swaps in each bin of `length`
    predicates: list[Predicate]


def _numbers(value: str) -> list[float]:
    date = as_date(value)
    return [date.year, date.day] if date else [figure.amount for figure in figures(value)]


def numeric_distance(old: str, new: str) -> float | None:
    """How far apart two values are; None unless exactly one number differs, such as a date's day or year."""
    was, now = _numbers(old), _numbers(new)
    if len(was) != len(now):
        return None
    gaps = [abs(before - after) for before, after in zip(was, now, strict=True) if before != after]
    return round(gaps[0], 9) if len(gaps) == 1 else None


def _labels(ends: Sequence[int]) -> list[str]:
    inner = (f"{high:,}" if high == low + 1 else f"{low + 1:,}–{high:,}" for low, high in pairwise(ends))
    return [f"≤{ends[0]:,}", *inner, f">{ends[-1]:,}"]


def histogram(measured: Iterable[tuple[float, Correction]], ends: Sequence[int]) -> list[Bin]:
    """The bins of the corrections by their measure: one up to each of `ends`, and one for the rest."""
    groups: list[list[Correction]] = [[] for _ in range(len(ends) + 1)]
    for value, entry in measured:
        groups[bisect_left(ends, value)].append(entry)
    total, bins = sum(map(len, groups)) or 1, []
    for label, group in zip(_labels(ends), groups, strict=True):
        odds = [entry.old_hits / hits for entry in group if (hits := entry.old_hits + entry.new_hits)]
        mean = sum(odds) / len(odds) if odds else None
        bins.append(Bin(label, len(group), len(group) / total, len(odds), mean))
    return bins


def _phrase(text: str) -> Phrase:
    found = written_words(text.casefold())
    return tuple(word for word in found if word.isalpha() and word not in FUNCTION_WORDS)


def _count(phrases: Collection[Phrase], sentences: Iterable[str]) -> Counter[Phrase]:
    """How many sentences hold each phrase, function words aside."""
    sizes = defaultdict(set)
    for phrase in phrases:
        sizes[phrase[0]].add(len(phrase))
    counts: Counter[Phrase] = Counter()
    for words in map(_phrase, sentences):
        runs = {words[at : at + size] for at, word in enumerate(words) for size in sizes.get(word, ())}
        counts.update(run for run in runs if run in phrases)
    return counts


def _predicate(entry: Correction) -> Phrase:
    """A field's whole name, or a sentence's verb: "was born in" and "born on" are one."""
    phrase = _phrase(entry.mistake.predicate)
    return phrase if entry.kind == "infobox" else phrase[:1]


def _predicates(
    entries: Sequence[Correction], quotable: Iterable[Correction], swaps: Swaps
) -> Iterator[Predicate]:
    """Most swaps are dropped before they are parsed, so both sides are counted by their words."""
    phrases = set(filter(None, map(_predicate, quotable)))
    among_swaps = _count(phrases, (sentence for _, sentence in swaps.sample))
    for phrase, count in _count(phrases, (entry.old_sentence for entry in entries)).items():
        raw = max(count, round(among_swaps[phrase] * swaps.total / max(len(swaps.sample), 1)))
        yield Predicate(" ".join(phrase), count, raw, count / len(entries) / (raw / max(swaps.total, raw)))


def insights(entries: Sequence[Correction], quotable: Iterable[Correction], swaps: Swaps) -> Insights:
    """The statistics of all `entries`. Only the `quotable` ones lend their words to name a predicate."""
    numeric, edit = [], []
    for entry in entries:
        if entry.kind == "entity" or (entry.kind == "infobox" and not figures(entry.old)):
            edit.append((Levenshtein.distance(entry.old, entry.new), entry))
        elif (distance := numeric_distance(entry.old, entry.new)) is not None:
            numeric.append((distance, entry))
    lengths = ((len(entry.old_sentence), entry) for entry in entries if entry.kind != "infobox")
    raw = Counter(bisect_left(LENGTH_BINS, len(text)) for kind, text in swaps.sample if kind != "infobox")
    predicates = list(_predicates(entries, quotable, swaps))
    predicates.sort(key=lambda row: (-min(row.entries, MIN_ENTRIES), -row.boost, -row.entries, row.name))
    return Insights(
        len(entries),
        swaps.total,
        histogram(numeric, NUMERIC_BINS),
        histogram(edit, EDIT_BINS),
        histogram(lengths, LENGTH_BINS),
        [raw[index] / (raw.total() or 1) for index in range(len(LENGTH_BINS) + 1)],
        predicates,
    )
