"""What the steps of one run share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from .. import faults
from ..config import Config, Project
from ..errors import FactwatchError, PageFaults
from ..store import meta
from ..store.database import Database, open_database
from ..store.ledger import runs
from ..wiki.client import Wiki, connect

log = logging.getLogger(__name__)


class Terminated(BaseException):
    """Raised on SIGTERM. It is no Exception, so that no retry loop swallows it; transactions roll back."""


@dataclass
class Session:
    """A run's database, wiki and config, and what its steps have to report."""

    db: Database
    wiki: Wiki
    config: Config
    problems: list[str] = field(default_factory=list)
    tally: list[str] = field(default_factory=list)
    unresolved: set[Project] = field(default_factory=set)  # projects whose scope failed
    is_synced: bool = False  # the projects' articles were brought up to date in this session
    is_compared: bool = False  # and so were the outside facts
    is_first: bool = False  # many articles were new, so all that can wait is left to the next run

    def problem(self, message: str) -> None:
        """Note something that needs the operator. The run goes on, and fails at its end."""
        if message not in self.problems:
            self.problems.append(message)

    def done(self, message: str) -> None:
        """Log a step's result, and keep it for the record of the run."""
        log.info("%s", message)
        self.tally.append(message)


@contextmanager
def _recorded(db: Database, command: str, tally: list[str]) -> Iterator[None]:
    run = runs.start(db, command)
    try:
        yield
    except (Terminated, KeyboardInterrupt) as stop:
        runs.end(db, run, "stopped", "")
        if isinstance(stop, KeyboardInterrupt):
            raise
        raise FactwatchError("stopped by SIGTERM; the next run goes on from here") from None
    except Exception as error:
        # Only our own messages are known to hold no secret.
        runs.end(db, run, "failed", str(error) if isinstance(error, FactwatchError) else type(error).__name__)
        raise
    failed = faults.recorded()
    runs.end(db, run, "failed" if failed else "ok", str(PageFaults(failed)) if failed else " ".join(tally))


@contextmanager
def open_session(path: Path, config: Config, command: str, *, write: bool = False) -> Iterator[Session]:
    """Open the database and the wiki, and record the run. Raises FactwatchError if it had problems."""
    tally: list[str] = []
    with (
        open_database(path, write=True, create=command != "publish") as db,
        _recorded(db, command + " --write" * write, tally),
        connect(config, write=write) as wiki,
    ):
        meta.claim_wiki(db, wiki.base, wiki.language, dbname=wiki.dbname, rule=wiki.title_rule())
        session = Session(db, wiki, config, tally=tally)
        try:
            yield session
        except FactwatchError as error:
            session.problem(str(error))
        if session.problems:
            *others, last = session.problems
            for message in others:
                log.error("Error: %s", message)
            raise FactwatchError(last + (f" (and {len(others)} more above)" if others else ""))
        session.done(f"Requests: {wiki.requests:,}.")
