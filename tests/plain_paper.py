"""The paper's method in plain Python, window by window: the oracle for the fast version."""

from collections import Counter, defaultdict
from itertools import combinations, permutations

from factwatch_models.research.backtest.daily import REMOVED, UPDATED, daily_changes


def events_of(pages):
    """For each field (page, box, name): its days, with the kind of change and the template."""
    events = defaultdict(list)
    for page in pages:
        for change in daily_changes(page.changes):
            events[page.id, change.box, change.field].append(
                (change.day, change.kind, change.template.lower())
            )
    return events


def updates_before(events, end, min_changes):
    days = {
        field: {day: t for day, kind, t in found if kind == UPDATED and day < end}
        for field, found in events.items()
    }
    return {field: found for field, found in days.items() if len(found) >= min_changes}


def correlations(updates):
    by_page, partners = defaultdict(list), defaultdict(list)
    for field, days in updates.items():
        if len(days) >= 5:
            by_page[field[0]].append(field)
    for fields in by_page.values():
        for a, b in combinations(fields, 2):
            days_a, days_b = updates[a].keys(), updates[b].keys()
            if max(len(days_a - days_b) / len(days_a), len(days_b - days_a) / len(days_b)) < 0.1:
                partners[a].append(b)
                partners[b].append(a)
    return partners


def weekly_counts(changes):
    weeks = defaultdict(set)
    for day, (page, box, name), template in changes:
        weeks[page, box, template, (day + 3) // 7].add(name)
    counts = Counter()
    for (_, _, template, _), names in weeks.items():
        counts[template] += 1
        counts.update((template, name) for name in names)
        counts.update((template, a, b) for a, b in permutations(names, 2))
    return counts


def associations(updates):
    changes = sorted(
        (day, field, template) for field, days in updates.items() for day, template in days.items()
    )
    last = next((day for n, (day, _, _) in enumerate(changes, 1) if n >= 0.9 * len(changes)), 0)
    mined = weekly_counts(change for change in changes if change[0] <= last)
    held_out = weekly_counts(change for change in changes if change[0] > last)
    triggers = defaultdict(list)
    for rule, count in mined.items():
        if isinstance(rule, tuple) and len(rule) == 3:
            frequent = count / mined[rule[0]] >= 0.0025 and count / mined[rule[:2]] >= 0.6
            if frequent and held_out[rule] / max(1, held_out[rule[:2]]) >= 0.9:
                triggers[rule[2]].append(rule[:2])
    return triggers


def evaluate(events, start, years, min_changes=1):
    """Predictions, true positives and changes, by predictor and window size."""
    totals = defaultdict(lambda: [0, 0, 0])
    for first in range(start, start + 365 * years, 365):
        training = updates_before(events, first, min_changes)
        partners, triggers = correlations(training), associations(training)
        known = updates_before(events, first + 365, min_changes if min_changes > 1 else 0)
        for field, days in known.items():
            prompts = [known[other] for other in partners.get(field, ())]
            ruled = [
                day
                for template, name in triggers.get(field[2], ())
                for day, then in known.get((*field[:2], name), {}).items()
                if then == template
            ]
            for size in (1, 7, 30, 365):
                number = 365 // size
                busy = {(day - first + 365) // size for day in training.get(field, ()) if day >= first - 365}
                always = len(busy - {number}) >= 0.85 * number
                for opens in range(first, first + number * size, size):
                    window = range(opens, opens + size)
                    past = [day for day in days if day < opens]
                    states = [kind for day, kind, _ in events[field] if day < opens]
                    filled = bool(states) and states[-1] != REMOVED
                    correlated = filled and any(day in window for other in prompts for day in other)
                    associated = filled and any(day in window for day in ruled)
                    said = {
                        "mean": len(past) > 1
                        and past[-1] + (past[-1] - past[0]) // (len(past) - 1) in window,
                        "threshold": always,
                        "correlation": correlated,
                        "association": associated,
                        "and": correlated and associated,
                        "or": correlated or associated,
                    }
                    changed = any(day in window for day in days)
                    if changed or any(said.values()):
                        for name, predicted in said.items():
                            counts = totals[name, size]
                            counts[0] += predicted
                            counts[1] += predicted and changed
                            counts[2] += changed
    return {key: tuple(counts) for key, counts in totals.items()}
