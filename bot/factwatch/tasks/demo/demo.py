"""The whole dry run, on a made-up history."""

from pathlib import Path

from ...store.database import Database
from ..corrections import mine
from ..detect import detect
from ..ingest.ingest import ingest
from ..report.report import write_report
from . import made_up


def demo(db: Database, folder: Path) -> Path:
    """Write the made-up dump into the folder, and take it through every step up to the report, which it returns."""
    path = folder / "made-up-history.xml"
    path.write_text("".join(made_up.dump()), encoding="utf-8")
    ingest(db, [path])
    mine.update(db)
    detect.train(db)
    return write_report(
        db, folder / "report", private=True
    )  # nothing in it is true, so nobody needs a shield
