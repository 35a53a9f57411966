"""The sentences that look ahead and name no time, such as "Their next album will be titled Ash"."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..languages import Phrases
from ..wikitext.values import Date
from .article import Article
from .parts import Sentence
from .passages import Hint, Passage, passages, start_of_sentence
from .promises import CUE_REACH, FIRST_YEAR, cues_in, ends_in_past, promise_in
from .reference_dates import cited_date


class Plan(NamedTuple):
    """A sentence that looks ahead, and the time from which it does so."""

    sentence: Sentence
    written: Date
    start: int  # of the words that look ahead, in the plain text


def _is_likely(words: Phrases, wikitext: str, offset: int) -> object:
    if words.words("plan").search(wikitext, max(offset - CUE_REACH // 2, 0), offset + CUE_REACH):
        return True
    return words.pattern("<dated_news>").search(start_of_sentence(wikitext, offset))


def _is_open(text: str, cue: re.Match[str], words: Phrases) -> bool:
    """Whether a cue tells of one event that is still awaited, and is no step in a story."""
    before, plan = text[: cue.start()], words.words("plan").search(text, cue.start())
    if cue.lastindex or words.words("told_on").search(text, cue.end()):
        return False
    if plan and plan.start() < cue.end():
        return bool(words.words("announcing").search(before)) or not ends_in_past(before, words)
    is_news = words.pattern("<dated_news>").search(before)
    return bool(is_news and not words.words("arrangement").match(text, cue.start()))


def _plan(passage: Passage) -> Plan | None:
    sentence, text = passage.sentence, passage.own_text
    article, words = sentence.article, sentence.article.profile.language.time
    start = next((cue.start() for cue in cues_in(text, words) if _is_open(text, cue, words)), None)
    if start is None or words.words("no_plan").search(text) or promise_in(passage):
        return None
    if any(found.start > start for found in sentence.dates):  # it may be the planned time, and lie ahead
        return None
    known = [*(found.date for found in sentence.dates), cited_date(article, sentence.references)]
    written = max(filter(None, known), default=Date.from_time(article.newest.timestamp))
    return Plan(sentence, written, start) if written.year >= FIRST_YEAR else None


def plans(article: Article) -> Iterator[Plan]:
    """Each is dated by the last date that it tells of or cites, or else by the article's last edit."""
    is_likely = partial(_is_likely, article.profile.language.time)
    return filter(None, map(_plan, passages(article, Hint.PROMISE, is_likely)))
