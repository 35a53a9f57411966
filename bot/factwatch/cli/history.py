"""The commands that read history."""

from pathlib import Path
from typing import Any

import click

from ..api import Database
from ..rows import ChangeRow
from .findings import print_findings
from .listing import print_rows
from .options import FILE, FOLDER, contact_option, db_option, flag, format_option, workers_option


@click.command()
@click.option(
    "--dir", type=FOLDER, default="factwatch-demo", show_default=True, help="Where to put its files."
)
@click.option("--db", "path", type=FILE, help="The database.  [default: demo.db in that folder]")
def demo(dir: Path, path: Path | None) -> None:
    """Run the whole job on a small made-up wiki, with no network.

    \b
    Example:
      factwatch demo
    """
    db = Database(path or dir / "demo.db")
    index = db.demo(dir)
    print_findings("table", db.stale())
    click.echo(f"\nThose are the findings in a made-up wiki. Its report: {index.resolve()}")


@click.command(context_settings={"show_default": True})
@click.argument("wiki")
@click.option("--dir", type=FOLDER, default="dumps", help="Where to put the files.")
@flag("--current", help="Only each page's current revision: far smaller, and enough for a first list.")
@contact_option
@click.option("--compression", type=click.Choice(["7z", "bzip2"]), help="[default: 7z if it is complete]")
@click.option("--mirror", metavar="URL", default="https://dumps.wikimedia.org", help="The server.")
@click.option(
    "--mount", type=FOLDER, default="/public/dumps/public", help="A copy of it, used if it is there."
)
@click.option("--db", hidden=True, expose_value=False)  # so that a script can give it to every command
def download(wiki: str, **options: Any) -> None:
    """Fetch and verify a wiki's newest complete dump, and print its files.

    Run it again to resume.

    \b
    Example:
      factwatch ingest $(factwatch download vep --contact User:YourName)
    """
    for path in Database.download(wiki, **options):
        click.echo(path)


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@workers_option
@click.option("--titles", type=FILE, help="Read only the articles that this file lists.")
@click.option("--shard", metavar="I/N", help="Do part I of N, counting from 1, for `merge`.")
@click.option("--scheduler", metavar="URL", help="Parse on the Dask cluster at this address.")
@db_option
def ingest(db: Database, files: tuple[Path, ...], **options: Any) -> None:
    """Read dumps of histories or of current pages: plain, bz2, 7z, gz or xz.

    It is safe to stop it and run it again, and to read the same or a newer dump later.

    \b
    Example:
      factwatch ingest vepwiki-2026-12-01-*.xml.7z
    """
    db.ingest(files, **options)


@click.command()
@click.argument("shards", nargs=-1, required=True, type=FILE)
@db_option
def merge(db: Database, shards: tuple[Path, ...]) -> None:
    """Join the databases that `ingest --shard` made into a new or an existing one.

    \b
    Example:
      factwatch merge shard-*.db --db factwatch.db
    """
    click.echo(f"Articles: {db.merge(shards):,}.", err=True)


@click.command()
@click.option("--page", metavar="TITLE", help="Only this article.")
@flag("--all", help="Also list fields that were added or removed.")
@format_option
@db_option
def changes(db: Database, style: str, **options: Any) -> None:
    """List the infobox updates that were not reverted, and what was new in each.

    \b
    Example:
      factwatch changes --page "Tiger Woods" --format csv
    """
    print_rows(style, ChangeRow, db.iter_changes(**options))


COMMANDS = demo, download, ingest, merge, changes
