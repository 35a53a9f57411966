from pathlib import Path

import click

from ..options import db_option


@click.command()
@db_option
def publish(db_path: Path) -> None:
    """Print the wikitext of the maintenance list.

    \b
    Example:
      factwatch publish
    """
    from ...store.database import open_database
    from ...tasks.publish import preview

    with open_database(db_path) as db:
        click.echo(preview(db), nl=False)
