"""What is kept of a sister's article. It is read and dated by the same code as this wiki's own."""

from collections.abc import Sequence

from ...document.document import PageFacts
from ...findings.evidence import Clock, Context, Rulebook
from ...profile import Profile
from ...records import FieldChange, PageHistory, Repeat, Source
from ...wikitext.infoboxes import infoboxes
from ...wikitext.values import reader
from ..dating import reference_field
from .boxes import box_figures, main_boxes
from .citations import References
from .facts import BoxFigures, OutsideFacts

MAX_FIELDS = 1000  # of one page; the largest real infoboxes have a few hundred


class _NoLibrary:
    def page(self, title: str) -> PageFacts | None:
        return None

    def outside(self, page_id: int) -> OutsideFacts | None:
        return None

    def repeats(self, page_id: int) -> Sequence[Repeat]:
        return ()


def read_boxes(text: str, source: Source, language: str, profile: Profile) -> list[BoxFigures]:
    """The infoboxes that hold a figure."""
    changes = [
        FieldChange(
            source.revision, source.timestamp, box=key, template=box.template, field=name, old="", new=raw
        )
        for key, box in enumerate(infoboxes(text))
        for name, raw in box.fields.items()
    ]
    page = PageFacts(
        history=PageHistory(id=0, title=source.title, changes=changes[:MAX_FIELDS]),
        newest=source,
        reader=reader(language, profile.formats),
        profile=profile,
    )
    context = Context(clock=Clock(source.timestamp, source.timestamp), rules=Rulebook(), library=_NoLibrary())
    references, found = References(text), []
    for box in main_boxes(page):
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
