"""The commands about stale fields."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import click

from ..api import Database
from ..rows import FieldRow, FindingRow, RuleRow, ScoreRow, StatusRow
from .listing import print_rows, printable
from .options import (
    FILE,
    Command,
    as_of_option,
    contact_option,
    db_option,
    flag,
    format_option,
    wiki_option,
    wiki_options,
    workers_option,
)

_FINDING_COLUMNS = (
    "page",
    "template",
    "field",
    "value",
    "expected",
    "tier",
    "kind",
    "confidence",
    "since",
    "reason",
)
_VERDICTS = "stale", "due", "held", "fine", "static", "unread"
_VALUE_WIDTH = 60


def _min_changes(help: str) -> Callable[[Command], Command]:
    return click.option("--min-changes", type=click.IntRange(min=1), default=1, show_default=True, help=help)


def print_findings(style: str, rows: Sequence[FindingRow], *, held_too: bool = False) -> None:
    print_rows(style, FindingRow, rows, columns=(*_FINDING_COLUMNS, "revisions", *["held"] * held_too))


def _print_article(title: str, rows: Sequence[FieldRow]) -> None:
    """What needs an editor first, each with its fix. Fields with the same reason stand together."""
    counts = Counter(row.verdict for row in rows)
    click.echo(printable(f"{title}: {', '.join(f'{counts[one]} {one}' for one in _VERDICTS if counts[one])}"))
    ordered = sorted(rows, key=lambda row: (_VERDICTS.index(row.verdict), row.reason))
    for (verdict, reason), alike in groupby(ordered, lambda row: (row.verdict, row.reason)):
        click.echo(printable(f"  {verdict}: {reason}"))
        for row in alike:
            value = row.value if len(row.value) <= _VALUE_WIDTH else row.value[: _VALUE_WIDTH - 1] + "…"
            figure = "" if row.amount is None or row.type == "date" else f"{row.amount:,} {row.unit or ''}"
            read = ", ".join(one for one in (figure.strip(), row.as_of) if one and one not in value)
            lines = [
                (f"{row.field} = {value}" if row.field else f"{row.place}: {row.value}")
                + (f"  [{read}]" if read else "")
            ]
            lines += row.diff.splitlines() or ([f"It should say {row.expected}."] if row.expected else [])
            click.echo("\n".join(printable(f"      {line}") for line in lines))


@click.command()
@click.option("--wikidata", type=FILE, multiple=True, help="A JSON dump of Wikidata items. Can be repeated.")
@click.option("--sister", type=FILE, multiple=True, help="An XML dump of another language. Can be repeated.")
@wiki_options
@db_option
def compare(db: Database, **options: Any) -> None:
    """Read what Wikidata and other languages say of this wiki's pages.

    Without a file it asks the APIs that the config names. It only reads, and never logs in there.

    \b
    Example:
      factwatch compare --wikidata items.json.gz --sister dewiki.xml.bz2
    """
    click.echo(db.compare(**options), err=True)


@click.command()
@as_of_option
@_min_changes("Learn which fields follow another only where it had so many updates.")
@click.option("--profile", type=FILE, multiple=True, help="Use this profile from now on. Can be repeated.")
@workers_option
@db_option
def train(db: Database, profile: tuple[str, ...], **options: Any) -> None:
    """Learn rules from the wiki's pages and their history, and judge every page by them.

    \b
    Example:
      factwatch train --profile golf.yaml
    """
    kinds = Counter(rule.kind for rule in db.train(profile=profile or None, **options))
    counts = ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items()))
    click.echo(f"Rules: {counts or 'none; `factwatch status` says why'}.", err=True)


@click.command()
@format_option
@db_option
def rules(db: Database, style: str) -> None:
    """List what was learned, best supported first.

    \b
    Example:
      factwatch rules --format csv
    """
    print_rows(style, RuleRow, db.rules())


@click.command()
@as_of_option
@flag("--all", help="Also list what is held back, and why.")
@format_option
@workers_option
@db_option
def stale(db: Database, style: str, **options: Any) -> None:
    """List the findings that are fit to publish: the stale ones, then those that are due.

    It trains first if that is due. JSON Lines and CSV have more columns than the table.

    \b
    Example:
      factwatch stale --all --format jsonl
    """
    rows = db.stale(**options)
    print_findings(style, rows, held_too=options["all"])
    if not rows:
        click.echo("Nothing to list. `factwatch status` says why.", err=True)


@click.command()
@click.argument("titles", metavar="TITLE...", nargs=-1, required=True)
@wiki_option
@contact_option
@as_of_option
@format_option
@db_option
def explain(db: Database, titles: tuple[str, ...], style: str, **options: Any) -> None:
    """Tell of every field of these articles how it was read, and why it is or is not listed.

    With --wiki it fetches an article that the database lacks, and needs no database.

    \b
    Example:
      factwatch explain Tartu --wiki en --contact User:YourName
    """
    rows = db.explain(titles, **options)
    if style == "table":
        for title, own in groupby(rows, lambda row: row.page):
            _print_article(title, list(own))
    else:
        print_rows(style, FieldRow, rows)
    if not rows:
        click.echo("There is no infobox to explain.", err=True)


@click.command()
@click.option("--test-start", metavar="DATE", required=True, help="The first day of the test period.")
@click.option("--years", type=click.IntRange(1, 100), default=1, show_default=True, help="Years of 365 days.")
@_min_changes("Leave out fields with fewer changes from the paper's predictors; the paper uses 5.")
@flag("--paper-only", help="Skip the learned predictor, which takes most of the time.")
@format_option
@db_option
def evaluate(db: Database, style: str, **options: Any) -> None:
    """Backtest the predictors of the next change: train before each test year, and pool the counts.

    No finding rests on them. A predictor that says nothing has no precision.

    \b
    Example:
      factwatch evaluate --test-start 2018-07-01 --years 2
    """
    print_rows(style, ScoreRow, db.evaluate(**options))


@click.command()
@format_option
@db_option
def status(db: Database, style: str) -> None:
    """Tell what the database holds, and how the last runs ended.

    \b
    Example:
      factwatch status --db vep.db
    """
    print_rows(style, StatusRow, db.status())


COMMANDS = compare, train, rules, stale, explain, evaluate, status
