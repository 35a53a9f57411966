from pathlib import Path

import click

from ..options import FILE, db_option

_NAMED = 5


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--workers", type=click.IntRange(min=1), help="Worker processes.  [default: all cores]")
@click.option("--titles", type=FILE, help="Read only the articles that this file lists, one a line.")
@db_option
def ingest(files: tuple[Path, ...], workers: int | None, titles: Path | None, db_path: Path) -> None:
    """Read history dumps: plain, bz2, 7z, gz or xz.

    It is safe to stop it and run it again, and to read the same or a newer dump later.

    \b
    Example:
      factwatch ingest vepwiki-2026-12-01-*.xml.7z
    """
    from ...store.database import open_database
    from ...tasks import ingest as task
    from ...tasks.workers import available_cores
    from ...titles import read_titles

    wanted = read_titles(titles) if titles else None
    for file in files:
        file.stat()  # a mistyped name should leave no empty database
    with open_database(db_path, create=True) as db:
        summary = task.ingest(db, files, workers=workers or available_cores(), titles=wanted)
    click.echo(f"Articles: {summary.pages:,}. New revisions: {summary.revisions:,}.", err=True)
    if missing := summary.missing:
        names = "; ".join(sorted(missing)[:_NAMED]) + ("; ..." if len(missing) > _NAMED else "")
        message = f"{len(missing):,} of the titles in {titles} are not in the dump: {names}"
        if not summary.pages:
            raise click.ClickException(message)
        click.echo(message, err=True)
