"""The options of the commands that talk to a wiki. They stand in for factwatch.yaml, or override it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..config import Config, Project
from ..errors import FactwatchError
from .options import FILE

DEFAULT_FILE = Path("factwatch.yaml")
_SCOPES = ("wikiproject", "banner", "category", "infobox", "titles_file")
_OPTIONS = [
    click.option("--config", "file", type=FILE, help=f"The config file.  [default: {DEFAULT_FILE}]"),
    click.option("--wiki", metavar="WIKI", help="A code such as en, or the URL of an api.php."),
    click.option(
        "--contact", metavar="TEXT", help="Your email address, URL or User:Name, for the User-Agent."
    ),
    click.option("--wikiproject", metavar="NAME", multiple=True, help="Watch a WikiProject's articles."),
    click.option("--banner", metavar="NAME", multiple=True, help="Watch those with this talk page banner."),
    click.option("--category", metavar="NAME", multiple=True, help="Watch a category's articles."),
    click.option("--infobox", metavar="NAME", multiple=True, help="Watch the articles with this infobox."),
    click.option("--titles", "titles_file", type=FILE, multiple=True, help="Watch those that a file lists."),
    click.option("--depth", type=int, help=f"Revisions to read of a new article.  [default: {Config.depth}]"),
]

write_option = click.option("--write", is_flag=True, help="Save the edits. Without it, only show them.")


def wiki_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def is_configured(options: dict[str, Any]) -> bool:
    return any(options.values()) or DEFAULT_FILE.exists()


def load_config(options: dict[str, Any]) -> Config:
    from .. import yaml_file

    given = {key: options[key] for key in ("wiki", "contact", "depth") if options[key] is not None}
    if projects := tuple(Project(**{kind: name}) for kind in _SCOPES for name in options[kind]):
        given["projects"] = projects
    if options["file"] or DEFAULT_FILE.exists():
        return replace(yaml_file.read(options["file"] or DEFAULT_FILE, Config), **given)
    needed = {
        "wiki": "--wiki",
        "contact": "--contact",
        "projects": "a scope such as --wikiproject or --category",
    }
    if missing := [option for key, option in needed.items() if key not in given]:
        raise FactwatchError(f"there is no {DEFAULT_FILE}, so give {' and '.join(missing)}")
    return Config(**given)
