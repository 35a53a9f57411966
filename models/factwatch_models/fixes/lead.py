"""The lead's sentences that repeat an infobox's old figure, with the new one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile

from ..document import Article, Sentence
from ..document.mentions import states
from ..fix_profile import fix_words
from ..languages import alternatives
from ..records import Replacement
from ..wikitext import plain
from ..wikitext.references import footnotes_in
from ..wikitext.values import Date, Quantity, Value, same_amount
from ..wikitext.values.numerals import normalized
from ..wikitext.values.units import measures
from . import new_date, new_figure
from .fields import NoFix
from .markup import inserted, replaced
from .sources import notes_in

_MAX_SENTENCES = 40
_MAX_TAIL = 7  # words after a figure that still only name and date it
_TELLING = 100  # a smaller count may be in the lead by chance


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
    """Whether the lead names a holder."""
    name = article.reader.read_text(re.split(r" ?[(,\n]", holder.text)[0])
    return any(states(article.reader, sentence.text, name) for sentence, _ in _sentences(article))


def repeats(article: Article, figure: Quantity) -> bool:
    """Whether the lead gives this amount, in any unit."""
    return any(
        shown.figure.quantity.amount == figure.amount for _, own in _sentences(article) for shown in own
    )


def _is(figure: Quantity, other: Quantity) -> bool:
    """A count may have any word beside it."""
    is_count = not any(found.is_money or measures(found.unit) for found in (figure, other))
    if is_count:
        return same_amount(figure._replace(unit=""), other)
    return bool(figure.unit and other.unit) and same_amount(figure, other)


def in_lead(
    article: Article, old: Quantity, new: Quantity, reference: str, old_sources: Sequence[str]
) -> Iterator[Replacement]:
    """Raises NoFix if a sentence that repeats the old figure cannot be made true of the new one for sure."""
    for sentence, figures in _sentences(article) if abs(old.amount) >= _TELLING else ():
        own = [shown for shown in figures if _is(shown.figure.quantity, old)]
        if not own or any(_is(shown.figure.quantity, new) for shown in figures):
            continue
        said, wikitext = own[0].figure.quantity, article.wikitext[sentence.span]
        # Other counts, such as households or a rank, belong to the old figure. An area does not.
        units = [shown.figure.quantity.unit for shown in figures if shown is not own[0]]
        is_converted = measures(said.unit) and said.unit != new.unit
        if (
            said.approximate
            or is_converted
            or not all(unit.startswith(("area-", "length-")) for unit in units)
        ):
            raise NoFix
        step = max(said.precision if said.precision > old.precision else 0, new.precision)
        rounded = said._replace(amount=round(new.amount / step) * step, precision=step)
        text, end = _refigured(sentence, wikitext, own[0], rounded)
        text = _recited(article, text, end, old.as_of, reference, () if units else old_sources)
        if sentence.dates:
            text = _redated(sentence, text, old.as_of, new.as_of)
        yield Replacement(sentence.excerpt.place, wikitext, text)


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
    raise NoFix


def _redated(sentence: Sentence, wikitext: str, old: Date | None, new: Date | None) -> str:
    """Nothing says that the new figure is a census too, so "at the 2010 census" becomes "in 2019"."""
    article, reader = sentence.article, sentence.article.reader
    dates = [found.date for found in sentence.dates if old and found.date.agrees(old)]
    if len(dates) != 1 or not new:
        raise NoFix
    was, method = dates[0], reader.lexicon.any_of("methods")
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
    if not re.search(rf"\b{method}\b", _shown(article, wikitext), re.I):
        date = new_date.as_precise_as(was, new)
        wanted = [date if found.date == was else found.date for found in sentence.dates]
        for text in new_date.redated(wikitext, was, date, reader):
            if [found.date for found in reader.dates_in(_shown(article, text))] == wanted:
                return text
    raise NoFix


def _recited(
    article: Article, wikitext: str, after: int, old: Date | None, reference: str, old_sources: Sequence[str]
) -> str:
    """The new source joins the first references after the figure, and the old figure's own go.

    One that the infobox cited stays if the sentence goes on, since it may back the rest too.
    """
    cited = [note for note in notes_in(wikitext, article.reader) if note.is_source and note.start >= after]
    if not cited:
        return wikitext
    if not reference:
        raise NoFix
    run = cited[:1]
    for note in cited[1:]:
        run += [note] * (note.start == run[-1].end)
    wikitext = inserted(wikitext, run[-1].end, reference)
    goes_on = len(_shown(article, wikitext[after : run[0].start]).split()) > _MAX_TAIL
    old_marks = set() if goes_on else set().union(*map(_marks, old_sources))
    method = article.reader.lexicon.any_of("methods")
    for note in reversed(run):
        source = wikitext[note.start : note.end]
        is_of_old = old and str(old.year) in source and re.search(rf"\b{method}\b", source, re.I)
        if is_of_old or _marks(source) & old_marks:
            wikitext = replaced(wikitext, (note.start, note.end), "")
    return wikitext


def _marks(source: str) -> set[str]:
    """What a reference is known by: its name, or else its content."""
    return {note.name or note.content for note in footnotes_in(source)}
