"""Plots as SVG, sized so that their labels can be read on a phone.

No label holds text from the wiki: templates and predicates are named in tables.
"""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

import numpy as np
from matplotlib import style, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

P = ParamSpec("P")
Series = Mapping[str, Sequence[float | None]]

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00")
_OUTCOME_COLOURS = {"fixed": "#009e73", "dismissed": "#d55e00", "withdrawn": "#b4bbc4", "open": "#0072b2"}
_MARKERS = "osD^v"
_LEGEND_WIDTH = 58  # characters
_INK, _GRID = "#47505c", "#e1e5ea"
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "factwatch",  # the same plot gives the same file
    "font.size": 10.5,
    "text.parse_math": False,
    "axes.axisbelow": True,
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
}


class Plot(NamedTuple):
    """A plot together with its numbers, for readers who cannot see it or want them exactly."""

    title: str
    caption: str
    svg: bytes
    head: Sequence[str]
    rows: Iterable[Sequence[object]]  # read once


def percent(share: float | None) -> str:
    """The share as in "12.5%", or a dash for None."""
    return "–" if share is None else f"{share:.1%}"


def _plot(draw: Callable[Concatenate[Axes, P], None]) -> Callable[P, bytes]:
    @wraps(draw)
    def svg(*args: P.args, **kwargs: P.kwargs) -> bytes:
        with style.context(["default", _STYLE]):  # whatever the operator's matplotlibrc says
            canvas = Figure(figsize=(4.6, 2.9))
            axes = canvas.add_axes((0.17, 0.12, 0.8, 0.73))
            axes.spines[["top", "right", "left"]].set_visible(False)
            axes.grid(axis="y", color=_GRID)
            axes.tick_params(axis="y", length=0)
            draw(axes, *args, **kwargs)
            if labels := axes.get_legend_handles_labels()[1]:
                spacing = {"fontsize": 9.5, "columnspacing": 0.9, "handlelength": 1, "handletextpad": 0.35}
                columns = len(labels) if len("    ".join(labels)) < _LEGEND_WIDTH else 2
                canvas.legend(loc="upper center", ncols=columns, frameon=False, borderaxespad=0, **spacing)
            file = io.BytesIO()
            canvas.savefig(file, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
        return file.getvalue()

    return svg


def _date_axis(axes: Axes, days: Sequence[date]) -> None:
    """The first, the middle and the last day. The outer labels turn inward, so none is cut or overlaps."""
    middle = [days[len(days) // 2]] if len(days) > 6 else []
    ticks = sorted({days[0], *middle, days[-1]})
    axes.set_xticks(np.array(ticks, "datetime64[D]"), [str(day) for day in ticks], fontsize=9.5)
    if len(labels := axes.get_xticklabels()) > 1:
        labels[0].set_horizontalalignment("left")
        labels[-1].set_horizontalalignment("right")


def _count_axis(axes: Axes, label: str) -> None:
    axes.yaxis.set_major_locator(ticker.MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter(ticker.EngFormatter(sep=""))
    axes.set_ylabel(label)


def _share_axis(axes: Axes, label: str) -> None:
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.set_ylabel(label)


def _grouped_bars(axes: Axes, labels: Sequence[str], series: Series, measure: str) -> None:
    width, places = 0.8 / len(series), np.arange(len(labels))
    for index, (name, values) in enumerate(series.items()):
        heights = np.nan_to_num(np.array(values, float))
        axes.bar(places - 0.4 + width * (index + 0.5), heights, width, label=name, color=_COLOURS[index])
    axes.set_xlim(-0.55, len(labels) - 0.45)
    axes.set_xticks(places, [label.replace("–", "–\n") if len(label) > 5 else label for label in labels])
    axes.tick_params(axis="x", length=0, labelsize=8.5)
    axes.set_xlabel(measure)
    axes.set_position((0.17, 0.22, 0.81, 0.66))


@_plot
def shares(axes: Axes, labels: Sequence[str], series: Series, measure: str) -> None:
    """A bar chart of shares, with a group of bars for each label."""
    _grouped_bars(axes, labels, series, measure)
    _share_axis(axes, "Share")
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.05))


@_plot
def counts(axes: Axes, labels: Sequence[str], series: Series, measure: str, counted: str) -> None:
    """A bar chart of counts, with a group of bars for each label."""
    _grouped_bars(axes, labels, series, measure)
    _count_axis(axes, counted)


@_plot
def outcomes(axes: Axes, days: Sequence[date], series: Mapping[str, Sequence[int]]) -> None:
    """A stacked chart. Each count holds from its day to the next; the last, as long as the one before."""
    edges = np.array([*days, days[-1] + (days[-1] - days[-2])], "datetime64[D]")
    heights = [[*values, values[-1]] for values in series.values()]
    colours = [_OUTCOME_COLOURS[name] for name in series]
    axes.stackplot(edges, heights, labels=list(series), colors=colours, step="post", linewidth=0)
    axes.margins(x=0)
    _date_axis(axes, days)
    _count_axis(axes, "Findings")


@_plot
def weekly(axes: Axes, days: Sequence[date], series: Series, measure: str, target: float | None) -> None:
    """A line chart, with a gap for a week without a value. Later lines are thinner, to hide less."""
    times = np.array(days, "datetime64[D]")
    for index, (name, values) in enumerate(series.items()):
        size = (4.5 - 0.6 * index) * (1 if len(days) < 60 else 0.6)
        [line] = axes.plot(times, np.array(values, float), label=name, clip_on=False)
        line.set(color=_COLOURS[index], marker=_MARKERS[index], markersize=size, linewidth=size / 3)
    if target:
        axes.axhline(target, color=_INK, linestyle="--", linewidth=0.8)
    axes.set_ylim(0, 1)
    margin = np.timedelta64(2, "D")
    axes.set_xlim(times[0] - margin, times[-1] + margin)
    _date_axis(axes, days)
    _share_axis(axes, measure)
