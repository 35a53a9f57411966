from collections import Counter
from pathlib import Path

import click

from ..options import as_of_option, date_option, db_option, format_option

_min_changes = click.option(
    "--min-changes",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="Leave out fields with fewer changes from the paper's predictors; the paper uses 5.",
)


@click.command()
@as_of_option
@_min_changes
@db_option
def train(as_of: int | None, min_changes: int, db_path: Path) -> None:
    """Learn rules from the wiki's history.

    \b
    Example:
      factwatch train --as-of 2024-01-01
    """
    from ...store.database import open_database
    from ...tasks.detect import detect as task

    with open_database(db_path, write=True) as db:
        kinds = Counter(rule.kind for rule in task.train(db, as_of, min_changes))
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    click.echo(f"Rules: {counts or 'none; `factwatch status` says why'}.", err=True)


@click.command()
@format_option
@db_option
def rules(style: str, db_path: Path) -> None:
    """List what was learned, best supported first.

    \b
    Example:
      factwatch rules --format csv
    """
    from ...store.database import open_database
    from ...store.findings.findings import muted_rules
    from ...store.findings.rules import all_rules
    from ...tasks.detect.train import trained_as_of
    from ..listing import print_rows

    with open_database(db_path) as db:
        if trained_as_of(db) is None:
            raise click.ClickException("nothing is learned yet; run `factwatch train`")
        learned, muted = sorted(all_rules(db), key=lambda rule: -rule.support), muted_rules(db)
    keys = ["kind", "template", "field", "trigger", "form", "hits", "trials", "support", "muted"]
    print_rows(
        style, keys, ((*(getattr(rule, key) for key in keys[:-1]), rule.name in muted) for rule in learned)
    )


@click.command()
@date_option("--test-start", required=True, help="The first day of the test period.")
@click.option(
    "--years", type=click.IntRange(1, 100), default=1, show_default=True, help="Test years of 365 days."
)
@_min_changes
@click.option("--paper-only", is_flag=True, help="Skip the learned predictor, which takes most of the time.")
@format_option
@db_option
def evaluate(
    test_start: int, years: int, min_changes: int, paper_only: bool, style: str, db_path: Path
) -> None:
    """Backtest the predictors: train before each test year, and pool the counts.

    A predictor that says nothing has no precision.

    \b
    Example:
      factwatch evaluate --test-start 2018-07-01 --years 2
    """
    from ...store.database import open_database
    from ...tasks.detect import evaluate as task
    from ..listing import print_rows

    with open_database(db_path) as db:
        scores = task.evaluate(db, test_start, years, min_changes, paper_only)
    keys = ["predictor", "window_days", "precision", "recall", "predictions", "true_positives", "changes"]
    print_rows(style, keys, ((s.predictor, s.window_days, s.precision, s.recall, *s.totals) for s in scores))
