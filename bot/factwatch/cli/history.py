"""The commands that read history."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from ..api import Database
from ..options import MIRROR, MOUNT
from ..rows import ChangeRow
from .findings import print_findings
from .listing import print_rows
from .options import FILE, command, contact_option, flag, format_option, workers_option

_folder = partial(click.option, type=click.Path(file_okay=False, path_type=Path), show_default=True)


@command("factwatch demo")
@_folder("--dir", default="factwatch-demo", help="Where to put its files.")
@click.option("--db", "path", type=FILE, help="The database.  [default: demo.db in that folder]")
def demo(dir: Path, path: Path | None) -> None:
    """Run the whole job on a small made-up wiki, with no network."""
    db = Database(path or dir / "demo.db")
    index = db.demo(dir)
    print_findings("table", db.stale())
    click.echo(f"\nThose are the findings in a made-up wiki. Its report: {index.resolve()}")


@command("factwatch ingest $(factwatch download vep --contact User:YourName)")
@click.argument("wiki")
@_folder("--dir", default="dumps", help="Where to put the files.")
@flag("--current", help="Only each page's current revision: far smaller, and enough for a first list.")
@contact_option
@click.option("--compression", type=click.Choice(["7z", "bzip2"]), help="[default: 7z if it is complete]")
@click.option("--mirror", metavar="URL", default=MIRROR, show_default=True, help="The server.")
@_folder("--mount", default=MOUNT, help="A copy of it, used if it is there.")
@click.option("--db", hidden=True, expose_value=False)  # so that a script can give it to every command
def download(wiki: str, **options: Any) -> None:
    """Fetch and verify a wiki's newest complete dump, and print its files.

    Run it again to resume.
    """
    for path in Database.download(wiki, **options):
        click.echo(path)


@command("factwatch ingest vepwiki-2026-12-01-*.xml.7z")
@click.argument("files", nargs=-1, required=True, type=FILE)
@workers_option
@click.option("--titles", type=FILE, help="Read only the articles that this file lists.")
@click.option("--shard", metavar="I/N", help="Do part I of N, counting from 1, for `merge`.")
@click.option("--scheduler", metavar="URL", help="Parse on the Dask cluster at this address.")
def ingest(db: Database, files: tuple[Path, ...], **options: Any) -> None:
    """Read dumps of histories or of current pages: plain, bz2, 7z, gz or xz.

    It is safe to stop it and run it again, and to read the same or a newer dump later.
    """
    db.ingest(files, **options)


@command("factwatch merge shard-*.db --db factwatch.db")
@click.argument("shards", nargs=-1, required=True, type=FILE)
def merge(db: Database, shards: tuple[Path, ...]) -> None:
    """Join the databases that `ingest --shard` made into a new or an existing one."""
    click.echo(f"Articles: {db.merge(shards):,}.", err=True)


@command('factwatch changes --page "Tiger Woods" --format csv')
@click.option("--page", metavar="TITLE", help="Only this article.")
@flag("--all", help="Also list fields that were added or removed.")
@format_option
def changes(db: Database, style: str, **options: Any) -> None:
    """List the infobox updates that were not reverted, and what was new in each."""
    print_rows(style, ChangeRow, db.iter_changes(**options))
