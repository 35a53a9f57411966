"""Options that several commands share."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click


def _timestamp(ctx: click.Context, param: click.Parameter, typed: str | None) -> int | None:
    if typed is None:
        return None
    try:
        moment = datetime.fromisoformat(typed.strip().replace("/", "-"))
    except ValueError:
        raise click.ClickException(f"{param.opts[0]}: {typed!r} is not a date like 2024-07-31") from None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


date_option = partial(click.option, metavar="DATE", callback=_timestamp)
FILE = click.Path(dir_okay=False, path_type=Path)

db_option = click.option(
    "--db", "db_path", type=FILE, default="factwatch.db", show_default=True, help="The database."
)
format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "jsonl", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the rows.",
)
as_of_option = date_option(
    "--as-of", help="See only the edits up to this moment (UTC).  [default: the end of the data]"
)
