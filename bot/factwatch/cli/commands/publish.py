from pathlib import Path
from typing import Any

import click

from ..options import db_option
from ..wiki_options import is_configured, load_config, wiki_options, write_option


@click.command()
@write_option
@wiki_options
@db_option
def publish(write: bool, db_path: Path, **options: Any) -> None:
    """Update the lists and post notices, from the findings in the database.

    Without --write it shows the diff of each edit. With no config at all it needs no network, and
    prints the wikitext of the list.

    \b
    Example:
      factwatch publish --write
    """
    if not write and not is_configured(options):
        from ...store.database import open_database
        from ...tasks.detect import detect
        from ...tasks.publish.preview import preview

        with open_database(db_path) as db:
            outdated = not detect.is_current(db)
        with open_database(db_path, write=outdated) as db:
            detect.refresh(db)
            click.echo(preview(db), nl=False)
        return
    config = load_config(options)

    from ...tasks.publish import publication
    from ...tasks.session import open_session

    with open_session(db_path, config, "publish", write=write) as session:
        publication.publish(session, None if write else click.echo)
