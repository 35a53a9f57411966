"""The figures of an infobox, on this wiki or on a sister, each with the date that it holds for."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from ...document import Article, Box
from ...findings.evidence import Clock, Context
from ...findings.outside_facts import BoxFigures, OutsideFigure
from ...profile import Profile
from ...records import Source
from ...wikitext.values import Kind, Quantity, Value
from ...wikitext.words import words_of
from ..dating import dating, reference_field
from .basis import is_bare_dollar, marks_of, season_of
from .citations import Citations

MAX_YEARS = 30  # figures of one value
MAX_BOXES = 20  # of one page: each is set beside all of the outside figures
MAX_FIELDS = 1000  # of a sister's page; the largest real infoboxes have a few hundred


def _series(value: Value) -> list[Quantity]:
    """A value's main figure, and then those that give the same measure for earlier years.

    One that has words of its own may be something else, such as a market value beside the revenue.
    """
    if value.kind is Kind.UNREAD or value.filled_by_template or not (main := value.quantity):
        return []
    parts = value.items or [value]
    label = set(parts[0].words) if value.items else set()
    unlabelled = (figure for part in parts if label.issuperset(part.words) for figure in part.figures)
    earlier = (figure for figure in unlabelled if figure.unit == main.unit and main.is_later_than(figure))
    return [main, *earlier][:MAX_YEARS]


def dated_figures(box: Box, name: str, context: Context) -> list[OutsideFigure]:
    """A field's figures, the main one first. A lone one without a date gets that of its dating field."""
    field = box.fields[name]
    found = [
        OutsideFigure(
            quantity,
            marks=marks_of(field, quantity),
            period=season_of(field, quantity),
            is_bare_dollar=is_bare_dollar(field, quantity),
        )
        for quantity in _series(field.value)
    ]
    if len(found) == 1 and not found[0].quantity.as_of and (dated := dating(box, name, context)):
        figure = found[0].dated(dated.date, marks_of(other := box.fields[dated.field]))
        return [figure._replace(period=season_of(other, figure.quantity))]
    return found


@lru_cache(maxsize=4)
def box_figures(box: Box, context: Context) -> BoxFigures:
    """The figures and dates of all its fields."""
    figures, dates = {}, {}
    for name, field in box.filled.items():
        if not any(map(str.isdigit, field.raw)):
            continue
        value = field.value
        if found := dated_figures(box, name, context):
            figures[name] = found
        if len(set(value.dates)) == 1 and (value.date or not value.quantity):
            dates[name] = value.dates[0]
    marks = {name: said for name in dates if (said := marks_of(box.fields[name]))}
    return BoxFigures(template=box.family, figures=figures, dates=dates, marks=marks)


def _names(box: Box) -> list[set[str]]:
    fields = box.named(box.article.profile.template(box.family).named_by)
    return [words for name in fields if (words := set(words_of(box.fields[name].value.text)))]


def subject_boxes(article: Article) -> Iterator[Box]:
    """The infoboxes that are about the page's subject, and not about a school of it or a subsidiary.

    One below a heading must have the subject's name, and so must a further one that has a name at all.
    """
    top, _, sections = article.wikitext.partition("\n==")
    subject = [set(words_of(article.title.partition(" (")[0]))]
    for index, box in enumerate(islice(article.main_boxes.values(), MAX_BOXES)):
        is_in = re.compile(re.escape(box.template).replace(r"\ ", r"[\s_]+"), re.I).search
        is_on_top, names = is_in(top) or not is_in(sections), _names(box)
        if (is_on_top and not (index and names)) or any(name in subject for name in names):
            subject += names
            yield box


def past_figures(box: Box, name: str) -> list[Quantity]:
    """What a field said before its present value."""
    field = box.fields[name]
    return [old for step in field.steps[:-1] for old in _series(step.value)] if field.was_edited else []


def read_boxes(text: str, source: Source, profile: Profile) -> list[BoxFigures]:
    """A sister's infoboxes that hold a figure, read and dated like this wiki's own, and with citations."""
    article = Article.of_text(source.title, text, profile, source)
    article.history = article.history._replace(changes=article.history.changes[:MAX_FIELDS])
    context = Context(clock=Clock(source.timestamp, source.timestamp))
    cited, found = cache(Citations(article).only), []
    for box in subject_boxes(article):
        read, figures = box_figures(box, context), {}
        for name, series in read.figures.items():
            value, beside = box.fields[name].value, box.filled.get(reference_field(box, name, context))
            # One reference after several years' figures backs the one that it stands with.
            parts = {part.quantity.amount: part for part in value.items if part.quantity and series[1:]}
            shared = beside.value.sources if beside else ""
            figures[name] = [
                figure._replace(citation=cited(parts.get(figure.quantity.amount, value).sources or shared))
                for figure in series
            ]
        if figures:
            found.append(read._replace(figures=figures))
    return found
