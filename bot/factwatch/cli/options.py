"""Options that several commands share. Each is passed on to the API under its own name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..api import Database
from ..options import DEFAULT_CONFIG

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

Command = Callable[..., Any]

flag = partial(click.option, is_flag=True)
db_option = click.option(
    "--db",
    type=FILE,
    default="factwatch.db",
    show_default=True,
    callback=lambda context, option, path: Database(path),
    help="The database.",
)
format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "jsonl", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the rows.",
)
as_of_option = click.option(
    "--as-of",
    metavar="DATE",
    help="See only the edits up to this moment (UTC).  [default: the end of the data]",
)
workers_option = click.option(
    "--workers", type=click.IntRange(min=1), help="Worker processes.  [default: all cores]"
)
config_option = click.option("--config", type=FILE, help=f"The config file.  [default: {DEFAULT_CONFIG}]")
wiki_option = click.option("--wiki", metavar="WIKI", help="A code such as en, or the URL of an api.php.")
contact_option = click.option(
    "--contact", metavar="TEXT", help="Your email address, URL or User:Name, for the User-Agent."
)
_scope = partial(click.option, metavar="NAME", multiple=True)
_WIKI_OPTIONS = (
    config_option,
    wiki_option,
    contact_option,
    _scope("--wikiproject", help="Watch a WikiProject's articles."),
    _scope("--banner", help="Watch those with this talk page banner."),
    _scope("--category", help="Watch a category's articles."),
    _scope("--infobox", help="Watch the articles with this infobox."),
    _scope("--titles", metavar="FILE", type=FILE, help="Watch those that a file lists."),
    click.option("--depth", type=int, help="Revisions of an article's history to read.  [default: 500]"),
)


def wiki_options(command: Command) -> Command:
    """Of the commands that talk to a wiki. They stand in for the config file, or override it."""
    for option in reversed(_WIKI_OPTIONS):
        command = option(command)
    return command
