"""What people get wrong: Figures 7 to 9 and Table 6 of the anti-knowledge base paper."""

from collections.abc import Iterator, Sequence
from typing import Any

from factwatch_models.corrections.insights import MIN_ENTRIES, Bin

from . import plots
from .content import Content, Files
from .plots import Plot, percent

_PREDICATES = 15


def _figures(measure: str, bins: Sequence[Bin], swaps: Sequence[float] = ()) -> Iterator[Plot]:
    labels, entries, own_shares, with_hits, repeated = zip(*bins, strict=True)
    if not any(entries):
        return
    series: dict[str, Sequence[float]] = {"corrections": own_shares}
    if any(swaps):
        series["all swaps"] = swaps
    shares = (map(percent, values) for values in series.values())
    yield Plot(
        f"Corrections by {measure.lower()}",
        f"Corrections counted: {sum(entries):,}. The commonest: {labels[entries.index(max(entries))]}.",
        plots.shares(labels, series, measure),
        (measure, "Corrections", *(f"Share of {name}" for name in series)),
        zip(labels, entries, *shares, strict=True),
    )
    if counted := sum(with_hits):
        yield Plot(
            f"Chance of the mistake by {measure.lower()}",
            f"Of other texts that make the claim, the share that err. Corrections counted: {counted:,}.",
            plots.shares(labels, {"hits that are wrong": repeated}, measure),
            (measure, "Corrections with hits", "Hits that are wrong"),
            zip(labels, with_hits, map(percent, repeated), strict=True),
        )


def page(content: Content, files: Files) -> dict[str, Any]:
    """The variables of the page's template."""
    found = content.insights
    return {
        "numeric": list(_figures("Numeric distance", found.numeric)),
        "edit": list(_figures("Edit distance", found.edit)),
        "length": list(_figures("Sentence length", found.length, found.swap_lengths)),
        "has_hits": any(bar.with_hits for bar in (*found.numeric, *found.edit, *found.length)),
        "predicates": found.predicates[:_PREDICATES],
        "min_entries": MIN_ENTRIES,
    }
