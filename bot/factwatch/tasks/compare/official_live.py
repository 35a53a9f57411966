"""Official figures from the sources' services, only for the projects' pages that can have a newer one."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import partial

from factwatch_models.detectors.dating import ending
from factwatch_models.detectors.official.codes import page_codes
from factwatch_models.detectors.official.old_figures import oldest_years
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Clock, Context
from factwatch_models.official_profile import OfficialSource, sources_for
from factwatch_models.profile import key

from ...errors import FactwatchError
from ...store.facts import members
from ..session import Session
from .keeper import Keeper
from .official import Shelf
from .official_register import Register
from .official_service import OutOfBudget, service
from .official_tables import Fetcher, Need

_EMAIL = re.compile(r"[\w.+-]+@[\w-]+\.\w")


def _needs(shelf: Shelf, names: list[str], now: int) -> dict[str, list[Need]]:
    library, watched = shelf.library, members.importance(shelf.db).keys()
    context, found = Context(clock=Clock(now, now), library=library), defaultdict(list)

    def add(article: Article) -> None:
        for box in article.main_boxes.values():
            for name, source in sources_for(article.profile, box.family).items():
                if (
                    name in names
                    and (years := oldest_years(box, source, context))
                    and not ending(box, context)
                ):
                    found[name].append(
                        Need(years, page_codes(box, source, library) if source.filings else [])
                    )

    for page_id in sorted(watched & set().union(*map(shelf.pages, names))):
        with library.faults_of(page_id):
            if article := library.take(page_id):
                add(article)
    return found


def _is_live(source: OfficialSource) -> bool:
    return bool(source.filings or any(layout.address for layout in source.tables.values()))


def read_live(session: Session, keeper: Keeper) -> None:
    """Reads the sources that the config names. One that fails gives a warning, and its figures stay."""
    config, chosen = session.config, session.config.official_sources
    if not chosen:
        return
    shelf = Shelf(session.db)
    live = [name for name, source in shelf.sources.items() if _is_live(source)]
    if unknown := [] if chosen is True else [name for name in chosen if key(name) not in live]:
        raise FactwatchError(
            f"compare.official names {unknown[0]}, but the live sources are {', '.join(live)}"
        )
    # The tables come first: they take few requests, and a register may take all that are left.
    names = sorted(
        live if chosen is True else map(key, chosen), key=lambda name: bool(shelf.sources[name].filings)
    )
    needs, budget = _needs(shelf, names, keeper.now), config.compare.official_requests
    with service(session.db, config.contact, now=keeper.now, budget=budget) as asking, shelf.keeping():
        for name in filter(needs.__contains__, names):
            source = shelf.sources[name]
            asking.per_second = source.per_second
            if source.needs_email and not _EMAIL.search(config.contact):
                keeper.warn(f"{name} is skipped: it asks for an email address, which `contact` lacks")
                continue
            fetcher = Fetcher(name, shelf, asking, keeper)
            steps = [partial(fetcher.table, table) for table in source.tables.values() if table.address]
            for step in [Register(fetcher, source.filings).read] if source.filings else steps:
                try:
                    with suppress(OutOfBudget):
                        step(needs[name])
                except FactwatchError as error:
                    keeper.warn(f"{name} cannot be read, so its figures stay as they were: {error}")
        keeper.result.requests += asking.requests
