"""Tells a value that went out of date from one that was never true."""

import re
from itertools import product

from ..records import year_of
from ..wikitext.values.units import measures
from .candidates import Candidate
from .english.triples import Reading
from .english.wordnet import QUANTITY, WordNet
from .mentions import dates, figures, years
from .words import READER, word_list, word_pattern, word_set, words

_TERM = 2  # years
_LATELY = 12  # years, within which the latest census lies
_REMEASURED, _JUMP = 1.1, 1.25  # ratios, below which a length is only more exact, and a count has only grown
_DATED = word_pattern(r"\b<dated>\W+(?:<articles> )?(?:\w+ ){0,2}$", re.I)
_NOW = word_pattern(r"\b<now>\b", re.I)
_BY = word_pattern(r"\b<deadlines> $", re.I)
_RANK = word_pattern(r"<before_rank> ?$", re.I)
_RANKING = word_pattern(r"\b<ranking>\b", re.I)
_SHARE = word_pattern("<shares>")
_TALLY = word_pattern(r"\b<tallying>\b", re.I)
_AT_LEAST = word_pattern(r"\b<at_least> \W*$", re.I)
_BOUND = word_pattern(r"\b(?:<at_least>|<roughly>) \W*$", re.I)


def is_ahead(candidate: Candidate) -> bool:
    """Whether the new value is a year that had not begun."""
    edited = candidate.timestamp
    return bool(candidate.is_time and edited) and min(years(candidate.right), default=0) > year_of(edited)


def grew(candidate: Candidate) -> bool:
    """Whether the new value is the later or the larger one."""
    if candidate.is_time:
        old, new = ([found.date for found in dates(value)] for value in candidate.values)
        return new > old if old else READER.month_of(candidate.right) > READER.month_of(candidate.wrong)
    was, now = map(figures, candidate.values)
    return bool(was and now) and now[0].amount > was[0].amount


def is_bound(candidate: Candidate) -> bool:
    """Whether the figure is only a bound or a guess, which another may agree with: "over 25 years"."""
    return candidate.is_count and bool(_BOUND.search(candidate.before))


def is_share(candidate: Candidate) -> bool:
    """Whether the figure is a percentage or a rate, and so no running total."""
    return "%" in candidate.wrong or bool(_SHARE.match(candidate.after))


def is_measure(candidate: Candidate, wordnet: WordNet) -> bool:
    """Whether the figure is a length, a weight or the like, which seldom changes as counts do."""
    unit = next(iter(words(candidate.after[:30])), "")
    is_word = unit.isalpha() and len(unit) > 2 and unit not in word_set("not_units")
    return unit in word_set("units") or (is_word and wordnet.category(unit) == QUANTITY)


def by_wording(candidate: Candidate) -> bool:
    """Whether the summary, the field's name or the sentence's words show an update. It needs no parse."""
    summary, swap, before = candidate.summary, candidate.swap, candidate.before
    if (summary.updates and not (summary.fixes and summary.contrasts)) or _DATED.search(before):
        return True
    if candidate.field:
        return _field_moved(candidate)
    if _NOW.search(f"{swap.old_sentence} {swap.new_sentence}"):
        return not candidate.is_time or is_recent(candidate) or (not swap.timestamp and grew(candidate))
    if summary.fixes or not (candidate.is_count or candidate.is_time):
        return False
    if candidate.is_time and ((_BY.search(before) and grew(candidate)) or _is_next_time(candidate)):
        return True
    # A figure that moves on together with its year is a newer figure.
    is_later = swap.others and _last_year(swap.new_sentence) > max(years(swap.old_sentence), default=9999)
    if is_later and (candidate.is_count or word_set("surveys").intersection(words(swap.old_sentence))):
        return True
    if not candidate.is_count or summary.contrasts:
        return False
    if _RANK.search(before) and _RANKING.search(swap.old_sentence):
        return not grew(candidate)  # a best place only gets better
    tallies = _TALLY.search(swap.old_sentence) and not is_share(candidate)
    return bool(tallies or _AT_LEAST.search(before)) and grew(candidate)


def _last_year(text: str) -> int:
    return max(years(text), default=0)


def _is_next_time(candidate: Candidate) -> bool:
    """Whether a recent year moved on by a term or more, as that of the latest election does."""
    old, new, edited = _last_year(candidate.wrong), _last_year(candidate.right), candidate.timestamp
    return bool(edited) and _TERM <= new - old <= 3 * _TERM and new >= year_of(edited) - _TERM


def is_recent(candidate: Candidate) -> bool:
    """Whether the new date was news, or still ahead, when the edit was made."""
    return bool(candidate.timestamp) and _last_year(candidate.right) >= year_of(candidate.timestamp) - 1


def _field_moved(candidate: Candidate) -> bool:
    """An editor cannot have got wrong what had not happened yet."""
    if candidate.summary.fixes or not candidate.dates:
        return False
    old, new = candidate.dates
    return new >= old and max(old.end, new.start) >= (candidate.entered or candidate.timestamp)


def by_values(candidate: Candidate) -> bool:
    """Whether time alone can explain the change, where no words tell what the values are of.

    It cannot explain a date that stays in the past, another length, or a jump in a figure whose date stays.
    """
    if candidate.dates:
        old, new = candidate.dates
        return new > old and new.year > year_of(candidate.timestamp) - _LATELY
    if not candidate.figures:
        return True
    sentences = candidate.swap.old_sentence, candidate.swap.new_sentence
    before, after = ([found.date for found in dates(text, candidate.reader)] for text in sentences)
    kinds = {measures(figure.unit) for figure in candidate.figures}
    if before != after or len(kinds) > 1 or is_share(candidate):
        return True
    # "1.234" has two readings, and either may be meant.
    pairs = product(*(map(abs, figure.readings) for figure in candidate.figures))
    ratio = min(max(pair) / (min(pair) or 1) for pair in pairs)
    if kinds == {"length"}:
        return ratio < _REMEASURED
    return ratio < _JUMP or not (kinds == {"area"} or (before and not candidate.field))


def by_tense(candidate: Candidate, reading: Reading, wordnet: WordNet) -> bool:
    """Whether it changes a plan, or an unexplained count or state in the present tense."""
    if reading.tense == "future":
        return True
    if reading.tense != "present" or candidate.summary.fixes:
        return False
    if candidate.is_time:
        return is_recent(candidate)
    if candidate.is_count:
        return not is_measure(candidate, wordnet)
    return is_passing(reading) and not (candidate.summary.contrasts or candidate.is_named)


def is_passing(reading: Reading) -> bool:
    """Whether the sentence tells who holds an office, or where someone lives or works."""
    predicate = reading.frame.predicate
    employed = any(predicate.endswith(f" {word}") for word in word_list("employed"))
    holder = reading.verb == "be" and (reading.types == ("PERSON", "PERSON") or employed)
    return holder or not word_set("passing").isdisjoint(words(predicate))
