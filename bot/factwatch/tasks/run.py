"""The daily job."""

from collections.abc import Callable

from ..errors import FactwatchError
from ..wiki.search import searcher
from .compare.live import compare_live
from .corrections import mine
from .detect import settings
from .detect.filters import Filters, matcher
from .publish import publication
from .publish.places import Places, wording
from .session import Session
from .sync import sync


def _mine(session: Session) -> None:
    config = session.config
    search = searcher(session.wiki.api_url, config.contact) if config.akb.search else None
    try:
        mine.update(session.db, corpus=config.akb.corpus, search=search)
    except (FactwatchError, OSError) as error:  # the lists need not wait for a corpus or a search
        session.problem(str(error))


def run(session: Session, show: Callable[[str], None] | None, *, diff: bool = False) -> None:
    """Sync, compare, mine and publish. With `show` it is a dry run, whose output goes there."""
    # A fault in the config should not wait for hours of reading.
    publication.require_projects(session, writes=not show)
    wording(session.config)
    Places(session.wiki, session.config)
    matcher(
        session.db, Filters(kinds=[kind for project in session.config.projects for kind in project.kinds])
    )
    settings.adopt(session.db, session.config)
    sync.sync(session)
    if (compared := compare_live(session)).requests:
        session.done(str(compared))
    if session.config.akb.mine:
        _mine(session)
    publication.publish(session, show, diff=diff)
