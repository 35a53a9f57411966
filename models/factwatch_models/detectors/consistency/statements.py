"""The dates and figures that an article states outside a field, and the cues to where each stands.

Nothing here knows a language: a cue is the words and brackets around the value.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from ...document import Article, Field, Sentence
from ...document.article import RECENT
from ...wikitext.plain import UNKNOWN
from ...wikitext.values import FoundDate, FoundFigure, Kind, Value, ValueReader
from ...wikitext.values.figures import follows_about
from ...wikitext.words import written_words, years_in
from .restatements import SLOT, Form, Statement, field_key

GAP = "…"  # in a cue, a few other words
SLIP = 10  # years; further apart, it is the father who died on that day of the year
_REACH = 6  # words between a verb and its date
_MIN_VERB = 4  # letters; a shorter word is a cue only right beside its value
_MAX_SENTENCES = 4  # with one cue; later ones are seldom about the subject itself
_CLAUSE_END = re.compile(r"[,;(]")
_EITHER = re.compile(r"(?<![\d/])\d+/\d+(?![\d/])")
_BESIDE = 14  # characters on either side of a date that may qualify it


def _wording(text: str) -> list[str]:
    return [word for word in written_words(text.replace(UNKNOWN, " ")) if not word[0].isdigit()]


def cue_words(text: str) -> list[str]:
    """The words that are no numbers, in lower case."""
    return _wording(text.lower())


def date_value(text: str, found: FoundDate) -> Value:
    """A date of the text, as it is written there."""
    return Value.of_date(found.date, text[found.start : found.end])


def is_doubtful(value: Value) -> bool:
    """Whether a value has "c.", "or", "O.S.", a decade, or two days or years as in "1681/2"."""
    return value.uncertain or bool(_EITHER.search(value.text))


def is_doubted(reader: ValueReader, statement: Statement) -> bool:
    """Whether a stated date has such a sign beside it."""
    if statement.value.uncertain or is_doubtful(reader.read(statement.beside)):
        return True
    before = statement.beside.partition(statement.value.text)[0] if statement.value.text else ""
    if follows_about(reader.lexicon, before, len(before)):
        return True
    # "2 August or 3 August 1780", "2–3 August 1780", "July June 20": only the last of them is read as a date.
    other = re.search(rf"(\w+)(?: {reader.lexicon.any_of('doubts')} |[–/-]| )\Z", before)
    return bool(
        statement.date.day and other and (reader.month_of(other[1]) or re.fullmatch(r"\d\d?", other[1]))
    )


@lru_cache(maxsize=16_384)
def _category(reader: ValueReader, name: str) -> Statement | None:
    found = reader.dates_in(name) if years_in(name) else []
    if len(found) != 1 or reader.read(name[found[0].start : found[0].end]).uncertain:  # "1990s births"
        return None
    before, after = name[: found[0].start].lower(), name[found[0].end :].lower()
    cues = {f"{before}{SLOT}{after}"}
    # "1998 establishments in Ohio" and "1998 horror films" are too rare to be learned one by one.
    if len(first := before.split()) > 2 and not after:
        cues.add(f"{GAP} {first[-2]} {first[-1]} {SLOT}")
    if not before and after.startswith(" ") and len(last := after.split()) > 1:
        cues |= {f"{SLOT} {last[0]} {GAP}", f"{SLOT} {GAP} {last[-1]}"}
    return Statement(Form.CATEGORY, frozenset(cues), date_value(name, found[0]))


@lru_cache(maxsize=RECENT)
def in_categories(article: Article) -> list[Statement]:
    """The categories that have one date."""
    read = ((category, _category(article.reader, category.name)) for category in article.categories)
    return [said._replace(part=category) for category, said in read if said]


def _word_cues(before: str, after: str) -> frozenset[str]:
    """`before` and `after` reach to the next dates."""
    earlier, later = _wording(before)[-_REACH:], cue_words(_CLAUSE_END.split(after)[0])[:1]
    verbs = (word for word in earlier if len(word) >= _MIN_VERB and word == word.lower())
    cues = {f"{verb} {GAP} {SLOT}" for verb in verbs} | {f"{SLOT} {word}" for word in later}
    if len(earlier) > 1:
        cues.add(f"{earlier[-2]} {earlier[-1]} {SLOT}".lower())
    return frozenset(cues)


def _bracket_cue(before: str, index: int, count: int) -> str:
    """Life dates: "(born #)", "(# –" and "– #)". `before` reaches to the bracket or the last date."""
    last = before.rstrip(" :ᱺ.").lower()
    word = "".join(word for word in cue_words(last)[-1:] if last.endswith(word))
    slot = f"{word} {SLOT}".lstrip()
    return f"({slot})" if count == 1 else f"– {slot})" if index else f"({slot} –"


def dates_of(
    text: str, form: Form, dates: Sequence[FoundDate], life: Sequence[FoundDate] = ()
) -> Iterator[Statement]:
    """The dates of a sentence, each with its cues. `life` are those in the bracket after a name."""
    for index, found in enumerate(dates):
        before = text[dates[index - 1].end if index else 0 : found.start]
        if found not in life:
            end = dates[index + 1].start if index + 1 < len(dates) else None
            cues = _word_cues(before, text[found.end : end])
        elif len(life) <= 2:
            cues = frozenset([_bracket_cue(before, life.index(found), len(life))])
        else:  # "(1920 or 1921 – 1999)"
            yield Statement(form, frozenset(), date_value(text, found)._replace(uncertain=True))
            continue
        near = text[max(0, found.start - _BESIDE) : found.start].rpartition(";")[2]
        beside = near + text[found.start : found.end + _BESIDE]
        yield Statement(form, cues, date_value(text, found), beside, words=frozenset(cue_words(before)))


@lru_cache(maxsize=RECENT)
def in_first_sentence(article: Article) -> list[Statement]:
    """The dates of the first sentence."""
    text = article.first_sentence
    if not years_in(text):
        return []
    return list(dates_of(text, Form.FIRST_SENTENCE, article.first_dates, article.subject.life_dates.dates))


def is_dated(field: Field) -> bool:
    """Whether it holds dates, and nothing unread that may be another."""
    if not field.years or not (value := field.value).dates:
        return False
    is_read = value.kind is not Kind.UNREAD and UNKNOWN not in value.text
    return is_read and bool(value.date or not value.quantity)


def in_fields(fields: Iterable[Field], *, is_day_known: bool = False) -> Iterator[Statement]:
    """The dates of those fields that have one, and their hidden dates.

    In a hidden date, the first of a month stands in for an unknown day, unless `is_day_known`.
    """
    for field in filter(is_dated, fields):
        cues, value = frozenset([field_key(field.name)]), field.value
        if len(value.dates) == 1 and not value.span:
            yield Statement(Form.FIELD, cues, Value.of_date(value.dates[0]), value.text, field)
        for argument in () if value.uncertain else field.arguments():
            if is_day_known or argument.value.dates[0].day > 1:
                yield Statement(Form.ARGUMENT, cues, argument.value, field=field, part=argument)


@lru_cache(maxsize=16)  # an article's infoboxes ask alike
def first_sentences(article: Article, search: re.Pattern[str]) -> list[Sentence]:
    """The first few sentences that a search finds."""
    return list(islice(article.sentences(search), _MAX_SENTENCES))


def _has_year(sentence: Sentence, years: Container[int]) -> bool:
    return any(year in years for year in years_in(sentence.wikitext))


def sentences_for(article: Article, cues: Iterable[str], years: range | None = None) -> list[Sentence]:
    """The first few sentences with each cue's words; of these, those with one of the years, if given."""
    searches = dict.fromkeys(map(search_for, cues))
    found = dict.fromkeys(sentence for search in searches for sentence in first_sentences(article, search))
    return [sentence for sentence in found if years is None or _has_year(sentence, years)]


@lru_cache(maxsize=4096)
def search_for(cue: str) -> re.Pattern[str]:
    """A pattern for the wikitext that may hold a cue: its longest word, near a digit."""
    before, _, after = cue.partition(SLOT)
    word = re.escape(max(cue_words(before) or cue_words(after) or [SLOT], key=len))
    # The word comes first in the pattern, since a search for fixed text is many times quicker.
    return re.compile(rf"{word}[^\n.<\0]{{0,80}}\d\d" if before else rf"{word}(?<=\d.{word})")


def dates_in_prose(article: Article, search: re.Pattern[str], near: Iterable[int]) -> Iterator[Statement]:
    """The dates of those sentences that the search finds which have a year within `SLIP` of these."""
    years = {year + step for year in near for step in range(-SLIP, SLIP + 1)}
    for sentence in first_sentences(article, search):
        if _has_year(sentence, years):
            found = dates_of(sentence.text, Form.SENTENCE, sentence.dates)
            yield from (said._replace(part=sentence) for said in found)


def _clauses(text: str, figures: Sequence[FoundFigure]) -> Iterator[tuple[FoundFigure, range]]:
    """Each figure with its part of the sentence, as long as punctuation keeps them apart."""
    start = 0
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        end = following.start if following else len(text)
        marks = [mark.start() for mark in _CLAUSE_END.finditer(text, figure.end, end)] if following else []
        yield figure, range(start, marks[-1] if marks else end)
        if not marks:
            return
        start = marks[-1]


def figures_in(sentences: Iterable[Sentence]) -> Iterator[Statement]:
    """The figures of some sentences, each with the one date of its clause."""
    return (statement for sentence in sentences for statement in _figures(sentence))


@lru_cache(maxsize=16)
def _figures(sentence: Sentence) -> list[Statement]:
    text, article, stated = sentence.text, sentence.article, []
    figures = article.reader.figures_in(text)
    for found in sentence.dates:  # a month's name is no part of the wording, nor its comma a clause's end
        text = text[: found.start] + " " * (found.end - found.start) + text[found.end :]
    for figure, clause in _clauses(text, figures):
        if len(dates := [found.date for found in sentence.dates if found.start in clause]) > 1:
            break
        # What was said before an earlier figure may still be the subject of this one.
        before, written = cue_words(text[: figure.start]), text[figure.start : figure.end]
        after = cue_words(written + _CLAUSE_END.split(text[figure.end : clause.stop])[0])
        cues = {f"{SLOT} {word}" for word in after[:1]}
        if len(before) > 1:
            cues.add(f"{before[-2]} {before[-1]} {SLOT}")
        value = Value.of_quantity(figure.quantity._replace(as_of=dates[0] if dates else None))
        value = value._replace(text=written, sources="".join(sentence.references))
        words = _without_title(before + after, article.title)
        stated.append(Statement(Form.SENTENCE, frozenset(cues), value, words=words))
    return stated


def _without_title(words: Iterable[str], title: str) -> frozenset[str]:
    """The subject's name may be inflected. What follows a comma or bracket only tells it from others."""
    stems = [word[: max(4, len(word) - 2)] for word in cue_words(_CLAUSE_END.split(title)[0])]
    long_stems = tuple(stem for stem in stems if len(stem) > 3)
    return frozenset(word for word in words if word not in stems and not word.startswith(long_stems))
