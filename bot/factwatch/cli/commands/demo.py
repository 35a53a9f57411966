from pathlib import Path

import click

from ..options import FILE


@click.command()
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="factwatch-demo",
    show_default=True,
    help="Where to put the demo's files.",
)
@click.option("--db", "db_path", type=FILE, help="The database.  [default: demo.db in that folder]")
def demo(folder: Path, db_path: Path | None) -> None:
    """Run the whole job on a small made-up history, with no network.

    \b
    Example:
      factwatch demo
    """
    from ...store.database import open_database
    from ...tasks.demo import demo as task
    from ...tasks.publish.preview import preview
    from ...tasks.report.report import write_report

    folder.mkdir(parents=True, exist_ok=True)
    db_path = db_path or folder / "demo.db"
    with open_database(db_path, create=True) as db:
        task.demo(db, folder)
        click.echo(preview(db))
        # Nothing in it is true, so there is nobody to shield.
        index = write_report(db, folder / "report", private=True)
    click.echo(f"That is the list for a made-up wiki. Its report: {index.resolve()}")
