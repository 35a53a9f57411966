"""What the database holds, and why the bot says as much or as little as it does."""

from collections import Counter
from collections.abc import Iterator

from factwatch_models.detectors import detectors

from ..render.cells import iso
from ..store import meta, report
from ..store.corrections import akb
from ..store.database import Database
from ..store.facts import outside
from ..store.findings import coverage, findings
from ..store.history import shards
from ..store.ledger import runs
from .detect.state import is_due, trained_as_of

_FEW = 10  # findings
_FEW_UPDATES = 100

_Line = tuple[str, str | int]


def _evidence(db: Database, updates: int) -> Iterator[_Line]:
    fates = findings.outcomes(db)
    listed = Counter(fate.kind for fate in fates if fate.outcome == "open")
    for kind, detector in detectors().items():
        learned, proven = report.rule_totals(db, kind, detector.threshold)
        line = f"{listed[kind]:,} listed" + (f"; rules learned: {learned:,}" if detector.learn else "")
        if learned and detector.threshold:
            line += f", of which {proven:,} reach the support of {detector.threshold:.0%}"
        yield kind, line
    outcomes, fields = Counter(fate.outcome for fate in fates), coverage.total(db)
    yield "fields that vary", f"{fields.judged:,} judged, {fields.unread:,} unread"
    for outcome in ("open", "fixed", "dismissed"):
        yield f"findings {outcome}", outcomes[outcome]
    yield "findings held back", report.held_findings(db)
    if listed.total() < _FEW:
        yield "why so little", "; ".join(_causes(db, updates, fields))
    for rule, why in findings.muted_rules(db).items():
        yield f"rule {rule}", why


def _causes(db: Database, updates: int, fields: coverage.Coverage) -> Iterator[str]:
    if not fields.judged:
        yield "no field is known to vary, which more pages or a profile would mend"
    if updates < _FEW_UPDATES:
        yield f"{updates:,} field updates prove no rule yet, as one takes 13 cases without a miss"
    if not outside.any_stored(db):
        yield "`factwatch compare` has read nothing from Wikidata or other languages"
    yield "`factwatch explain TITLE` tells why a field is not listed"


def status(db: Database) -> Iterator[_Line]:
    """Each line of `factwatch status`, as a label and a value."""
    (first, counts), end, trained = report.history_totals(db), meta.end_of_data(db), trained_as_of(db)
    yield "wiki", meta.get(db, "host", "unknown")
    yield "history", f"{iso(first)} to {iso(end)}" if first else "none"
    if (mark := shards.read(db)).shard:
        yield "shard", f"{mark.shard}, {'finished' if mark.finished else 'unfinished'}"
    yield from counts.items()
    if trained is None:
        yield "trained", "not yet; run `factwatch train`"
    else:
        yield "trained", f"as of {iso(trained)}" + ("; a new training is due" if is_due(db) else "")
        yield from _evidence(db, counts["field updates"])
    yield from akb.summary(db)
    yield from runs.summary(db)
