"""An official source's files, fetched when a page can use a newer one."""

import io
import os
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from factwatch_models.official_profile import Layout, filled_in
from factwatch_models.profile import key
from factwatch_models.records import DAY, day, year_of

from ...dumps.official import reading
from ...dumps.official.files import opened
from ...dumps.official.release import Unusable
from ...errors import FactwatchError
from ...store.facts import official
from .keeper import Keeper
from .official import Shelf
from .official_service import Service

WEEK, MONTH = 7 * DAY, 30 * DAY  # between looks for a new release, and at a file that keeps its address
_RELEASES_BACK = 3  # years


class Need(NamedTuple):
    """What one infobox could take from a source."""

    years: Mapping[str, int]  # as `oldest_years` gives them
    codes: list[str]


class Fetcher(NamedTuple):
    """Fetches and stores the files of the source `name`. Its methods raise FactwatchError."""

    name: str
    shelf: Shelf
    service: Service
    keeper: Keeper

    def keep(self, content: bytes | None) -> None:
        """Raises Unusable unless some file in it is the source's."""
        found, faults, source = [], [], {self.name: self.shelf.sources[self.name]}
        for file in opened(self.name, io.BytesIO(content)) if content else ():
            try:
                found += reading.releases(file, source, accessed=day(self.keeper.now))
            except Unusable as fault:
                faults.append(fault)
        if faults and not found:
            raise faults[0]
        self.keeper.result.official += sum(map(self.shelf.keep, found))

    def first_of(self, addresses: Sequence[str], after: float, needs_key: str = "") -> None:
        """Brings the first address that has something up to date, if that is so many seconds old."""
        for address in addresses:
            if self.service.is_due(
                address, after if official.request(self.shelf.db, address).was_found else WEEK
            ):
                with self.service.fetching(address, needs_key) as content:
                    self.keep(content)
            if official.request(self.shelf.db, address).was_found:
                return
        raise FactwatchError(f"nothing is at {addresses[0]}; the profile needs its new address")

    def table(self, layout: Layout, needs: Sequence[Need]) -> None:
        """A release with a year in its address, or of a fixed year, never changes."""
        last_year = year_of(self.keeper.now) - 1
        fixed = {key(name): int(own.year) for name, own in layout.measures.items() if own.year.isdecimal()}
        latest = dict.fromkeys(map(key, layout.measures), last_year) | fixed
        if not any(need.years.get(measure, inf) < year for need in needs for measure, year in latest.items()):
            return
        if layout.needs_key and not os.environ.get(layout.needs_key, "").strip():
            self.keeper.warn(
                f"a table of {self.name} is skipped: it needs a key in the variable {layout.needs_key}"
            )
            return
        years = range(last_year, last_year - _RELEASES_BACK, -1)
        addresses = list(dict.fromkeys(filled_in(layout.address, {"year": str(year)}) for year in years))
        self.first_of(addresses, inf if len(addresses) > 1 or fixed == latest else MONTH, layout.needs_key)
