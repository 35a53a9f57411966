"""The lead's sentences that repeat an infobox's old figure, with the new one."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ..document import Article, Sentence, news
from ..document.mentions import states
from ..fix_profile import fix_words
from ..languages import alternatives, phrase_pattern
from ..records import Replacement
from ..wikitext import plain
from ..wikitext.references import footnotes_in
from ..wikitext.values import Date, Quantity, Value, same_amount
from ..wikitext.values.numerals import normalized
from ..wikitext.values.plausibility import distance
from ..wikitext.values.units import measures
from ..wikitext.words import written_words
from . import new_date, new_figure
from .markup import inserted, replaced, searchable
from .new_fact import NoFix, Refusal
from .sources import Note, notes_in

_MAX_SENTENCES = 40
_INTRODUCTION = 3  # words before a figure or its date, as in "a population of"
_NEAR = 0.1  # as a distance
_LASTING = "area-", "length-"  # units of figures that do not move with a count or an account
_TELLING = 100  # a figure with fewer digits may be in the lead by chance


class Change(NamedTuple):
    """An infobox's old figure and its new one, each with its date."""

    old: Quantity
    new: Quantity
    called: Collection[str]  # the words for its measure
    others: Collection[Quantity] = ()  # of that measure in the infobox, such as a count beside an estimate
    is_census: bool = False  # the new one is
    is_estimate: bool = False
    is_slip: bool = False  # the date and the source stay


@lru_cache(maxsize=2)
def _sentences(article: Article) -> list[tuple[Sentence, list[new_figure.ShownFigure]]]:
    """The lead's sentences, each with its figures."""
    end = article.wikitext.find("\n==") % (len(article.wikitext) + 1)
    found = []
    for sentence in islice(
        takewhile(lambda found: found.span.start < end, article.sentences()), _MAX_SENTENCES
    ):
        figures = article.reader.scanner.scan(line := normalized(sentence.text)).figures
        found.append((sentence, [new_figure.ShownFigure(figure, line) for figure in figures]))
    return found


def names(article: Article, holder: Value) -> bool:
    """Whether the lead names a holder, or the body calls them the current one, if only by their surname."""
    name = article.reader.read_text(re.split(r" ?[(,\n]", holder.text)[0])
    surname = article.reader.read_text(name.text.rpartition(" ")[2])
    current = news.current_holders(article) if article.profile.language.restating else ()
    texts = chain((sentence.text for sentence, _ in _sentences(article)), (name for _, name in current))
    return any(states(article.reader, text, surname) for text in texts)


def amounts(article: Article) -> list[float]:
    """Those that the lead gives, in any unit."""
    return [shown.figure.quantity.amount for _, own in _sentences(article) for shown in own]


def repeats(article: Article, figure: Quantity) -> bool:
    """Whether the lead gives this amount."""
    return figure.amount in amounts(article)


def _is(figure: Quantity, other: Quantity) -> bool:
    """A count may have any word beside it."""
    is_count = not any(found.is_money or measures(found.unit) for found in (figure, other))
    if is_count:
        return same_amount(figure._replace(unit=""), other)
    return bool(figure.unit and other.unit) and same_amount(figure, other)


def _words(text: str) -> list[str]:
    return [word for word in written_words(text.lower()) if word[0].isalpha()]


def _says_nothing_else(
    sentence: Sentence, figures: Sequence[new_figure.ShownFigure], called: Collection[str], *, is_first: bool
) -> bool:
    """Whether all its words are known to do no more than give this measure of the subject, and its date.

    What a first sentence says before that defines the subject, and stays true.
    """
    article, text = sentence.article, figures[0].line
    spans = [(shown.figure.start, shown.figure.end) for shown in figures]
    spans += ((found.start, found.end) for found in sentence.dates)
    for start, end in spans:
        text = replaced(text, (start, end), " " * (end - start))
    before, after = _words(text[: min(spans)[0]]), _words(text[min(spans)[0] :])
    words = {*(before[-_INTRODUCTION:] if is_first else before), *after}
    known = {*fix_words(article.profile).plain, *called, *_words(article.title)}
    return words <= known and not set(called).isdisjoint(_words(sentence.text))


def _is_near(figure: Quantity, old: Quantity) -> bool:
    return figure.is_money == old.is_money and distance(figure.amount, old.amount) <= _NEAR


def _stays(figure: Quantity, change: Change) -> bool:
    return any(_is(figure, other) for other in change.others)


def _may_follow_from(change: Change, figures: Sequence[new_figure.ShownFigure]) -> bool:
    """Whether the next sentence has a figure that may be of the same date, or be a growth or a density."""
    quantities = (shown.figure.quantity for shown in figures)
    return not change.is_slip and not all(
        figure.unit.startswith(_LASTING) or _stays(figure, change) for figure in quantities
    )


def in_lead(
    article: Article, change: Change, reference: str, old_sources: Sequence[str]
) -> Iterator[Replacement]:
    """Raises NoFix if a sentence that repeats the old figure cannot be made true of the new one for sure."""
    old, new, called, *_ = change
    sentences, refers = _sentences(article), phrase_pattern(fix_words(article.profile).refers)
    scales = article.reader.lexicon.scale_words
    for index, (sentence, figures) in enumerate(sentences):
        has_measure = not set(called).isdisjoint(_words(sentence.text))
        if any(_is(shown.figure.quantity, new) for shown in figures):
            continue
        if has_measure and not figures and not scales.keys().isdisjoint(_words(sentence.text)):
            raise NoFix(Refusal.LEAD)  # it spells a figure out
        if not (own := [shown for shown in figures if _is(shown.figure.quantity, old)]):
            near = (shown.figure.quantity for shown in figures if _is_near(shown.figure.quantity, old))
            years = {found.date.year for found in sentence.dates}
            is_of_then = not (years and old.as_of) or old.as_of.year in years
            if has_measure and is_of_then and not all(_stays(own, change) for own in near):
                raise NoFix(Refusal.LEAD)  # it gives the old figure in another count
            continue
        if not has_measure and abs(old.amount) / min(old.precision, 1) < _TELLING:
            continue
        is_referred_to = any(
            refers.match(following.text) or _may_follow_from(change, more)
            for following, more in sentences[index + 1 : index + 2]
        )
        if is_referred_to or not _says_nothing_else(sentence, figures, called, is_first=not index):
            raise NoFix(Refusal.LEAD)
        said, wikitext = own[0].figure.quantity, _with_notes(sentence)
        # Other counts, such as households or a rank, belong to the old figure. An area does not.
        rest = [shown.figure.quantity for shown in figures if shown is not own[0]]
        units = [figure.unit for figure in rest if not (change.is_estimate and _stays(figure, change))]
        is_converted = measures(said.unit) and said.unit != new.unit
        if said.approximate or is_converted or not all(unit.startswith(_LASTING) for unit in units):
            raise NoFix(Refusal.LEAD)
        step = max(said.precision if said.precision > old.precision else 0, new.precision)
        rounded = said._replace(amount=round(new.amount / step) * step, precision=step)
        text, end = _refigured(sentence, wikitext, own[0], rounded)
        if change.is_slip:
            yield Replacement(sentence.excerpt.place, wikitext, text)
            continue
        says_more = bool(rest) or not index
        text = _recited(article, text, end, old.as_of, reference, old_sources if says_more else None)
        if sentence.dates:
            text = _redated(sentence, text, change)
            if old.as_of and str(old.as_of.year) in searchable(text, article.reader.formats):
                raise NoFix(Refusal.LEAD)  # a template may show it in place of the new date
        yield Replacement(sentence.excerpt.place, wikitext, text)


def _with_notes(sentence: Sentence) -> str:
    """Its wikitext, and the templates after its full stop that cite or tag it."""
    article, (start, end) = sentence.article, (sentence.span.start, sentence.span.stop)
    rest, length = article.wikitext[end:].partition("\n\n")[0], 0
    for note in notes_in(rest, article.reader):
        if rest[length : note.start].strip(" "):
            break
        length = note.end
    return article.wikitext[start : end + length]


def _shown(article: Article, wikitext: str) -> str:
    return plain.read(wikitext, article.reader.formats).text.replace("\n", " ")


def _refigured(
    sentence: Sentence, wikitext: str, old: new_figure.ShownFigure, new: Quantity
) -> tuple[str, int]:
    article = sentence.article
    places = new_figure.places(wikitext, old, article.reader)
    if len(places) == 1 and not article.is_quoted(sentence.span.start + places[0][0]):
        for text, end in new_figure.refigured(wikitext, places[0], old, new, article.reader):
            if any(_is(found.quantity, new) for found in article.reader.figures_in(_shown(article, text))):
                return text, end
    raise NoFix(Refusal.LEAD)


def _redated(sentence: Sentence, wikitext: str, change: Change) -> str:
    """Unless the new figure is known to be a census too, "at the 2010 census" becomes "in 2019"."""
    old, new = change.old.as_of, change.new.as_of
    article, reader = sentence.article, sentence.article.reader
    dates = [found.date for found in sentence.dates if old and found.date.agrees(old)]
    if len(dates) != 1 or not new:
        raise NoFix(Refusal.LEAD)
    was, method = dates[0], reader.lexicon.any_of("methods")
    if change.is_census and (text := new_date.recounted(wikitext, was, new, reader)):
        return text
    before = {
        key.replace("_", " "): to for key, to in (fix_words(article.profile).before_census or {}).items()
    }
    link = rf"\[\[[^\[\]]*{was.year}[^\[\]]*\]\]"
    census = (
        rf"\b({alternatives(before)}) (?:(?:{link}|{was.year})(?: [\w.]+){{0,2}}? {method}\b|{link}(?! *\w))"
    )

    def reworded(match: re.Match[str]) -> str:
        words = before[match[1].lower()]
        return f"{words.capitalize() if match[1][0].isupper() else words} {was.year}"

    wikitext = re.sub(census, reworded, wikitext, count=1, flags=re.I)
    if change.is_estimate and (text := new_date.reestimated(wikitext, was, new, reader)):
        return text
    if not re.search(rf"\b{method}\b", _shown(article, wikitext), re.I):
        date = new_date.as_precise_as(was, new)
        wanted = [date if found.date == was else found.date for found in sentence.dates]
        for text in new_date.redated(wikitext, was, date, reader):
            if [found.date for found in reader.dates_in(_shown(article, text))] == wanted:
                return text
    raise NoFix(Refusal.LEAD)


def _recited(
    article: Article,
    wikitext: str,
    after: int,
    old: Date | None,
    reference: str,
    old_sources: Sequence[str] | None,
) -> str:
    """The new source takes the place of the notes after the figure.

    With `old_sources`, the sentence says more, and only these and the old census go.
    """
    notes = [
        note for note in notes_in(wikitext, article.reader) if note.start >= after and not note.is_lasting
    ]
    if not reference and any(note.is_source for note in notes):
        raise NoFix(Refusal.LEAD)
    if not (notes and reference):
        return wikitext
    wikitext, goes = inserted(wikitext, notes[-1].end, reference), list[Note]()
    old_marks, method = set().union(*map(_marks, old_sources or ())), article.reader.lexicon.any_of("methods")
    for note in notes:
        source = wikitext[note.start : note.end]
        is_of_old = old and str(old.year) in source and re.search(rf"\b{method}\b", source, re.I)
        is_its_page = goes and not note.is_source and goes[-1].end == note.start
        if old_sources is None or is_of_old or is_its_page or _marks(source) & old_marks:
            goes.append(note)
    for note in reversed(goes):
        wikitext = replaced(wikitext, (note.start, note.end), "")
    return wikitext


def _marks(source: str) -> set[str]:
    """What a reference is known by: its name, or else its content."""
    return {note.name or note.content for note in footnotes_in(source)}
