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
    names = "history.xml", "items.jsonl", "sister.xml"
    history, items, sister = (folder / f"made-up-{name}" for name in names)
    for path, parts in (history, made_up.dump()), (items, elsewhere.items()), (sister, elsewhere.sister()):
        path.write_text("".join(parts), encoding="utf-8")
    ingest(db, [history])
    compare_files(db, wikidata=[items], sisters=[sister], now=meta.end_of_data(db), settle=DAY)
    mine.update(db)
    detect.train(db)
    return write_report(db, folder / "report", private=True)  # nothing in it is true, so none needs hiding
