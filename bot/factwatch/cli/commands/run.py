from pathlib import Path
from typing import Any

import click

from ..options import db_option
from ..wiki_options import load_config, wiki_options, write_option


@click.command()
@write_option
@wiki_options
@db_option
def run(write: bool, db_path: Path, **options: Any) -> None:
    """The daily job: sync, train when due, find stale fields, mine corrections and publish.

    Without --write it needs no account, saves nothing on the wiki, and shows the diff of each edit
    that it would make.

    \b
    Example:
      factwatch run --wiki en --wikiproject Golf --contact you@example.org
    """
    config = load_config(options)

    from ...tasks import run as task
    from ...tasks.session import open_session

    with open_session(db_path, config, "run", write=write) as session:
        task.run(session, None if write else click.echo)
