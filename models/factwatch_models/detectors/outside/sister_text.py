"""What is kept of a sister's article. It is read and dated by the same code as this wiki's own."""

from ...document import Article
from ...findings.evidence import Clock, Context
from ...findings.outside_facts import BoxFigures
from ...profile import Profile
from ...records import Source
from ..dating import reference_field
from .boxes import box_figures
from .citations import Citations

MAX_FIELDS = 1000  # of one page; the largest real infoboxes have a few hundred


def read_boxes(text: str, source: Source, profile: Profile) -> list[BoxFigures]:
    """The infoboxes that hold a figure."""
    article = Article.of_text(source.title, text, profile, source)
    article.history = article.history._replace(changes=article.history.changes[:MAX_FIELDS])
    context = Context(clock=Clock(source.timestamp, source.timestamp))
    references, found = Citations(article), []
    for box in article.main_boxes.values():
        read, figures = box_figures(box, context), {}
        for name, series in read.figures.items():
            value, beside = box.fields[name].value, box.filled.get(reference_field(box, name, context))
            # One reference after several years' figures backs the one that it stands with.
            parts = (
                {item.quantity.amount: item for item in value.items if item.quantity} if series[1:] else {}
            )
            figures[name] = [
                one._replace(citation=references.only(sources or (beside.value.sources if beside else "")))
                for one in series
                for sources in [parts.get(one.quantity.amount, value).sources]
            ]
        if figures:
            found.append(read._replace(figures=figures))
    return found
