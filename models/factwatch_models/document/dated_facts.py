"""The sentences that give a changing fact "as of" some date."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..languages import Phrases
from ..records import year_of
from ..wikitext.values import Date
from ..wikitext.words import years_in
from .article import Article
from .parts import Sentence
from .passages import Hint, Passage, passages

_FIRST_YEAR = 1995  # an earlier figure was history when wikis began
_REACH = 120  # characters on either side of a date, in which the fact that it dates stands
_DATE_REACH = 50  # characters of wikitext from a hint to its year


class DatedFact(NamedTuple):
    """A sentence, and the date that it holds for."""

    sentence: Sentence
    date: Date
    start: int  # of the dating words, in the plain text
    counts_people: bool  # so it may be a census, though it does not say so
    outlasts: bool  # it can change after the subject's end, as sales and records do


def _is_old(words: Phrases, last_year: int, wikitext: str, offset: int) -> bool:
    years = years_in(near := wikitext[offset : offset + _DATE_REACH])
    return bool(years) and _FIRST_YEAR <= years[0] <= last_year and not words.words("census").search(near)


def _fact(passage: Passage) -> DatedFact | None:
    sentence, text = passage.sentence, passage.own_text
    article, words = sentence.article, sentence.article.profile.language.time
    around = " ".join(other.wikitext for other in (*passage.before, sentence))
    if words.words("census").search(around) or words.words("settled").search(text):
        return None
    starts = {cue.end(): cue.start() for cue in words.pattern(r"\b<as_of>").finditer(text)}
    dated = max((found for found in sentence.dates if found.start in starts), default=None)
    if not dated:
        return None
    # Where the paragraph goes on to a later time, the figure is a step of its history.
    later = range(dated.date.year + 1, year_of(article.newest.timestamp) + 1)
    others = (
        other
        for other in (sentence, *passage.after)
        if any(year in later for year in years_in(other.wikitext))
    )
    if any(year in later for other in others for year in years_in(other.text)):
        return None
    before, after = text[max(dated.start - _REACH, 0) : dated.start], text[dated.end : dated.end + _REACH]
    clause = f"{before.rpartition(';')[2]} {after.partition(';')[0]}"
    is_count = words.words("counting").search(clause) and words.pattern("<figure>").search(clause)
    if not (is_count or words.words("lasting").search(clause)):
        return None
    counts_people, outlasts = (
        words.words("inhabitants").search(text),
        words.words("outlasting").search(clause),
    )
    return DatedFact(sentence, dated.date, starts[dated.start], bool(counts_people), bool(outlasts))


def dated_facts(article: Article, last_year: int) -> Iterator[DatedFact]:
    """Those that are dated no later than a year. A census is none, nor is a fact that is told as history."""
    is_old = partial(_is_old, article.profile.language.time, last_year)
    return filter(None, map(_fact, passages(article, Hint.AS_OF, is_old)))


def update_requests(article: Article) -> Iterator[tuple[Sentence, Date]]:
    """Each sentence that an editor wants updated after some date, with that date."""
    words = article.profile.language.time
    for sentence, *_ in passages(article, Hint.UPDATE, lambda wikitext, offset: True):
        # A tag that opens a paragraph is left over from the text before it.
        is_stray = words.pattern(r"\s*\{\{\s*<update_templates>", re.I).match(sentence.wikitext)
        if sentence.update_after and not is_stray:
            yield sentence, sentence.update_after
