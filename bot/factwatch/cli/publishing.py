"""The commands that talk to a wiki, or make what editors see."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NoReturn

import click

from ..api import Database
from ..options import is_configured
from .options import command, config_option, flag, site_options, wiki_options

_write = flag("--write", help="Save the edits. Without it, only show them.")
_diff = flag("--diff", help="In a dry run, also show the wikitext of pages that do not exist yet.")


@contextmanager
def _stoppable() -> Iterator[None]:
    """Toolforge ends a job with SIGTERM, and the run should be recorded as stopped."""
    from ..tasks.session import Terminated

    def terminate(number: int, frame: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise Terminated

    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@command("factwatch run --wiki en --wikiproject Golf --contact User:YourName")
@_write
@_diff
@wiki_options
def run(db: Database, **options: Any) -> None:
    """The daily job: sync, compare, mine corrections, find stale fields and publish.

    Without --write it needs no account, saves nothing on the wiki, and shows what it would list.
    """
    with _stoppable():
        db.run(show=click.echo, **options)


@command('factwatch sync --wiki en --category "Cities in Estonia" --contact User:YourName')
@wiki_options
def sync(db: Database, **options: Any) -> None:
    """Read what is new on the wiki.

    It needs no account, and it is safe to stop it and run it again.
    """
    with _stoppable():
        db.sync(**options)


@command("factwatch publish --write")
@_write
@_diff
@wiki_options
def publish(db: Database, **options: Any) -> None:
    """Update the lists and post notices, from the findings in the database.

    Without --write it shows what it would list. With no config at all it needs no network, and
    prints the wikitext of the list.
    """
    with _stoppable() if is_configured(options) else nullcontext():
        db.publish(show=click.echo, **options)


@command("factwatch scope --wiki en --wikiproject Cities --contact User:YourName > titles.txt")
@wiki_options
def scope(db: Database, **options: Any) -> None:
    """Print the titles of the projects' articles, for `ingest --titles`."""
    click.echo("\n".join(db.scope(**options)))


@command("factwatch script > factwatch.js")
@wiki_options
def script(db: Database, **options: Any) -> None:
    """Print the user script that marks findings in articles and opens their fixes.

    Save it on the wiki as User:YourBot/factwatch.js.
    """
    click.echo(db.script(**options), nl=False)


@command("factwatch wording > wording.yaml")
def wording(db: Database) -> None:
    """Print every message that editors see, as a file to translate."""
    click.echo(db.wording(), nl=False)


@command("factwatch report report --private", "factwatch report ~/www/static --recheck")
@click.argument("dir", type=click.Path(path_type=Path))
@flag("--private", help="Show all corrections and held-back findings. Do not publish it.")
@flag("--recheck", help="Ask the wiki what still holds and is safe to publish.")
@config_option
@site_options
def report(db: Database, **options: Any) -> None:
    """Write the static HTML report into DIR, and print the path of its first page.

    It replaces an earlier report there, and leaves other files alone. It needs no network, but quotes
    free text only with --recheck (what is safe to publish) or --private (all). --config, --wiki and
    --contact are for --recheck.
    """
    click.echo(db.report(**options))
