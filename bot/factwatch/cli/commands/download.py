from pathlib import Path

import click

_FOLDER = click.Path(file_okay=False, path_type=Path)
_COMPRESSIONS = ("7z", "bzip2")


@click.command(context_settings={"show_default": True})
@click.argument("wiki")
@click.option("--dir", "folder", type=_FOLDER, default="dumps", help="Where to put the files.")
@click.option("--contact", default="", help="Your email address or URL, for the User-Agent.")
@click.option("--compression", type=click.Choice(_COMPRESSIONS), help="[default: 7z if it is complete]")
@click.option("--mirror", metavar="URL", default="https://dumps.wikimedia.org", help="The server.")
@click.option(
    "--mount", type=_FOLDER, default="/public/dumps/public", help="A copy of it, used if it is there."
)
@click.option("--db", hidden=True, expose_value=False)  # so that a script can give it to every command
def download(
    wiki: str, folder: Path, contact: str, compression: str | None, mirror: str, mount: Path
) -> None:
    """Fetch and verify a wiki's newest complete history dump, and print its files.

    Run it again to resume.

    \b
    Example:
      factwatch ingest $(factwatch download vep --contact you@example.org)
    """
    from ...tasks.ingest import download as task

    compressions = [compression] if compression else _COMPRESSIONS
    for path in task.download(
        wiki, folder, server=mirror, mount=mount, compressions=compressions, contact=contact
    ):
        click.echo(path)
