"""The commands about stale fields."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

import click

from ..api import Database
from ..rows import FieldRow, FindingRow, RuleRow, ScoreRow, StatusRow
from .listing import print_rows, printable
from .options import FILE, command, flag, format_option, site_options, wiki_options, workers_option

_COLUMNS = "page", "template", "field", "value", "expected", "tier", "kind", "confidence", "since", "reason"
_VERDICTS = "stale", "due", "held", "fine", "static", "unread"
_VALUE_WIDTH = 60

_min_changes = partial(click.option, "--min-changes", type=click.IntRange(1), default=1, show_default=True)
_as_of = click.option(
    "--as-of",
    metavar="DATE",
    help="See only the edits up to this moment (UTC).  [default: the end of the data]",
)


def print_findings(style: str, rows: Sequence[FindingRow], *, held_too: bool = False) -> None:
    """Print findings. With `held_too`, a table also tells why each is held back."""
    print_rows(style, FindingRow, rows, columns=(*_COLUMNS, "revisions", *["held"] * held_too))


def _print_article(title: str, rows: Sequence[FieldRow]) -> None:
    """What needs an editor first, each with its fix. Fields with the same reason stand together."""
    counts = Counter(row.verdict for row in rows)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in _VERDICTS if counts[verdict])
    click.echo(printable(f"{title}: {tally}"))
    ordered = sorted(rows, key=lambda row: (_VERDICTS.index(row.verdict), row.reason))
    for (verdict, reason), alike in groupby(ordered, lambda row: (row.verdict, row.reason)):
        click.echo(printable(f"  {verdict}: {reason}"))
        for row in alike:
            value = row.value if len(row.value) <= _VALUE_WIDTH else row.value[: _VALUE_WIDTH - 1] + "…"
            figure = "" if row.amount is None or row.type == "date" else f"{row.amount:,} {row.unit or ''}"
            read = ", ".join(part for part in (figure.strip(), row.as_of) if part and part not in value)
            head = f"{row.field} = {value}" if row.field else f"{row.place}: {row.value}"
            lines = [f"{head}  [{read}]" if read else head]
            lines += row.diff.splitlines() or ([f"It should say {row.expected}."] if row.expected else [])
            click.echo("\n".join(printable(f"      {line}") for line in lines))


@command("factwatch compare --official statistics/ --wikidata items.json.gz --sister dewiki.xml.bz2")
@click.option("--wikidata", type=FILE, multiple=True, help="A JSON dump of Wikidata items. Can be repeated.")
@click.option("--sister", type=FILE, multiple=True, help="An XML dump of another language. Can be repeated.")
@click.option(
    "--official",
    type=click.Path(exists=True),
    multiple=True,
    help="An official source's file, a project's own table, or a folder of them. Can be repeated.",
)
@click.argument("more", nargs=-1, type=click.Path(exists=True), metavar="[PATH]...")
@wiki_options
def compare(db: Database, official: tuple[str, ...], more: tuple[str, ...], **options: Any) -> None:
    """Read what official sources, Wikidata and other languages say of this wiki's pages.

    Without a file it asks the APIs that the config names. It only reads, and never logs in there.
    """
    if more and not official:
        raise click.UsageError(f"say what {more[0]} is: --official, --wikidata or --sister")
    click.echo(db.compare(official=official + more, **options), err=True)


@command("factwatch train --profile golf.yaml")
@_as_of
@_min_changes(help="Learn which fields follow another only where it had so many updates.")
@click.option("--profile", type=FILE, multiple=True, help="Use this profile from now on. Can be repeated.")
@workers_option
def train(db: Database, profile: tuple[str, ...], **options: Any) -> None:
    """Learn rules from the wiki's pages and their history, and judge every page by them."""
    kinds = Counter(rule.kind for rule in db.train(profile=profile or None, **options))
    counts = ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items()))
    click.echo(f"Rules: {counts or 'none; `factwatch status` says why'}.", err=True)


@command("factwatch rules --format csv")
@format_option
def rules(db: Database, style: str) -> None:
    """List what was learned, best supported first."""
    print_rows(style, RuleRow, db.rules())


@command("factwatch stale --all --format jsonl")
@_as_of
@flag("--all", help="Also list what is held back, and why.")
@format_option
@workers_option
def stale(db: Database, style: str, **options: Any) -> None:
    """List the findings that are fit to publish: the stale ones, then those that are due.

    It trains first if that is due. JSON Lines and CSV have more columns than the table.
    """
    rows = db.stale(**options)
    print_findings(style, rows, held_too=options["all"])
    if not rows:
        click.echo("Nothing to list. `factwatch status` says why.", err=True)


@command("factwatch explain Tartu --wiki en --contact User:YourName")
@click.argument("titles", metavar="TITLE...", nargs=-1, required=True)
@site_options
@_as_of
@format_option
def explain(db: Database, titles: tuple[str, ...], style: str, **options: Any) -> None:
    """Tell of every field of these articles how it was read, and why it is or is not listed.

    With --wiki it fetches an article that the database lacks, and needs no database.
    """
    rows = db.explain(titles, **options)
    if style == "table":
        for title, own in groupby(rows, lambda row: row.page):
            _print_article(title, list(own))
    else:
        print_rows(style, FieldRow, rows)
    if not rows:
        click.echo("There is no infobox to explain.", err=True)


@command("factwatch fix Tartu --wiki en --contact User:YourName")
@click.argument("title")
@flag("--diff", help="Print a unified diff instead.")
@site_options
def fix(db: Database, title: str, **options: Any) -> None:
    """Print an article's wikitext with all of its listed fixes made. It saves nothing.

    The text is the database's copy. With --wiki it is the live one, which is the one to save.
    """
    click.echo(db.fix(title, **options), nl=False, color=True)


@command("factwatch evaluate --test-start 2018-07-01 --years 2")
@click.option("--test-start", metavar="DATE", required=True, help="The first day of the test period.")
@click.option("--years", type=click.IntRange(1, 100), default=1, show_default=True, help="Years of 365 days.")
@_min_changes(help="Leave out fields with fewer changes from the paper's predictors; the paper uses 5.")
@flag("--paper-only", help="Skip the learned predictor, which takes most of the time.")
@format_option
def evaluate(db: Database, style: str, **options: Any) -> None:
    """Backtest the predictors of the next change: train before each test year, and pool the counts.

    No finding rests on them. A predictor that says nothing has no precision.
    """
    print_rows(style, ScoreRow, db.evaluate(**options))


@command("factwatch status --db vep.db")
@format_option
def status(db: Database, style: str) -> None:
    """Tell what the database holds, and how the last runs ended."""
    print_rows(style, StatusRow, db.status())
