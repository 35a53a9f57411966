from pathlib import Path
from typing import Any

import click

from ..options import db_option
from ..wiki_options import load_config, wiki_options


@click.command()
@wiki_options
@db_option
def script(db_path: Path, **options: Any) -> None:
    """Print the user script that marks findings in articles, set up for your bot.

    Save it on the wiki as User:YourBot/factwatch.js.

    \b
    Example:
      factwatch script > factwatch.js
    """
    config = load_config(options)

    from ...render import marks
    from ...tasks.publish.desk import Places
    from ...wiki.client import PLACEHOLDER, connect

    with connect(config) as wiki:
        if wiki.bot == PLACEHOLDER:
            raise click.ClickException("the script needs the bot's name; set `bot` in the config")
        click.echo(marks.script(Places(wiki, config).marks, config.mark_pages), nl=False)


@click.command()
@db_option
def wording(db_path: Path) -> None:
    """Print every message that editors see, as a file to translate.

    \b
    Example:
      factwatch wording > wording.yaml
    """
    from ...render.wording import to_translate

    click.echo(to_translate(), nl=False)
