from pathlib import Path

import click

from ..options import db_option, format_option


@click.command()
@click.option("--page", metavar="TITLE", help="Only this article.")
@click.option("--all", "everything", is_flag=True, help="Also list fields that were added or removed.")
@format_option
@db_option
def changes(page: str | None, everything: bool, style: str, db_path: Path) -> None:
    """List the infobox updates that were not reverted.

    \b
    Example:
      factwatch changes --page "Tiger Woods" --format csv
    """
    from ...render.cells import iso
    from ...store.database import open_database
    from ...store.history.history import standing_changes
    from ...titles import normal_title
    from ..listing import print_rows

    with open_database(db_path) as db:
        rows = standing_changes(db, title=page and normal_title(page), everything=everything)
        keys = ["page", "template", "field", "old", "new", "revision", "timestamp", "box"]
        print_rows(style, keys, ((*row[:6], iso(row[6]), row[7]) for row in rows))
