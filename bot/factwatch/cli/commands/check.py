from pathlib import Path

import click

from ..options import db_option, format_option


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, allow_dash=True))
@format_option
@db_option
def check(files: tuple[str, ...], style: str, db_path: Path) -> None:
    """Find known mistakes in text, HTML or wikitext files, also in other words.

    Files are UTF-8, of up to 16 MiB. "-" is the standard input.

    \b
    Example:
      factwatch check draft.txt article.html
    """
    from ...store.corrections import akb
    from ...store.database import open_database
    from ...tasks.corrections import check as task
    from ...tasks.corrections import language
    from ...tasks.corrections.documents import MAX_FILE
    from ..listing import print_rows

    rows = []
    with open_database(db_path) as db:
        tools = language.load()
        for name in files:
            with click.open_file(name, "rb") as file:
                data = file.read(MAX_FILE + 1)
            for sentence, one in task.in_file(db, data, name, tools):
                rows.append((sentence, one.old, one.new, one.page, one.revision, one.confidence, name))
        if not rows and not akb.any_listed(db):
            click.echo(f"{db_path} has no entries to look for; `factwatch mine` makes them.", err=True)
    print_rows(style, ("sentence", "old", "new", "page", "revision", "confidence", "file"), rows)
