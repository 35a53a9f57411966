"""Options that several commands share. Each is passed on to the API under its own name."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..api import Database
from ..options import DEFAULT_CONFIG

FILE = click.Path(dir_okay=False, path_type=Path)

_Function = Callable[..., Any]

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
workers_option = click.option(
    "--workers", type=click.IntRange(min=1), help="Worker processes.  [default: all cores]"
)
config_option = click.option("--config", type=FILE, help=f"The config file.  [default: {DEFAULT_CONFIG}]")
_wiki_option = click.option("--wiki", metavar="WIKI", help="A code such as en, or the URL of an api.php.")
contact_option = click.option(
    "--contact", metavar="TEXT", help="Your email address, URL or User:Name, for the User-Agent."
)
_scope = partial(click.option, metavar="NAME", multiple=True)


def _together(*options: Callable[[_Function], _Function]) -> Callable[[_Function], _Function]:
    def add_all(function: _Function) -> _Function:
        for option in reversed(options):
            function = option(function)
        return function

    return add_all


site_options = _together(_wiki_option, contact_option)
# Of the commands that talk to a wiki. They stand in for the config file, or override it.
wiki_options = _together(
    config_option,
    site_options,
    _scope("--wikiproject", help="Watch a WikiProject's articles."),
    _scope("--banner", help="Watch those with this talk page banner."),
    _scope("--category", help="Watch a category's articles."),
    _scope("--infobox", help="Watch the articles with this infobox."),
    _scope("--titles", metavar="FILE", type=FILE, help="Watch those that a file lists."),
    click.option("--depth", type=int, help="Revisions of an article's history to read.  [default: 500]"),
)


def command(*examples: str) -> Callable[[_Function], click.Command]:
    """Makes a command whose help ends with the examples. It takes --db, unless it has its own."""

    def make(function: _Function) -> click.Command:
        made = click.command()(function)
        made.help = "\n  ".join([f"{inspect.getdoc(function)}\n\n\b\nExample:", *examples])
        return made if any("--db" in option.opts for option in made.params) else db_option(made)

    return make
