"""What an article still looks forward to, and by when that is to happen."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from ..languages import Phrases
from ..wikitext.values import Date, FoundDate, Kind
from .article import Article
from .fields import Box, Field
from .parts import Sentence
from .passages import (
    Hint,
    Passage,
    hinted_fields,
    passages,
    rest_of_sentence,
    start_of_sentence,
    strings,
    without_quotations,
)
from .reference_dates import cited_date

FIRST_YEAR = 2001  # no wiki looked forward to an earlier one
_LEAD_IN = 80  # characters before a date, in which the words that bind it stand
CUE_REACH = 30  # characters of a cue on either side of its hint
_OPENING_LETTER = re.compile(r"(?:^|\()\w")
_OUTCOME_REACH = 3000  # characters of wikitext after a promise
# It has a `lastindex` if the cue has no tense.
_CUE_PATTERN = r"\b(?:(?:<before_action>|(<tenseless_before_action>)) <action>|<promise>|(<tenseless>))\b"


class Basis(Enum):
    """How the promised time is known."""

    STATED = auto()
    CONTEXT = auto()  # it has no year, but the text or a reference shows when it was written
    EDIT = auto()  # it has no year, and was written no later than an edit


class Promise(NamedTuple):
    """That something is yet to happen."""

    due: Date  # it is to happen by the end of this
    basis: Basis = Basis.STATED
    written: Date | None = None  # unless it is stated
    start: int = 0  # of the promising words, in the plain text
    is_reported: bool = False  # someone is said to have announced it


class _Time(NamedTuple):
    """A time as it is written. Without a year, it is the next such day or month, or else `years` ahead."""

    start: int
    end: int
    date: Date
    years: int = 0
    is_relative: bool = False  # "next year", which binds itself and is never a habit

    def after(self, written: Date) -> Date:
        """The latest that it can mean."""
        if self.date.year:
            return self.date
        if not self.date.month:
            return Date(written.year + self.years)
        is_next_year = not written.month or self.date.month < written.month
        return self.date._replace(year=written.year + is_next_year)


def _with_part(found: FoundDate, text: str, article: Article) -> Date:
    """Of "early 2021" the last month, and of a decade the last year."""
    words, date = article.profile.language.time, found.date
    if date.month:
        return date
    if words.pattern(r"<decade>\Z").search(text, found.start, found.end):
        return Date(date.year + 9)
    parts, seasons = words.pairs("parts"), words.pairs("seasons")
    named = words.pattern(rf"({'|'.join(parts | seasons)})(?: \w\w)?[ -]\Z", re.I)
    if not (part := named.search(text, max(found.start - CUE_REACH, 0), found.start)):
        return date
    if part[1].lower() in seasons and words.words("southern").search(article.first_sentence):
        return date
    return Date(date.year, int((parts | seasons)[part[1].lower()]))


def _times(text: str, article: Article) -> list[_Time]:
    """All that a plain text has, in order."""
    words, reader = article.profile.language.time, article.reader
    found = [
        _Time(date.start, date.end, _with_part(date, text, article))
        for date in reader.dates_in(text, yearless=True)
    ]
    vague = words.pattern(r"\b(?:(<this_year>)|(<next_year>)|<some_season>|(<month>)(?! [A-Z]))\b")
    for match in vague.finditer(text):
        if not any(time.start < match.end() + 4 and match.start() < time.end for time in found):
            date = Date(0, reader.month_of(match[3] or ""))
            found.append(_Time(*match.span(), date, int(not match[1]), bool(match[1] or match[2])))
    return sorted(found)


def ends_in_past(text: str, words: Phrases) -> bool:
    """Whether a verb in the past follows the last one in the present."""
    return bool(words.words("any_past").search(words.words("present_verb").split(text)[-1]))


def _is_in_present(text: str, cue: re.Match[str], words: Phrases) -> bool:
    """Whether a cue without a tense takes the present from its sentence."""
    if words.pattern(r"\b<given_up> \Z").search(text, 0, cue.start()):
        return False
    if ends_in_past(text[: cue.start()], words) or words.words("finite_past").search(text, cue.end()):
        return False
    return bool(words.words("present").search(text))


def cues_in(text: str, words: Phrases) -> list[re.Match[str]]:
    """The words that promise something; none in a forecast that is told as history."""
    found = words.pattern(_CUE_PATTERN).finditer(text)
    cues = [cue for cue in found if not cue.lastindex or _is_in_present(text, cue, words)]
    return [] if cues and words.words("foretelling").search(text, 0, cues[0].start()) else cues


def _in_clause(text: str, cue: re.Match[str], times: list[_Time], words: Phrases) -> list[_Time]:
    if not (later := [time for time in times if time.start > cue.start()]):
        return []
    stop = words.pattern("<clause_end>").search(text, cue.end(), later[-1].end)
    return [time for time in later if not stop or time.start < stop.start()]


def _promised(text: str, cue: re.Match[str], times: list[_Time], words: Phrases) -> list[_Time]:
    """The times of the cue's own clause, from the first that is bound to it; or the one that opens it."""
    own = _in_clause(text, cue, times, words)
    for index, time in enumerate(own):
        binding = r"(?:<before_date>|<before_month>)\Z" if time.date.month else r"<before_date>\Z"
        start = max(time.start - _LEAD_IN, cue.start())
        if time.is_relative or words.pattern(binding).search(text, start, time.start):
            return own[index:]
    earlier = [time for time in times if time.end <= cue.start()]
    if earlier and words.pattern(r"<on_completion>\Z").search(text, 0, earlier[-1].start):
        return earlier[-1:]
    if cue.lastindex or words.words("perfect").match(text, cue.start()):
        return []
    is_event = times == earlier and words.words("taking_place").match(text, cue.start())
    if is_event and words.pattern("<dated_subject>").match(text, 0, cue.start()):
        return earlier
    opens = earlier and words.pattern("<opening>").fullmatch(text, 0, earlier[0].start)
    return earlier if opens and not words.words("other_clause").search(text, 0, cue.start()) else []


def _written(passage: Passage, told: list[Date]) -> Date | None:
    """When it was written, at the earliest: the last date that it tells of, cites or follows."""
    sentence = passage.sentence
    before = next((earlier.dates for earlier in reversed(passage.before) if earlier.dates), [])
    dates = [*told, *(found.date for found in before if not told)]
    cited = cited_date(sentence.article, sentence.references)
    latest = max(filter(None, [*dates, cited]), default=None)
    return latest if latest and latest.year >= FIRST_YEAR else None


def _still_ahead(passage: Passage, text: str, cue: re.Match[str], times: list[_Time]) -> list[_Time]:
    """The years of the cue's clause that were not yet over when it was written: "at Warped Tour 2013"."""
    words = passage.sentence.article.profile.language.time
    stated = [time for time in _in_clause(text, cue, times, words) if time.date.year]
    written = _written(passage, _told(times, cue)) if stated else None
    return stated if written and all(written.end < time.date.end for time in stated) else []


def _told(times: list[_Time], cue: re.Match[str]) -> list[Date]:
    """The dates before a cue, such as that of an announcement."""
    return [time.date for time in times if time.date.year and time.end <= cue.start()]


def _last(times: list[_Time], written: Date) -> Date:
    """Each time without a year follows the one before it."""
    dates = [written]
    for time in times:
        dates.append(time.after(dates[-1]))
    return max(dates[1:], key=lambda date: date.end)


def _promise(passage: Passage, text: str, cue: re.Match[str], times: list[_Time]) -> Promise | None:
    article = passage.sentence.article
    words = article.profile.language.time
    if not (own := _promised(text, cue, times, words) or _still_ahead(passage, text, cue, times)):
        return None
    is_reported = bool(words.words("announcing").search(text, 0, cue.start()))
    found = partial(Promise, start=cue.start(), is_reported=is_reported)
    if stated := [index for index, time in enumerate(own) if time.date.year]:
        # A day that follows a bare year lies in it.
        first = own[stated[0]].date
        due = _last([time for time in own[stated[0] :] if time.date.year or first.month], first)
        return found(due) if due.year >= FIRST_YEAR else None
    if words.words("habit").search(text):
        return None
    # A month or a season alone may come every year, unless it is news.
    is_once = any(time.is_relative or time.date.day for time in own)
    if (written := _written(passage, _told(times, cue))) and (is_once or is_reported or written.month):
        return found(_last(own, written), Basis.CONTEXT, written)
    edited = Date.from_time(article.newest.timestamp)
    return found(_last(own, edited), Basis.EDIT, edited) if is_once else None


def _is_likely(words: Phrases, wikitext: str, offset: int) -> object:
    """Whether a time is near, and the hint is part of a cue."""
    if wikitext.endswith(strings(words, "not_before_hint"), 0, offset):
        return False
    has_time = words.pattern("<time_hint>").search
    if not has_time(rest_of_sentence(wikitext, offset)):
        dated = words.pattern(r"(?:^<opening>|^<before_subject>|<on_completion>).{0,12}?<time_hint>")
        if not dated.search(start_of_sentence(wikitext, offset)):
            return False
    cues = words.pattern(_CUE_PATTERN).finditer(wikitext, max(offset - CUE_REACH, 0), offset + 2 * CUE_REACH)
    cue = next((cue for cue in cues if cue.end() > offset), None)
    if not (cue and cue.lastindex):
        return cue
    return not ends_in_past(start_of_sentence(wikitext, offset), words)


def promise_in(passage: Passage) -> Promise | None:
    """The last that a sentence promises for a known time."""
    text, article = passage.own_text, passage.sentence.article
    if not (cues := cues_in(text, article.profile.language.time)):
        return None
    times = _times(text, article)
    found = filter(None, (_promise(passage, text, cue, times) for cue in cues))
    return max(found, key=lambda promise: promise.due.end, default=None)


def promises(article: Article) -> Iterator[tuple[Sentence, Promise]]:
    """Each sentence that promises something for a known time."""
    for passage in passages(article, Hint.PROMISE, partial(_is_likely, article.profile.language.time)):
        if promise := promise_in(passage):
            yield passage.sentence, promise


def outcome(sentence: Sentence, promise: Promise) -> Sentence | None:
    """A later sentence which says that the same thing did happen, or was called off."""
    article, text = sentence.article, sentence.text
    words = article.profile.language.time
    promised = text[promise.start : promise.start + CUE_REACH + CUE_REACH // 2]
    verbs = [done for stem, done in words.pairs("outcomes").items() if f" {stem}" in promised]
    names = [
        word
        for word in re.findall(r"\w+", text[: promise.start])
        if word.lower() not in words.listed("not_things")
    ]
    if not (verbs and names):
        return None
    told = words.pattern(r"['\"\]]* <happened>(?:<called_off>|(\w+))\b")
    wikitext, position = article.wikitext, sentence.span.stop
    while (position := wikitext.find(names[-1], position + 1, sentence.span.stop + _OUTCOME_REACH)) >= 0:
        if (verb := told.match(wikitext, position + len(names[-1]))) and verb[1] in (None, *verbs):
            for later in article.paragraph_at(position):
                is_then = any(0 <= found.date.year - promise.due.year <= 1 for found in later.dates)
                if later.span.start <= position < later.span.stop and is_then and names[-1] in later.text:
                    return later
    return None


def _of_field(field: Field) -> Promise | None:
    article, value = field.box.article, field.value
    words, text = article.profile.language.time, value.text
    if value.items or value.kind is Kind.UNREAD or words.words("superseded").search(text.lower()):
        return None
    times, written = _times(text, article), Date.from_time(field.written_at)
    if not times:
        return None
    last, lower = times[-1], text.lower()
    # With a capital, such words are part of a title, unless they open the value or a bracket.
    uncapitalised = _OPENING_LETTER.sub(lambda letter: letter[0].lower(), without_quotations(text))
    is_planned = words.words("planned").search(
        uncapitalised, max(last.start - CUE_REACH, 0), last.end + CUE_REACH
    )
    is_limited = words.pattern(r"\b<until> <lead_in>\Z", re.I).search(text, 0, times[0].start)
    # Elsewhere, "until 2015" is how history is told.
    is_current = words.words("loan").search(lower) or (field.profile and field.profile.holder)
    if not (is_planned or (is_limited and is_current)):
        return None
    if last.date.year:
        return Promise(last.date) if last.date.year >= FIRST_YEAR else None
    cited = cited_date(article, [value.sources])
    basis = Basis.CONTEXT if cited else Basis.EDIT
    return Promise(last.after(cited or written), basis, cited or written)


def field_promises(box: Box) -> Iterator[tuple[Field, Promise]]:
    """Each field which says that something is planned, or is to last until some time."""
    words = box.article.profile.language.time
    for field in hinted_fields(box) if words else ():
        if promise := _of_field(field):
            yield field, promise
