from pathlib import Path

import click

from ..options import FILE, db_option


@click.command()
@click.argument("shards", nargs=-1, required=True, type=FILE)
@db_option
def merge(shards: tuple[Path, ...], db_path: Path) -> None:
    """Join the databases that `ingest --shard` made into a new or an existing one.

    \b
    Example:
      factwatch merge shard-*.db --db factwatch.db
    """
    from ...store.database import open_database
    from ...tasks.ingest import merge as task

    task.check_shards(shards, db_path)
    with open_database(db_path, create=True) as db:
        click.echo(f"Articles: {task.merge(db, shards):,}.", err=True)
