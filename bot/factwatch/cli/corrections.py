"""The commands of the anti-knowledge base."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..api import Database
from .listing import print_entries, print_rows
from .options import FILE, command, config_option, contact_option, flag, format_option

_LOCAL = click.Path(exists=True, path_type=Path)


def _print_table(keys: Sequence[str], entries: Sequence[tuple[Sequence[str], Sequence[str]]]) -> None:
    if entries:
        print_entries(keys, entries)
    else:
        click.echo("Nothing was found.")


@click.command()
@click.option("--parser", type=_LOCAL, help="Take spaCy's en_core_web_sm 3.8 from this wheel or folder.")
@click.option("--wordnet", type=_LOCAL, help="Take WordNet 3.0 from this archive or folder.")
@flag("--nli", help="Also fetch the NLI model (280 MB; needs the `nli` extra).")
@flag("--force", help="Replace what is already there.")
@contact_option
def setup(**options: Any) -> None:
    """Fetch the language data for `check`, and for mining names in English (25 MB).

    It goes into the folder that FACTWATCH_DATA names, or else into your cache folder.

    \b
    Example:
      factwatch setup
      factwatch setup --wordnet /usr/share/wordnet
    """
    click.echo(f"The language data is in {Database.setup(**options)}.", err=True)


@command("factwatch mine --corpus simplewiki-pages-articles.xml.bz2")
@click.option(
    "--corpus",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Also count hits in this text, JSON Lines or dump file, or folder of them. Can be repeated.",
)
@click.option("--search", metavar="API_URL", help="Also count hits with this wiki's search.")
@contact_option
@click.option(
    "--nli/--no-nli", default=None, help="Filter with the NLI model too. Later runs keep the choice."
)
def mine(db: Database, **options: Any) -> None:
    """Turn swaps into entries of the anti-knowledge base, and find them in other articles.

    It works only on what changed since the last run, and is safe to stop.
    """
    for row in db.mine(**options):
        click.echo(f"{row.item}: {row.value}", err=True)


@command("factwatch akb born 1970", "factwatch akb --share --format jsonl > akb.jsonl")
@click.argument("query", nargs=-1)
@flag("--all", help="Also list the entries of low confidence.")
@flag("--dropped", help="List instead the swaps that a filter dropped, and why.")
@flag("--share", help="List only what is safe to publish, for others' `check --akb`.")
@click.option("--limit", type=click.IntRange(min=1), help="List no more than this many.")
@config_option
@format_option
def akb(db: Database, query: tuple[str, ...], style: str, **options: Any) -> None:
    """List or search the corrected mistakes, best first.

    An entry matches if each word of QUERY begins a word of its title, sentence or correction;
    "born" also finds a birth date. JSON Lines and CSV have more columns than the table.
    """
    from ..render.wording import Wording
    from ..tasks.corrections.listing import DroppedRow, EntryRow

    rows = db.akb(*query, **options)
    if style != "table":
        print_rows(style, DroppedRow if options["dropped"] else EntryRow, rows)
        return
    entries = []
    for row in rows:
        cells, text = (row.page, f"{row.old} → {row.new}"), row.sentence
        if row.kind == "infobox" and text:
            text = f"(infobox) {text}"
        if isinstance(row, DroppedRow):
            entries.append(((*cells, row.dropped), (text, f"Revision {row.revision}")))
        else:
            if row.fact and not text:
                text = Wording()(f"log_fact_{row.fact}")
            entries.append(((*cells, f"{row.confidence:.2f}"), (text, row.url or f"Revision {row.revision}")))
    _print_table(("page", "correction", "dropped" if options["dropped"] else "confidence"), entries)


@command("factwatch check draft.txt article.html")
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--akb", type=FILE, multiple=True, help="Also look for these exported entries.")
@format_option
def check(db: Database, files: tuple[str, ...], akb: tuple[Path, ...], style: str) -> None:
    """Find known mistakes in text, HTML or wikitext files, and their stale fields and sentences.

    Only known mistakes need a database or --akb. Files are UTF-8, of up to 16 MiB. "-" is the standard input.
    """
    from ..tasks.corrections.check import MistakeRow

    rows = db.check(files, akb=akb)
    if style != "table":
        print_rows(style, MistakeRow, rows)
        return
    entries = [((row.file, row.kind), (row.sentence, row.reason, row.url)) for row in rows]
    _print_table(("file", "kind"), entries)
