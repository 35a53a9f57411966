"""Official figures from the sources' services, only for the projects' pages that can have a newer one."""

import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from math import inf
from typing import NamedTuple

from factwatch_models.detectors.dating import ending
from factwatch_models.detectors.official.codes import page_codes
from factwatch_models.detectors.official.old_figures import oldest_years
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Clock, Context
from factwatch_models.official_profile import Filings, Layout, OfficialSource, filled_in, sources_for
from factwatch_models.profile import key
from factwatch_models.records import DAY, day, year_of

from ...dumps.official import filings, reading, sheets
from ...dumps.official.files import opened
from ...dumps.official.release import Unusable
from ...errors import FactwatchError
from ...store import meta
from ...store.facts import members, official
from ..session import Session
from .keeper import Keeper
from .official import Shelf
from .official_service import OutOfBudget, Service, service

WEEK, MONTH = 7 * DAY, 30 * DAY  # between looks for a new release, and at a file that keeps its address
_RELEASES_BACK = 3  # years
_CANDIDATES = 3  # companies that are fetched for one page
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+\.\w")


class _Need(NamedTuple):
    """What one infobox could take from a source."""

    years: Mapping[str, int]  # as `oldest_years` gives them
    codes: list[str]


class _Run:
    def __init__(self, shelf: Shelf, asking: Service, keeper: Keeper) -> None:
        self._shelf, self._db, self._service, self._keeper = shelf, shelf.db, asking, keeper
        self._now, self._year = keeper.now, year_of(keeper.now)

    def _keep(self, content: bytes | None, name: str) -> None:
        """Raises Unusable unless some file in it is the source's."""
        found, faults = [], []
        for file in opened(name, io.BytesIO(content)) if content else ():
            try:
                found += reading.releases(file, {name: self._shelf.sources[name]}, accessed=day(self._now))
            except Unusable as fault:
                faults.append(fault)
        if faults and not found:
            raise faults[0]
        self._keeper.result.official += sum(map(self._shelf.keep, found))

    def _file(self, name: str, address: str, after: float, needs_key: str = "") -> bool:
        """Brings one address up to date, and tells whether there is something at it."""
        if self._service.is_due(address, after if official.request(self._db, address).was_found else WEEK):
            with self._service.fetching(address, needs_key) as content:
                self._keep(content, name)
        return bool(official.request(self._db, address).was_found)

    def table(self, name: str, layout: Layout, needs: list[_Need]) -> None:
        """A release with a year in its address, or of a fixed year, never changes."""
        measures = {key(measure): own.year for measure, own in layout.measures.items()}
        latest = {
            measure: int(year) if year.isdecimal() else self._year - 1 for measure, year in measures.items()
        }
        if not any(need.years.get(measure, inf) < year for need in needs for measure, year in latest.items()):
            return
        if layout.needs_key and not os.environ.get(layout.needs_key, "").strip():
            self._keeper.warn(
                f"a table of {name} is skipped: it needs a key in the variable {layout.needs_key}"
            )
            return
        years = range(self._year - 1, self._year - 1 - _RELEASES_BACK, -1)
        addresses = dict.fromkeys(filled_in(layout.address, {"year": str(year)}) for year in years)
        is_final = len(addresses) > 1 or all(map(str.isdecimal, measures.values()))
        if not any(self._file(name, own, inf if is_final else MONTH, layout.needs_key) for own in addresses):
            raise FactwatchError(f"nothing is at {layout.address}; the profile needs its new address")

    def _quarters(self, since: str) -> Iterator[dict[str, str]]:
        first, now = datetime.strptime(since, "%Y%m%d"), datetime.fromtimestamp(self._now - DAY, UTC)
        for index in range(first.year * 4 + (first.month - 1) // 3, now.year * 4 + (now.month - 1) // 3 + 1):
            yield {"year": str(index // 4), "quarter": str(index % 4 + 1)}

    def _new_filings(self, name: str, register: Filings) -> None:
        """Has the companies fetched again that filed a report since the last list that was read."""
        marker = f"official_index:{name}"
        if not (since := meta.get(self._db, marker)):
            meta.put(self._db, marker, day(self._now - 2 * DAY).replace("-", ""))
            return
        for quarter in self._quarters(since):
            folder = filled_in(register.daily_index, quarter)
            if not self._service.is_due(listing := f"{folder}index.json", DAY / 2):
                continue
            # It is noted only with the last of its lists, so that a run which stops takes it up again.
            with self._service.fetching(listing) as content:
                days = filings.index_days(sheets.text_of(content)) if content else {}
            asked = official.request(self._db, listing)
            with self._db.atomic():
                official.forget_requests(self._db, [listing])
            for filed in sorted(own for own in days if own > since):
                with self._service.fetching(folder + days[filed]) as content:
                    keys = filings.filers(content.decode("latin-1"), register) if content else set()
                    official.forget_requests(
                        self._db, (filled_in(register.address, {"key": own}) for own in keys)
                    )
                    meta.put(self._db, marker, filed)
            with self._db.atomic():
                official.put_request(self._db, listing, asked)

    def register(self, name: str, register: Filings, needs: list[_Need]) -> None:
        """A company is fetched once, and again only when the register lists a new report of it."""
        if not (needs := [need for need in needs if min(need.years.values()) < self._year]):
            return
        self._new_filings(name, register)
        if not self._file(name, register.tickers, WEEK):
            raise FactwatchError(f"nothing is at {register.tickers}; the profile needs its new address")
        wanted: dict[str, None] = {}
        for need in sorted(needs, key=lambda need: -min(need.years.values())):
            keys = (own for code in need.codes for own in official.keys(self._db, name, [code]))
            found = dict.fromkeys([*filter(str.isdecimal, need.codes), *keys])
            wanted |= dict.fromkeys(
                filled_in(register.address, {"key": own}) for own in list(found)[:_CANDIDATES]
            )
        due = [address for address in wanted if self._service.is_due(address, inf)]
        self._keeper.result.waiting += len(due)
        for address in due:
            with self._service.fetching(address) as content, suppress(filings.NoFigures):
                self._keep(content, name)
            self._keeper.result.waiting -= 1


def _needs(shelf: Shelf, names: list[str], now: int) -> dict[str, list[_Need]]:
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
                        _Need(years, page_codes(box, source, library) if source.filings else [])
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
        run = _Run(shelf, asking, keeper)
        for name in filter(needs.__contains__, names):
            source = shelf.sources[name]
            asking.per_second = source.per_second
            if source.needs_email and not _EMAIL.search(config.contact):
                keeper.warn(f"{name} is skipped: it asks for an email address, which `contact` lacks")
                continue
            steps = [partial(run.table, name, table) for table in source.tables.values() if table.address]
            for step in [partial(run.register, name, source.filings)] if source.filings else steps:
                try:
                    with suppress(OutOfBudget):
                        step(needs[name])
                except FactwatchError as error:
                    keeper.warn(f"{name} cannot be read, so its figures stay as they were: {error}")
        keeper.result.requests += asking.requests
