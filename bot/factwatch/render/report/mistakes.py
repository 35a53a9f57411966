"""What people get wrong: Figures 7 to 9 and Table 6 of the anti-knowledge base paper."""

from collections.abc import Iterator, Sequence
from typing import Any

from factwatch_models.corrections.insights import MIN_ENTRIES, Bin

from . import plots
from .charts import Plot, figure, percent
from .content import Content, Files

_PREDICATES = 15


def _figures(files: Files, measure: str, bins: Sequence[Bin], swaps: Sequence[float] = ()) -> Iterator[Plot]:
    if not (total := sum(one.entries for one in bins)):
        return
    labels = [one.label for one in bins]
    series: dict[str, Sequence[float]] = {"corrections": [one.share for one in bins]}
    if any(swaps):
        series["all swaps"] = swaps
    shares = (map(percent, values) for values in series.values())
    yield figure(
        files,
        f"Corrections by {measure.lower()}",
        f"Corrections counted: {total:,}. The commonest: {max(bins, key=lambda one: one.entries).label}.",
        plots.shares(labels, series, measure, "Share"),
        (measure, "Corrections", *(f"Share of {name}" for name in series)),
        zip(labels, (one.entries for one in bins), *shares, strict=True),
    )
    if with_hits := sum(one.with_hits for one in bins):
        yield figure(
            files,
            f"Chance of the mistake by {measure.lower()}",
            f"Of other texts that make the claim, the share that err. Corrections counted: {with_hits:,}.",
            plots.shares(labels, {"hits that are wrong": [one.repeated for one in bins]}, measure, "Share"),
            (measure, "Corrections with hits", "Hits that are wrong"),
            ((one.label, one.with_hits, percent(one.repeated)) for one in bins),
        )


def page(content: Content, files: Files) -> dict[str, Any]:
    found = content.insights
    return {
        "numeric": list(_figures(files, "Numeric distance", found.numeric)),
        "edit": list(_figures(files, "Edit distance", found.edit)),
        "length": list(_figures(files, "Sentence length", found.length, found.swap_lengths)),
        "has_hits": any(one.with_hits for one in (*found.numeric, *found.edit, *found.length)),
        "predicates": found.predicates[:_PREDICATES],
        "min_entries": MIN_ENTRIES,
    }
