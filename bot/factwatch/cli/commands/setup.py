from pathlib import Path

import click

_LOCAL = click.Path(exists=True, path_type=Path)


@click.command()
@click.option("--parser", type=_LOCAL, help="Take spaCy's en_core_web_sm 3.8 from this wheel or folder.")
@click.option("--wordnet", type=_LOCAL, help="Take WordNet 3.0 from this archive or folder.")
@click.option("--nli", is_flag=True, help="Also fetch the NLI model (280 MB; needs the `nli` extra).")
@click.option("--force", is_flag=True, help="Replace what is already there.")
def setup(parser: Path | None, wordnet: Path | None, nli: bool, force: bool) -> None:
    """Fetch the language data that `mine` and `check` need (25 MB).

    It goes into the folder that FACTWATCH_DATA names, or else into your cache folder.

    \b
    Example:
      factwatch setup
      factwatch setup --wordnet /usr/share/wordnet
    """
    from ...tasks.corrections import language
    from ...tasks.corrections import setup as task

    folder = task.setup({language.PARSER: parser, language.WORDNET: wordnet}, nli=nli, force=force)
    click.echo(f"The language data is in {folder}.", err=True)
