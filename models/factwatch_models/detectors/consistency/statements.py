"""The dates and figures that an article states outside a field, and the cues to where each stands.

Nothing here knows a language: a cue is the words and brackets around the value.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from ...document.document import Box, PageFacts
from ...document.text import Sentence
from ...wikitext.plain import UNKNOWN
from ...wikitext.values import Date, FoundDate, FoundFigure, Kind, Value, ValueReader
from .restatements import SLOT, Form, Statement, field_key

YEAR = re.compile(r"\d{4}")
GAP = "…"  # in a cue, a few other words
SLIP = 10  # years; further apart, it is the father who died on that day of the year
_REACH = 6  # words between a verb and its date
_MIN_VERB = 4  # letters; a shorter word is a cue only right beside its value
_MAX_SENTENCES = 4  # with one cue; later ones are seldom about the subject itself
_WORD = re.compile(rf"[^\s\d!-/:-@\[-`{{-~–—−«»“”„’।᱾{UNKNOWN}]+")  # `\w` would split words at vowel signs
_BRACKET = re.compile(r"[(（]((?:[^()（）]|\([^()]*\))*)[)）]")
_COMPUTED_FROM = re.compile(r"\|(\d{4})\|\d\d?\|\d\d?\|(\d{4})\|(\d\d?)\|(\d\d?)(?=[|}])")
_CLAUSE_END = re.compile(r"[,;(]")
_EITHER = re.compile(r"(?<![\d/])\d+/\d+(?![\d/])")
_AROUND = 120  # characters of wikitext on either side of a cue, in which its year stands
_BESIDE = 14  # characters on either side of a date that may qualify it


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def date_value(text: str, found: FoundDate) -> Value:
    return Value.of_date(found.date)._replace(text=text[found.start : found.end])


def _beside(text: str, found: FoundDate) -> str:
    before = text[max(0, found.start - _BESIDE) : found.start].rpartition(";")[2]
    return before + text[found.start : found.end + _BESIDE]


def is_doubtful(value: Value) -> bool:
    """Whether a value has "c.", "or", "O.S.", a decade, or two days or years as in "1681/2"."""
    return value.uncertain or bool(_EITHER.search(value.text))


def is_doubted(reader: ValueReader, statement: Statement) -> bool:
    return statement.value.uncertain or is_doubtful(reader.read(statement.beside))


@lru_cache(maxsize=64)
def dates_in(reader: ValueReader, text: str) -> Sequence[FoundDate]:
    """The first sentence is asked for several times."""
    return reader.dates_in(text)


@lru_cache(maxsize=16_384)
def _category(reader: ValueReader, name: str) -> Statement | None:
    found = reader.dates_in(name)
    if len(found) != 1 or reader.read(name[found[0].start : found[0].end]).uncertain:  # "1990s births"
        return None
    before, after = name[: found[0].start].lower(), name[found[0].end :].lower()
    cues = {f"{before}{SLOT}{after}"}
    # "1998 establishments in Ohio" and "1998 horror films" are too rare to be learned one by one.
    if len(first := before.split()) > 2 and not after:
        cues.add(f"{GAP} {first[-2]} {first[-1]} {SLOT}")
    if not before and after.startswith(" ") and len(last := after.split()) > 1:
        cues |= {f"{SLOT} {last[0]} {GAP}", f"{SLOT} {GAP} {last[-1]}"}
    return Statement(form=Form.CATEGORY, cues=frozenset(cues), value=date_value(name, found[0]))


def in_categories(page: PageFacts) -> list[Statement]:
    dated = (_category(page.reader, name) for name in page.article.categories if YEAR.search(name))
    return [statement for statement in dated if statement]


def _word_cues(before: str, after: str) -> frozenset[str]:
    """`before` and `after` reach to the next dates."""
    earlier, later = _WORD.findall(before)[-_REACH:], words_of(_CLAUSE_END.split(after)[0])[:1]
    verbs = (word for word in earlier if len(word) >= _MIN_VERB and word == word.lower())
    cues = {f"{verb} {GAP} {SLOT}" for verb in verbs} | {f"{SLOT} {word}" for word in later}
    if len(earlier) > 1:
        cues.add(f"{earlier[-2]} {earlier[-1]} {SLOT}".lower())
    return frozenset(cues)


def _bracket_cue(before: str, index: int, count: int) -> str:
    """Life dates: "(born #)", "(# –" and "– #)". `before` reaches to the bracket or the last date."""
    last = before.rstrip(" :ᱺ.")
    word = "".join(word for word in words_of(last)[-1:] if last.lower().endswith(word))
    slot = f"{word} {SLOT}".lstrip()
    return f"({slot})" if count == 1 else f"– {slot})" if index else f"({slot} –"


def _dates(
    text: str, form: Form, found: Sequence[FoundDate], bracket: range = range(0)
) -> Iterator[Statement]:
    inside = [one for one in found if one.start in bracket]
    for index, one in enumerate(found):
        before = text[found[index - 1].end if index else 0 : one.start]
        if one not in inside:
            after = text[one.end : found[index + 1].start if index + 1 < len(found) else None]
            cues = _word_cues(before, after)
        elif len(inside) <= 2:
            cues = frozenset([_bracket_cue(before, inside.index(one), len(inside))])
        else:  # "(1920 or 1921 – 1999)"
            yield Statement(form=form, cues=frozenset(), value=date_value(text, one)._replace(uncertain=True))
            continue
        yield Statement(
            form=form,
            cues=cues,
            value=date_value(text, one),
            beside=_beside(text, one),
            words=frozenset(words_of(before)),
        )


def _life_bracket(text: str, first: FoundDate) -> range:
    """The bracket with the sentence's first date, if it follows the subject's name."""
    end = 0
    for bracket in _BRACKET.finditer(text):
        between = _WORD.findall(text[end : bracket.start()])
        # A name has few small words, such as "van". In a script without capitals, it is at least short.
        if sum(word.islower() for word in between) > 2 or sum(not word[0].isupper() for word in between) > 5:
            break
        if bracket.start() < first.start < bracket.end():
            return range(*bracket.span())
        end = bracket.end()
    return range(0)


def beyond_life_dates(sentence: str, found: Sequence[FoundDate]) -> list[FoundDate]:
    return [one for one in found if one.start not in _life_bracket(sentence, found[0])]


def in_first_sentence(page: PageFacts) -> list[Statement]:
    text = page.article.first_sentence
    if not YEAR.search(text) or not (found := dates_in(page.reader, text)):
        return []
    return list(_dates(text, Form.FIRST_SENTENCE, found, _life_bracket(text, found[0])))


def dated_fields(box: Box, names: Iterable[str]) -> dict[str, Value]:
    """Those of these fields that hold dates, and nothing unread that may be another."""
    found = (
        (name, box.filled[name].value)
        for name in names
        if YEAR.search(box.filled[name].raw.partition("<ref")[0])
    )
    return {
        name: value
        for name, value in found
        if value.dates
        and (value.date or not value.quantity)
        and value.kind is not Kind.UNREAD
        and UNKNOWN not in value.text
    }


def in_fields(box: Box, dated: dict[str, Value]) -> Iterator[Statement]:
    for name, value in dated.items():
        cues = frozenset([field_key(name)])
        if len(value.dates) == 1 and not value.span:
            date = Value.of_date(value.dates[0])
            yield Statement(form=Form.FIELD, cues=cues, value=date, beside=value.text, field=name)
        if parts := _COMPUTED_FROM.search(box.filled[name].raw.replace(" ", "")):
            second = Date(year=int(parts[2]), month=int(parts[3]), day=int(parts[4]))
            # The first of a month stands in for an unknown day.
            if 0 < second.month <= 12 and 1 < second.day <= 31 and not value.uncertain:
                yield Statement(form=Form.ARGUMENT, cues=cues, value=Value.of_date(second), field=name)


def _has_year(text: str, years: Container[int] | None) -> bool:
    return years is None or any(int(year) in years for year in YEAR.findall(text))


def sentences(
    page: PageFacts, search: re.Pattern[str], years: Container[int] | None = None
) -> list[Sentence]:
    """The first few that the search finds; of these, only those with one of the years, if any are given."""
    text = page.article.wikitext
    around = (text[max(0, one.start() - _AROUND) : one.end() + _AROUND] for one in search.finditer(text))
    if not any(_has_year(one, years) for one in around):
        return []
    first = islice(page.article.sentences_with(search), _MAX_SENTENCES)
    return [sentence for sentence in first if _has_year(sentence.wikitext, years)]


def sentences_for(
    page: PageFacts, cues: Iterable[str], years: Container[int] | None = None
) -> list[Sentence]:
    searches = dict.fromkeys(map(search_for, cues))
    return list(dict.fromkeys(one for search in searches for one in sentences(page, search, years)))


@lru_cache(maxsize=4096)
def search_for(cue: str) -> re.Pattern[str]:
    """Finds the wikitext that may hold a cue: its longest word, near a digit."""
    before, _, after = cue.partition(SLOT)
    word = re.escape(max(words_of(before) or words_of(after) or [SLOT], key=len))
    # The word comes first in the pattern, since a search for fixed text is many times quicker.
    return re.compile(rf"{word}[^\n.<]{{0,80}}\d\d" if before else rf"{word}(?<=\d.{word})")


def dates_in_prose(page: PageFacts, search: re.Pattern[str], near: Iterable[int]) -> Iterator[Statement]:
    """Of the sentences that have a year within `SLIP` of one of these."""
    years = {year + step for year in near for step in range(-SLIP, SLIP + 1)}
    for sentence in sentences(page, search, years):
        text = sentence.text
        yield from _dates(text, Form.SENTENCE, dates_in(page.reader, text))


def _clauses(text: str, figures: Sequence[FoundFigure]) -> Iterator[tuple[FoundFigure, range]]:
    """Each figure with its part of the sentence, as long as punctuation keeps them apart."""
    start = 0
    for figure, following in zip(figures, [*figures[1:], None], strict=True):
        end = following.start if following else len(text)
        marks = [mark.start() for mark in _CLAUSE_END.finditer(text, figure.end, end)] if following else []
        yield figure, range(start, marks[-1] if marks else end)
        if not marks:
            return
        start = marks[-1]


def figures_in(page: PageFacts, sentence: Sentence) -> Iterator[Statement]:
    text = sentence.text
    figures, dates = page.reader.figures_in(text), page.reader.dates_in(text)
    for one in dates:  # a month's name is no part of the wording, nor its comma the end of a clause
        text = text[: one.start] + " " * (one.end - one.start) + text[one.end :]
    for figure, clause in _clauses(text, figures) if figures else ():
        if len(own_dates := [one.date for one in dates if one.start in clause]) > 1:
            return
        # What was said before an earlier figure may still be the subject of this one.
        before = words_of(text[: figure.start])
        after = words_of(
            text[figure.start : figure.end] + _CLAUSE_END.split(text[figure.end : clause.stop])[0]
        )
        cues = {f"{SLOT} {word}" for word in after[:1]}
        if len(before) > 1:
            cues.add(f"{before[-2]} {before[-1]} {SLOT}")
        value = Value.of_quantity(figure.quantity._replace(as_of=own_dates[0] if own_dates else None))
        yield Statement(
            form=Form.SENTENCE,
            cues=frozenset(cues),
            value=value._replace(text=text[figure.start : figure.end], sources=sentence.sources),
            words=frozenset(_without_title(before + after, page.title)),
        )


def _without_title(words: Iterable[str], title: str) -> Iterator[str]:
    """The subject's name may be inflected. What follows a comma or bracket only tells it from others."""
    stems = tuple(word[: max(4, len(word) - 2)] for word in words_of(_CLAUSE_END.split(title)[0]))
    return (
        word
        for word in words
        if not any(word == stem or (len(stem) > 3 and word.startswith(stem)) for stem in stems)
    )
