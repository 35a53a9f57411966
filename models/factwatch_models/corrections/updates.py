"""Tells a value that went out of date from one that was never true."""

import re

from ..records import year_of
from .candidates import Candidate, field_words
from .english.triples import Reading
from .english.wordnet import EVENT, QUANTITY, TIME, WordNet
from .mentions import as_date, dates, figures, years
from .words import READER, content, word_list, word_pattern, word_set, words

_TERM = 2  # years
_DATED = word_pattern(r"\b<dated>\W+(?:the )?(?:\w+ ){0,2}$", re.I)
_NOW = word_pattern(r"\b<now>\b", re.I)
_BY = re.compile(r"\bby (?:the end of )?$", re.I)
_AT_LEAST = word_pattern(r"\b<at_least> \W*$", re.I)
_BOUND = word_pattern(r"\b(?:<at_least>|<roughly>) \W*$", re.I)


def is_ahead(candidate: Candidate) -> bool:
    """Whether the new value is a year that had not begun."""
    edited = candidate.timestamp
    return bool(candidate.is_time and edited) and min(years(candidate.right), default=0) > year_of(edited)


def _grew(candidate: Candidate) -> bool:
    if candidate.is_time:
        old, new = ([found.date for found in dates(value)] for value in candidate.values)
        return new > old if old else READER.month_of(candidate.right) > READER.month_of(candidate.wrong)
    was, now = map(figures, candidate.values)
    return bool(was and now) and now[0].amount > was[0].amount


def is_bound(candidate: Candidate) -> bool:
    """Whether the figure is only a bound or a guess, which another may agree with: "over 25 years"."""
    return candidate.is_count and bool(_BOUND.search(candidate.before))


def is_measure(candidate: Candidate, wordnet: WordNet) -> bool:
    """Whether the figure is a length, a weight or the like, which seldom changes as counts do."""
    unit = next(iter(words(candidate.after[:30])), "")
    is_word = unit.isalpha() and len(unit) > 2 and unit not in word_set("not_units")
    return unit in word_set("units") or (is_word and wordnet.category(unit) == QUANTITY)


def _is_event(word: str, wordnet: WordNet) -> bool:
    if any(lemma != word for lemma in wordnet.lemmas(word, "v")) and not word.endswith(("s", "ing")):
        return True  # a past tense
    categories = [sense.category for sense in wordnet.senses(word, "n", 2)]
    return word == "end" or categories[:1] == [EVENT] or categories == [TIME, EVENT]


def names_event(field: str, wordnet: WordNet) -> bool:
    """Whether an infobox field's name tells of something that has happened, as "born" and "deathplace" do."""
    for word in content(field_words(field)):
        heads = [word[:cut] for cut in range(4, len(word) - 3) if wordnet.senses(word[cut:], "n", 1)]
        if any(_is_event(part, wordnet) for part in (word, *heads)):
            return True
    return False


def by_wording(candidate: Candidate, wordnet: WordNet) -> bool:
    """Whether the summary, the field's name or the sentence's words show an update. It needs no parse."""
    summary, swap, before = candidate.summary, candidate.swap, candidate.before
    if (summary.updates and not (summary.fixes and summary.contrasts)) or _DATED.search(before):
        return True
    if candidate.field:
        return _field_moved(candidate, wordnet)
    if _NOW.search(f"{swap.old_sentence} {swap.new_sentence}"):
        return not candidate.is_time or is_recent(candidate) or (not swap.timestamp and _grew(candidate))
    if summary.fixes or not (candidate.is_count or candidate.is_time):
        return False
    if candidate.is_time and ((_BY.search(before) and _grew(candidate)) or _is_next_time(candidate)):
        return True
    # A figure that moves on together with its year is a newer figure.
    is_later = swap.others and _last_year(swap.new_sentence) > max(years(swap.old_sentence), default=9999)
    if is_later and (candidate.is_count or word_set("surveys").intersection(words(swap.old_sentence))):
        return True
    is_share = candidate.after.startswith(("%", " per"))
    tallies = _AT_LEAST.search(before) or not (is_share or word_set("tallying").isdisjoint(words(before)))
    return candidate.is_count and bool(tallies) and _grew(candidate) and not summary.contrasts


def _last_year(text: str) -> int:
    return max(years(text), default=0)


def _is_next_time(candidate: Candidate) -> bool:
    """Whether a recent year moved on by a term or more, as that of the latest election does."""
    old, new, edited = _last_year(candidate.wrong), _last_year(candidate.right), candidate.timestamp
    return bool(edited) and _TERM <= new - old <= 3 * _TERM and new >= year_of(edited) - _TERM


def is_recent(candidate: Candidate) -> bool:
    """Whether the new date was news, or still ahead, when the edit was made."""
    return bool(candidate.timestamp) and _last_year(candidate.right) >= year_of(candidate.timestamp) - 1


def _counts(candidate: Candidate, wordnet: WordNet) -> bool:
    """Whether a field's number is a figure that only looks like a year, as a density of 1524 does."""
    is_dating = any(wordnet.category(word) == TIME for word in content(field_words(candidate.field)))
    return not is_dating and not any(char.isdigit() for char in candidate.before + candidate.after)


def _field_moved(candidate: Candidate, wordnet: WordNet) -> bool:
    summary, is_event = candidate.summary, names_event(candidate.field, wordnet)
    if summary.fixes and is_event:
        return False
    is_figure = candidate.wrong.isdecimal() and not is_event and _counts(candidate, wordnet)
    if is_figure or not candidate.is_time:
        return not (is_event or summary.fixes or summary.contrasts)
    # An editor cannot have got wrong what had not happened yet.
    was, now = map(as_date, candidate.values)
    if was and now and candidate.entered and is_event:
        return max(was.end, now.start) >= candidate.entered and now >= was
    old, new = map(_last_year, candidate.values)
    return new >= year_of(candidate.entered or candidate.timestamp) - 1 and new >= old


def by_tense(candidate: Candidate, reading: Reading, wordnet: WordNet) -> bool:
    """Whether it changes a plan, or a count or office in the present tense that the summary does not fix."""
    summary, predicate = candidate.summary, reading.frame.predicate
    if reading.tense == "future":
        return True
    if reading.tense != "present" or summary.fixes:
        return False
    if candidate.is_time:
        return is_recent(candidate)
    if candidate.is_count:
        return not is_measure(candidate, wordnet)
    employed = any(predicate.endswith(f" {word}") for word in word_list("employed"))
    holder = reading.verb == "be" and (reading.types == ("PERSON", "PERSON") or employed)
    return (holder or not word_set("passing").isdisjoint(words(predicate))) and not summary.contrasts
