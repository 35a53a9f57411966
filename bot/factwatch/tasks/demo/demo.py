"""The whole dry run, on a made-up history."""

from pathlib import Path

from factwatch_models.records import DAY

from ...store import meta
from ...store.database import Database
from ..compare.files import compare_files
from ..corrections import mine
from ..detect import detect
from ..ingest.ingest import ingest
from ..report.report import write_report
from . import elsewhere, made_up


def demo(db: Database, folder: Path) -> Path:
    """Write the made-up files into the folder, take them through every step, and return the report."""
    contents = {
        "history.xml": made_up.dump(),
        "items.jsonl": elsewhere.items(),
        "sister.xml": elsewhere.sister(),
        "filings.json": elsewhere.filings(),
    }
    history, items, sister, filings = paths = [folder / f"made-up-{name}" for name in contents]
    for path, parts in zip(paths, contents.values(), strict=True):
        path.write_text("".join(parts), encoding="utf-8")
    ingest(db, [history])
    compare_files(
        db, wikidata=[items], sisters=[sister], official=[filings], now=meta.end_of_data(db), settle=DAY
    )
    mine.update(db)
    detect.train(db)
    return write_report(db, folder / "report", private=True)  # nothing in it is true, so none needs hiding
