import re
from pathlib import Path

import click

from ...dumps.shards import Shard
from ..options import FILE, db_option

_NAMED = 5


def _shard(ctx: click.Context, param: click.Parameter, typed: str | None) -> Shard | None:
    if typed is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*/\s*(\d{1,5})\s*", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.ClickException(f"--shard: {typed!r} is not like 2/8; shards count from 1")
    return Shard(int(found[1]), int(found[2]))


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--workers", type=click.IntRange(min=1), help="Worker processes.  [default: all cores]")
@click.option("--titles", type=FILE, help="Read only the articles that this file lists, one a line.")
@click.option("--shard", metavar="I/N", callback=_shard, help="Do part I of N, counting from 1, for `merge`.")
@click.option("--scheduler", metavar="URL", help="Parse on the Dask cluster at this address.")
@db_option
def ingest(
    files: tuple[Path, ...],
    workers: int | None,
    titles: Path | None,
    shard: Shard | None,
    scheduler: str | None,
    db_path: Path,
) -> None:
    """Read history dumps: plain, bz2, 7z, gz or xz.

    It is safe to stop it and run it again, and to read the same or a newer dump later.

    \b
    Example:
      factwatch ingest vepwiki-2026-12-01-*.xml.7z
    """
    from ...store.database import open_database
    from ...tasks.ingest import ingest as task
    from ...tasks.ingest.workers import available_cores
    from ...titles import read_titles

    wanted = read_titles(titles) if titles else None
    for file in files:
        file.stat()  # a mistyped name should leave no empty database
    with open_database(db_path, create=True) as db:
        summary = task.ingest(
            db, files, workers=workers or available_cores(), titles=wanted, shard=shard, scheduler=scheduler
        )
    click.echo(f"Articles: {summary.pages:,}. New revisions: {summary.revisions:,}.", err=True)
    if missing := summary.missing:
        names = "; ".join(sorted(missing)[:_NAMED]) + ("; ..." if len(missing) > _NAMED else "")
        message = f"{len(missing):,} of the titles in {titles} are not in the dump: {names}"
        if len(missing) == len(wanted or ()):
            raise click.ClickException(message)
        click.echo(message, err=True)
