from pathlib import Path
from typing import Any

import click

from ..options import db_option
from ..wiki_options import load_config, wiki_options


@click.command()
@wiki_options
@db_option
def sync(db_path: Path, **options: Any) -> None:
    """Read new revisions from the wiki.

    It needs no account, and it is safe to stop it and run it again.

    \b
    Example:
      factwatch sync --wiki en --category "Cities in Estonia" --contact you@example.org
    """
    config = load_config(options)

    from ...tasks.session import open_session
    from ...tasks.sync import sync as task

    with open_session(db_path, config, "sync") as session:
        task.sync(session)


@click.command()
@wiki_options
@db_option
def scope(db_path: Path, **options: Any) -> None:
    """Print the titles of the projects' articles, for `ingest --titles`.

    \b
    Example:
      factwatch scope --wiki en --wikiproject Cities --contact you@example.org > titles.txt
    """
    config = load_config(options)

    from ...tasks.sync.scope import titles

    click.echo("\n".join(titles(config)))
