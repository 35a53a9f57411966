"""What the database holds, and why the bot says as much or as little as it does."""

from collections import Counter
from collections.abc import Iterator

from factwatch_models.records import YEAR
from factwatch_models.stale.detectors import detectors

from ..render.cells import iso
from ..store import meta, totals
from ..store.corrections import akb
from ..store.database import Database
from ..store.findings import findings
from ..store.history import shards
from ..store.ledger import runs
from .detect.state import is_due, trained_as_of

_FEW = 10  # findings
_SEE_HELD = "`factwatch stale --all` shows what is held back"

Line = tuple[str, str | int]


def _evidence(db: Database, updates: int, years: float) -> Iterator[Line]:
    proven_rules = 0
    for detector in (one for one in detectors().values() if one.learn):
        count, proven, best = totals.rule_totals(db, detector.kind, detector.threshold)
        proven_rules += proven
        line = f"{proven} of {count} reach the support of {detector.threshold:.0%}"
        if not proven:
            line = (
                f"{line}; the best has {int(100 * best)}%"
                if count
                else "none: the history shows no such pattern"
            )
        yield f"{detector.kind} rules", line
    outcomes = Counter(outcome for _, outcome, _, _ in findings.outcomes(db))
    for outcome in ("open", "fixed", "dismissed"):
        yield f"findings {outcome}", outcomes[outcome]
    yield "findings held back", totals.held_findings(db)
    if not proven_rules:
        yield (
            "why so little",
            f"{updates:,} field updates in {years:.1f} years prove no rule yet; a rule takes about 13 "
            f"cases without a miss. More pages or older history help; {_SEE_HELD}",
        )
    elif meta.get(db, "rules_applied") and outcomes["open"] < _FEW:
        yield (
            "why so little",
            f"few pages break the {proven_rules} rules that the history proves; {_SEE_HELD}",
        )
    for rule, why in findings.muted_rules(db).items():
        yield f"rule {rule}", why


def status(db: Database) -> Iterator[Line]:
    counts = totals.history_totals(db)
    first, end, trained = counts.pop("first"), meta.end_of_data(db), trained_as_of(db)
    yield "wiki", meta.get(db, "host", "unknown")
    yield "history", f"{iso(first)} to {iso(end)}" if first else "none"
    if (mark := shards.read(db)).shard:
        yield "shard", f"{mark.shard}, {'finished' if mark.finished else 'unfinished'}"
    yield from counts.items()
    if trained is None:
        yield "trained", "not yet; run `factwatch train`"
    else:
        yield "trained", f"as of {iso(trained)}" + ("; a new training is due" if is_due(db) else "")
        yield from _evidence(db, counts["field updates"], (end - first) / YEAR)
    yield from akb.summary(db)
    yield from runs.summary(db)
