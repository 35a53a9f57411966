from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..options import as_of_option, db_option, format_option

if TYPE_CHECKING:
    from factwatch_models.records import Finding

_KEYS = ["page", "template", "field", "value", "kind", "confidence", "since", "reason", "revisions"]


def _row(finding: "Finding") -> list[Any]:
    from factwatch_models.wikitext.plain import plain

    from ...render.cells import iso

    best = finding.best
    where = finding.page, finding.template, finding.field, plain(finding.value)
    told = best.kind, best.confidence, iso(best.since), best.sentence, finding.revisions
    expected = next((one.expected for one in finding.shown if one.expected), "")
    others = [one.sentence for one in finding.shown[1:]]
    return [
        *where,
        *told,
        best.held,
        expected,
        best.rule,
        [one.kind for one in finding.shown],
        others,
        finding.value,
    ]


@click.command()
@as_of_option
@click.option("--all", "everything", is_flag=True, help="Also list what is held back, and why.")
@format_option
@db_option
def stale(as_of: int | None, everything: bool, style: str, db_path: Path) -> None:
    """List the findings that are fit to publish, surest first.

    It trains first if nothing is learned yet.

    \b
    Example:
      factwatch stale --all --format jsonl
    """
    from ...store.database import open_database
    from ...store.findings.findings import open_findings
    from ...tasks.detect import detect
    from ..listing import print_rows

    with open_database(db_path) as db:
        write = as_of is None and not detect.is_current(db)
    with open_database(db_path, write=write) as db:
        if write:
            detect.refresh(db)
        found = open_findings(db, held_too=everything) if as_of is None else detect.findings_as_of(db, as_of)
    rows = [_row(finding) for finding in found if everything or not finding.best.held]
    keys = [*_KEYS, "held", "expected", "rule", "kinds", "other_reasons", "wikitext"]
    shown = len(keys) if style != "table" else len(_KEYS) + everything
    print_rows(style, keys[:shown], (row[:shown] for row in rows))
    if not rows:
        click.echo("Nothing to list. `factwatch status` says why.", err=True)


@click.command()
@format_option
@db_option
def status(style: str, db_path: Path) -> None:
    """Tell what the database holds, and how the last runs ended.

    \b
    Example:
      factwatch status --db vep.db
    """
    from ...store.database import open_database
    from ...tasks import status as task
    from ..listing import print_rows

    with open_database(db_path) as db:
        print_rows(style, ["item", "value"], task.status(db))
