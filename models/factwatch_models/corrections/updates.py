"""Tells a value that went out of date from one that was never true."""

import re
import time

from .candidates import Candidate, field_words
from .english.triples import Reading
from .english.wordnet import EVENT, QUANTITY, TIME, WordNet
from .mentions import as_date, dates, figures, years
from .summaries import read_summary
from .words import ENGLISH, content, vocabulary, words

_TERM = 2  # years
_DATED = re.compile(
    r"\b(?:as[ -](?:of|at)|through|updated|accessed|retrieved)\W+(?:the )?(?:\w+ ){0,2}$", re.I
)
_NOW = re.compile(
    r"\b(?:as[ -]of|current(?:ly)?|presently|at present|now(?! (?:the|known|called|part|in)\b)|today"
    r"|so far|to date|thus far|still|latest|most recent(?:ly)?|incumbent(?!,? (?-i:[A-Z]))"
    r"|upcoming|scheduled|all-time)\b",
    re.I,
)
_BY = re.compile(r"\bby (?:the end of )?$", re.I)
_AT_LEAST = re.compile(r"\b(?:over|more than|at least|nearly|almost|exceed\w*|surpass\w*) \W*$", re.I)
_ROUGHLY = re.compile(r"\b(?:about|around|approximately|roughly|under|less than|up to) \W*$", re.I)
_SURVEY = vocabulary(
    "census estimate estimated population ranked ranking rank rating rated score poll survey"
)
_TALLYING = vocabulary(
    "grossed sold viewed downloaded earned received translated scored capped appeared collected"
)
# States that end, when said in the present tense.
_PASSING = vocabulary(
    "lives live resides reside plays works serves represents represented owned owns led leads headed managed "
    "coached operated sponsored hosted chaired teaches competes signed married airs employs drives rides"
)
_UNITS = vocabulary("m km cm mm ft mi kg lb lbs sq ha mph kw mw hp c f")


def _year(timestamp: int) -> int:
    return time.gmtime(timestamp).tm_year


def is_ahead(one: Candidate) -> bool:
    """Whether the new value is a year that had not begun."""
    return bool(one.is_time and one.swap.timestamp) and min(years(one.right), default=0) > _year(
        one.swap.timestamp
    )


def _grew(one: Candidate) -> bool:
    if one.is_time:
        old, new = ([found.date for found in dates(value)] for value in (one.wrong, one.right))
        return new > old if old else ENGLISH.month_of(one.right) > ENGLISH.month_of(one.wrong)
    was, now = figures(one.wrong), figures(one.right)
    return bool(was and now) and now[0].amount > was[0].amount


def is_bound(one: Candidate) -> bool:
    """Whether the figure is only a bound or a guess, which another may agree with: "over 25 years"."""
    return one.is_count and bool(_AT_LEAST.search(one.before) or _ROUGHLY.search(one.before))


def is_measure(one: Candidate, wordnet: WordNet) -> bool:
    """A length, a weight or the like, which seldom changes as counts do."""
    unit = next(iter(words(one.after[:30])), "")
    return unit in _UNITS or (
        unit.isalpha()
        and unit not in ("million", "billion", "thousand", "percent", "per")
        and len(unit) > 2
        and wordnet.category(unit) == QUANTITY
    )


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


def by_wording(one: Candidate, wordnet: WordNet) -> bool:
    """What shows without a parse."""
    summary = read_summary(one.edit.comment)
    sentence = one.swap.old_sentence
    if (summary.updates and not (summary.fixes and summary.contrasts)) or _DATED.search(one.before):
        return True
    if one.field:
        return _field_moved(one, wordnet)
    if _NOW.search(f"{sentence} {one.swap.new_sentence}"):
        return not one.is_time or is_recent(one) or (not one.swap.timestamp and _grew(one))
    if one.is_time and _BY.search(one.before) and _grew(one) and not summary.fixes:
        return True
    if one.is_time and _is_next_time(one) and not summary.fixes:
        return True
    if not one.is_count and not (one.swap.others and one.is_time):
        return False
    # A figure that moves on together with its year is a newer figure.
    later = max(years(one.swap.new_sentence), default=0) > max(years(sentence), default=9999)
    if (
        later
        and one.swap.others
        and not summary.fixes
        and (one.is_count or not _SURVEY.isdisjoint(words(sentence)))
    ):
        return True
    is_share = one.after.startswith(("%", " per"))
    tallies = _AT_LEAST.search(one.before) or not (is_share or _TALLYING.isdisjoint(words(one.before)))
    return one.is_count and bool(tallies) and _grew(one) and not (summary.fixes or summary.contrasts)


def _is_next_time(one: Candidate) -> bool:
    """Whether a recent year moved on by a term or more, as that of the latest election does."""
    old, new = (max(years(value), default=0) for value in (one.wrong, one.right))
    return (
        bool(one.swap.timestamp)
        and _TERM <= new - old <= 3 * _TERM
        and new >= _year(one.swap.timestamp) - _TERM
    )


def is_recent(one: Candidate) -> bool:
    """Whether the new date was news, or still ahead, when the edit was made."""
    return bool(one.swap.timestamp) and max(years(one.right), default=0) >= _year(one.swap.timestamp) - 1


def _counts(one: Candidate, wordnet: WordNet) -> bool:
    """Whether a field's number is a figure that only looks like a year, as a density of 1524 does."""
    label = content(field_words(one.field))
    is_dating = names_event(one.field, wordnet) or any(wordnet.category(word) == TIME for word in label)
    return not is_dating and not any(char.isdigit() for char in one.before + one.after)


def _field_moved(one: Candidate, wordnet: WordNet) -> bool:
    if read_summary(one.edit.comment).fixes and names_event(one.field, wordnet):
        return False
    if one.is_time and not (one.wrong.isdecimal() and _counts(one, wordnet)):
        # An editor cannot have got wrong what had not happened yet.
        was, now = as_date(one.wrong), as_date(one.right)
        if was and now and one.entered and names_event(one.field, wordnet):
            return max(was.end, now.start) >= one.entered and now >= was
        old, new = (max(years(value), default=0) for value in (one.wrong, one.right))
        return new >= _year(one.entered or one.swap.timestamp) - 1 and new >= old
    summary = read_summary(one.edit.comment)
    return not (names_event(one.field, wordnet) or summary.fixes or summary.contrasts)


def by_tense(one: Candidate, reading: Reading, wordnet: WordNet) -> bool:
    """Plans, and counts and offices in the present tense, unless the summary calls the old value wrong."""
    summary = read_summary(one.edit.comment)
    if reading.tense == "future":
        return True
    if reading.tense != "present" or summary.fixes:
        return False
    if one.is_time:
        return is_recent(one)
    if one.is_count:
        return not is_measure(one, wordnet)
    employed = reading.frame.predicate.endswith((" for", " with", " at"))
    holder = reading.verb == "be" and (reading.types == ("PERSON", "PERSON") or employed)
    return (holder or not _PASSING.isdisjoint(words(reading.frame.predicate))) and not summary.contrasts
