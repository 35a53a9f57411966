from pathlib import Path

import click

from ...config import Config
from ..options import FILE, db_option
from ..wiki_options import DEFAULT_FILE


def _config(file: Path | None, wiki: str | None, contact: str | None) -> Config:
    """A recheck needs no projects, so the two options can stand in for the file."""
    from dataclasses import replace

    from ... import yaml_file

    if file or DEFAULT_FILE.exists():
        config = yaml_file.read(file or DEFAULT_FILE, Config)
        return replace(config, wiki=wiki or config.wiki, contact=contact or config.contact)
    if not (wiki and contact):
        raise click.ClickException(f"there is no {DEFAULT_FILE}, so --recheck needs --wiki and --contact")
    return Config(wiki, contact, projects=())


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--private", is_flag=True, help="Show all corrections and held-back findings. Do not publish it."
)
@click.option("--recheck", is_flag=True, help="Ask the wiki what still holds and is safe to publish.")
@click.option("--config", "file", type=FILE, help=f"For --recheck: the config.  [default: {DEFAULT_FILE}]")
@click.option("--wiki", metavar="WIKI", help="For --recheck: a code such as en, or the URL of an api.php.")
@click.option("--contact", metavar="TEXT", help="For --recheck: your email address, URL or User:Name.")
@db_option
def report(
    folder: Path,
    private: bool,
    recheck: bool,
    file: Path | None,
    wiki: str | None,
    contact: str | None,
    db_path: Path,
) -> None:
    """Write the static HTML report into DIR, and print the path of its first page.

    It replaces an earlier report there, and leaves other files alone. It needs no network, but shows
    corrections only with --recheck (those safe to publish) or --private (all).

    \b
    Example:
      factwatch report report --private
      factwatch report ~/www/static --recheck
    """
    if private and recheck:
        raise click.ClickException("--private shows everything, so it does not go with --recheck")
    if (file or wiki or contact) and not recheck:
        raise click.ClickException("--config, --wiki and --contact go only with --recheck")
    if folder.exists() and not folder.is_dir():
        raise click.ClickException(f"{folder} is a file; the report needs a folder")
    config = _config(file, wiki, contact) if recheck else None

    from ...store.database import open_database
    from ...tasks.report.report import is_outdated, write_report

    with open_database(db_path) as db:
        outdated = is_outdated(db)
    if config:
        from ...tasks.publish.desk import Desk
        from ...tasks.session import open_session

        with open_session(db_path, config, "report") as session:
            index = write_report(session.db, folder, desk=Desk(session, click.echo))
    else:
        with open_database(db_path, write=outdated) as db:
            index = write_report(db, folder, private=private)
    click.echo(index)
