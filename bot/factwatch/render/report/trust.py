"""Whether to trust the bot: how often its findings were right, what became of them, and its rules."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from factwatch_models.detectors import detectors
from factwatch_models.findings.policy import why_unproven
from factwatch_models.records import DAY, YEAR, Rule
from factwatch_models.research.backtest.evaluation import Score
from factwatch_models.research.backtest.learned.model import PRECISION

from ...batching import groups
from ...records import Fate
from . import plots
from .content import Content, Files
from .plots import Plot, percent

OUTCOMES = ("fixed", "dismissed", "withdrawn", "open")
PREDICTORS = {
    "correlation": "A field changes with another, if in this article the two have mostly changed together.",
    "association": "A field changes with another, if that has held across the articles with this infobox.",
    "and": "Both correlation and association predict the change.",
    "or": "Correlation or association predicts it.",
    "learned": "A model that weighs all that else happened to the article, and to others, in the window.",
    "mean": "A baseline: the field changes again after its average wait.",
    "threshold": "A baseline: a field that changed in nearly every window before changes in each.",
}
_BASELINES = ("mean", "threshold")
_WEEK = 7
_MAX_POINTS = 60


def _date(day: int) -> date:
    return date(1970, 1, 1) + timedelta(day)


def counts_by_day(outcomes: Sequence[Fate], days: Sequence[int]) -> dict[str, list[int]]:
    """How many findings had each outcome at the end of each day."""
    opened = sorted(fate.start // DAY for fate in outcomes)
    counts = {}
    for name in OUTCOMES[:-1]:
        # An editor may have dismissed a value before it was found anew.
        closed = sorted(max(fate.start, fate.end or 0) // DAY for fate in outcomes if fate.outcome == name)
        counts[name] = [bisect_right(closed, day) for day in days]
    done = map(sum, zip(*counts.values(), strict=True))
    return counts | {"open": [bisect_right(opened, day) - gone for day, gone in zip(days, done, strict=True)]}


def _by_kind(fates: Sequence[Fate]) -> dict[str, list[Fate]]:
    """The commonest kind first."""
    by_kind = groups(fates, lambda fate: fate.kind)
    return dict(sorted(by_kind.items(), key=lambda pair: (-len(pair[1]), pair[0])))


def _over_time(content: Content) -> Iterator[Plot]:
    """Nothing until the record spans a week."""
    last = max([content.as_of, *(max(fate.start, fate.end or 0) for fate in content.fates)]) // DAY
    span = last - min((fate.start // DAY for fate in content.fates), default=last)
    if span < _WEEK:
        return
    step = span // _MAX_POINTS + 1
    days = range(last, last - span - step, -step)[::-1]
    dates = list(map(_date, days))
    for kind, fates in _by_kind(content.fates).items():
        series = counts_by_day(fates, days)
        rows = zip(dates, *series.values(), strict=True)
        head = "Day", *map(str.capitalize, series)
        caption = detectors()[kind].description if kind in detectors() else ""
        yield Plot(kind, caption, plots.outcomes(dates, series), head, rows)


def _by_week(scores: Sequence[Score]) -> Iterator[Plot]:
    """The stale-infobox paper's Figure 4."""
    alike = defaultdict(list)  # an ensemble often equals one of its members, and would hide its line
    for score in scores:
        if score.window_days == _WEEK and score.predictor not in _BASELINES and score.precision is not None:
            alike[tuple(score.windows)].append(score.predictor)
    if not alike:
        return
    weeks = {" = ".join(names): [Score("", _WEEK, [week]) for week in own] for own, names in alike.items()}
    dates = [_date(day) for day, *_ in next(iter(alike))]
    precision = {name: [week.precision for week in own] for name, own in weeks.items()}
    recall = {name: [week.recall if week.totals[2] else None for week in own] for name, own in weeks.items()}

    def plot(measure: str, series: plots.Series, caption: str, target: float | None = None) -> Plot:
        rows = zip(dates, *(map(percent, values) for values in series.values()), strict=True)
        svg = plots.weekly(dates, series, measure, target)
        return Plot(f"{measure} by week", caption, svg, ("Week of", *series), rows)

    caption = "A week without predictions is a gap. The dashed line is the target."
    yield plot("Precision", precision, caption, target=PRECISION)
    yield plot("Recall", recall, "A week without changes is a gap.")


def _rules(rules: Sequence[Rule]) -> dict[str, Any]:
    """The stale-infobox paper's Figure 3, in bins that double."""
    totals = Counter(rule.template for rule in rules)
    if not totals:
        return {"templates": []}
    bins = range(1, max(max(totals.values()).bit_length(), 5) + 1)[:9]
    labels = ["1", *(f"{2 ** (bits - 1)}–{2**bits - 1}" for bits in bins[1:-1]), f"≥{2 ** (bins[-1] - 1)}"]
    sizes = Counter(min(count.bit_length(), bins[-1]) for count in totals.values())
    templates = [sizes[bits] for bits in bins]
    svg = plots.counts(labels, {"templates": templates}, "Rules (each step doubles)", "Templates")
    rows = zip(labels, templates, strict=True)
    return {
        "rules_figure": Plot("Templates by their number of rules", "", svg, ("Rules", "Templates"), rows),
        "templates": [(name or "Any template", count) for name, count in totals.most_common()],
    }


def page(content: Content, files: Files) -> dict[str, Any]:
    """The variables of the page's template."""
    days = []
    for score in content.backtest:
        days += [day + offset for day, *_ in score.windows for offset in (0, score.window_days - 1)]
    scored, by_kind = {score.predictor for score in content.backtest}, _by_kind(content.fates)
    return {
        "why_unproven": why_unproven,
        "outcomes": OUTCOMES,
        "kinds": {kind: Counter(fate.outcome for fate in fates) for kind, fates in by_kind.items()},
        "over_time": list(_over_time(content)),
        "open": sum(fate.outcome == "open" for fate in content.fates),
        "by_size": groups(content.backtest, lambda score: score.window_days),
        "predictors": {name: meaning for name, meaning in PREDICTORS.items() if name in scored},
        "target": PRECISION,
        "tested": days and (_date(min(days)), _date(max(days))),
        "test_start": _date(max(content.as_of - YEAR, 0) // DAY),
        "weekly": list(_by_week(content.backtest)),
        **_rules(content.rules),
    }
