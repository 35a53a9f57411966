"""The whole dry run, on a made-up history."""

from pathlib import Path

from ..store.database import Database
from . import demo_history, detect, mine
from .ingest import ingest
from .train import train


def demo(db: Database, folder: Path) -> None:
    """Write the made-up dump into the folder, and take it through every step up to publishing."""
    path = folder / "made-up-history.xml"
    path.write_text("".join(demo_history.dump()), encoding="utf-8")
    ingest(db, [path])
    train(db)
    detect.refresh(db)
    mine.update(db)
