from pathlib import Path
from typing import Any

import click

from factwatch_models.records import Correction

from ..options import db_option, format_option

_KEYS = ("page", "revision", "kind", "old", "new", "sentence", "subject", "predicate", "object", "score")
_MORE_KEYS = (
    *("confidence", "new_sentence", "new_subject", "new_predicate", "new_object", "old_hits", "new_hits"),
    *("parent", "timestamp", "living", "evidence"),
)
_TABLE_KEYS = (
    "page",
    "revision",
    "kind",
    "old",
    "new",
    "score",
    "confidence",
    "subject",
    "predicate",
    "object",
    "sentence",
)


def _row(entry: Correction) -> dict[str, Any]:
    from ...render.cells import iso

    first = entry.page, entry.revision, entry.kind, entry.old, entry.new, entry.old_sentence
    more = entry.confidence, entry.new_sentence, *entry.correction, entry.old_hits, entry.new_hits
    last = entry.parent, iso(entry.timestamp), entry.living, "; ".join(entry.evidence)
    return dict(zip(_KEYS + _MORE_KEYS, (*first, *entry.mistake, entry.score, *more, *last), strict=True))


@click.command()
@click.argument("query", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also list the entries of low confidence.")
@click.option("--dropped", is_flag=True, help="List instead the swaps that a filter dropped, and why.")
@click.option("--limit", type=click.IntRange(min=1), help="List no more than this many.")
@format_option
@db_option
def akb(
    query: tuple[str, ...], everything: bool, dropped: bool, limit: int | None, style: str, db_path: Path
) -> None:
    """List or search the corrected mistakes, best first.

    An entry matches if each word of QUERY begins a word of its title, sentence or correction.
    JSON Lines and CSV have more columns than the table.

    \b
    Example:
      factwatch akb born 1970
      factwatch akb --format csv > akb.csv
    """
    from itertools import islice

    from ...store.corrections import akb as store
    from ...store.database import open_database
    from ..listing import print_rows

    with open_database(db_path) as db:
        if dropped:
            print_rows(style, store.DROPPED_KEYS, islice(store.dropped(db, " ".join(query)), limit))
            return
        entries = store.entries(db, " ".join(query), doubtful_too=everything, limit=limit)
        keys = _TABLE_KEYS if style == "table" else _KEYS + _MORE_KEYS
        print_rows(style, keys, ([row[key] for key in keys] for row in map(_row, entries)))
        if not entries and store.is_unmined(db):
            click.echo("There are articles that `factwatch mine` has not read yet.", err=True)
