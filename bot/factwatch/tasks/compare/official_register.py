"""A register's companies. Each is fetched once, and again only when the register lists a new report of it."""

import json
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf

from factwatch_models.official_profile import Filings, filled_in
from factwatch_models.records import DAY, day, year_of
from factwatch_models.wikitext.values import Date

from ...dumps.official import filings, sheets
from ...errors import FactwatchError
from ...store import meta
from ...store.facts import official
from .official_tables import WEEK, Fetcher, Need

_CANDIDATES = 3  # companies that are fetched for one page
_MAX_FAILURES = 3  # in a row; then the service is taken to be down
_SILENCE = 14 * DAY  # without a list of filings, which no holiday explains
_FIRST_RETRY, _LAST_RETRY = 2 * DAY, 60 * DAY  # for a report that is listed before its figures are there


def _time(compact: str) -> int:
    """Of a day as YYYYMMDD."""
    return Date(int(compact[:4]), int(compact[4:6]), int(compact[6:])).start


def _quarters(since: int, until: int) -> Iterator[dict[str, str]]:
    first, last = (date.year * 4 + (date.month - 1) // 3 for date in map(Date.from_time, (since, until)))
    return ({"year": str(index // 4), "quarter": str(index % 4 + 1)} for index in range(first, last + 1))


class Register:
    """One run's reading of a register. `read` raises FactwatchError."""

    def __init__(self, fetcher: Fetcher, register: Filings) -> None:
        self._fetcher, self._register, self._name = fetcher, register, fetcher.name
        self._db, self._service, self._now = fetcher.shelf.db, fetcher.service, fetcher.keeper.now
        self._marker, self._awaited_key = f"official_index:{self._name}", f"official_awaited:{self._name}"
        # By company, when a report was listed whose figures have yet to be seen.
        awaited = json.loads(meta.get(self._db, self._awaited_key, "{}")).items()
        self._awaited = {own: at for own, at in awaited if at + _LAST_RETRY > self._now}

    def _address(self, company: str) -> str:
        return filled_in(self._register.address, {"key": company})

    def _read_list(self, address: str, filed: str) -> None:
        with self._service.fetching(address) as content:
            if content:
                index, forms = sheets.text_of(content), self._register.forms
                official.forget_requests(self._db, map(self._address, filings.filers(index, forms)))
                # An amendment often has no figures, so only the first form is waited for.
                known = (own for own in filings.filers(index, forms[:1]) if self._last_filed(own))
                self._awaited |= dict.fromkeys(known, _time(filed))
            meta.put(self._db, self._awaited_key, json.dumps(self._awaited))
            meta.put(self._db, self._marker, filed)

    def _read_lists(self) -> None:
        if not (since := meta.get(self._db, self._marker)):
            meta.put(self._db, self._marker, day(self._now - 2 * DAY).replace("-", ""))
            return
        for quarter in _quarters(_time(since), self._now - DAY):
            folder = filled_in(self._register.daily_index, quarter)
            if self._service.is_due(listing := f"{folder}index.json", DAY / 2):
                with self._service.fetching(listing) as content:
                    days = filings.index_days(sheets.text_of(content)) if content else {}
                for filed in sorted(own for own in days if own > since):
                    self._read_list(folder + days[filed], filed)
        if (last := _time(meta.get(self._db, self._marker))) + _SILENCE < self._now:
            where = self._register.daily_index
            self._fetcher.keeper.warn(f"{self._name} has no list of filings since {day(last)} at {where}")

    def _last_filed(self, company: str) -> int:
        filed = official.last_release(self._db, self._name, company)
        return Date.from_iso(filed).start if filed else 0

    def _is_due(self, company: str) -> bool:
        """Each wait for a listed report is as long as all before it."""
        listed_at, address = self._awaited.get(company, 0), self._address(company)
        if not listed_at or self._last_filed(company) + WEEK >= listed_at:
            return self._service.is_due(address, inf)
        return self._service.is_due(
            address, max(_FIRST_RETRY, official.request(self._db, address).asked_at - listed_at)
        )

    def _candidates(self, need: Need) -> list[str]:
        keys = (own for code in need.codes for own in official.keys(self._db, self._name, [code]))
        return list(dict.fromkeys([*filter(str.isdecimal, need.codes), *keys]))[:_CANDIDATES]

    def read(self, needs: Sequence[Need]) -> None:
        """Fetches the companies that pages with a past year's figures may be about."""
        if not (needs := [need for need in needs if min(need.years.values()) < year_of(self._now)]):
            return
        self._read_lists()
        self._fetcher.first_of([self._register.tickers], WEEK)
        due = list(
            filter(self._is_due, dict.fromkeys(own for need in needs for own in self._candidates(need)))
        )
        random.Random(self._now).shuffle(due)  # so that those which always fail block no other for long
        keeper, failures = self._fetcher.keeper, 0
        keeper.result.waiting += len(due)
        for company in due:
            try:
                with self._service.fetching(self._address(company)) as content, suppress(filings.NoFigures):
                    self._fetcher.keep(content)
            except FactwatchError as error:
                if (failures := failures + 1) >= _MAX_FAILURES:
                    raise
                keeper.warn(f"a company of {self._name} is left for the next run: {error}")
            else:
                failures, keeper.result.waiting = 0, keeper.result.waiting - 1
