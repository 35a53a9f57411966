"""Stores official sources' releases, and has the pages that they fill judged again."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from factwatch_models import official_profile
from factwatch_models.official_profile import OWN_TABLE, OfficialSource
from factwatch_models.profile import key
from factwatch_models.wikitext.values import Date

from ...dumps.official import own_table, reading
from ...dumps.official.files import files
from ...dumps.official.release import Release, Unusable
from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.facts import official
from ...store.history import pending, timelines
from ..detect.library import StoredLibrary
from .keeper import Compared, OfficialFile

log = logging.getLogger(__name__)

_NAMED = 10  # pages or fields in one message


class Shelf:
    """The official sources of all projects' profiles, and what is stored of them."""

    def __init__(self, db: Database) -> None:
        self.db, self.library = db, StoredLibrary(db, meta.end_of_data(db))
        self.sources: dict[str, OfficialSource] = {}
        for profile in self.library.profiles:
            self.sources |= official_profile.sources(profile)

    @cached_property
    def _pages(self) -> Mapping[str, Mapping[int, int]]:
        return self.library.template_sizes()

    def pages(self, name: str) -> set[int]:
        """Those with an infobox that a source fills."""
        families = map(self.library.profile().family, self.sources[name].templates)
        return {page_id for family in families for page_id in self._pages.get(family, ())}

    def keep(self, release: Release) -> int:
        """Store a release in the open transaction, and return how many of its records changed."""
        db, (name, edition, _, records, codes) = self.db, release
        changed = official.put(db, name, edition, records, adds=name != OWN_TABLE)
        if name == OWN_TABLE:
            gone = official.keep_only(db, name, edition, [record.key for record in records])
            titles = (*gone, *(record.key for record in records if changed))
            pending.queue(db, "stale", filter(None, map(partial(timelines.page_id, db), titles)))
            return changed + len(gone)
        for record in records if self.sources[name].filings else ():
            official.keep_last_release(db, name, record.key)
        if official.put_codes(db, name, codes) or changed:
            meta.put(db, f"official_changed:{name}", 1)
        return changed

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Queues the pages once for all the releases of the block, and for those of a run that was killed."""
        try:
            yield
        finally:
            with self.db.atomic():
                for name in self.sources:
                    if meta.get(self.db, marker := f"official_changed:{name}"):
                        pending.queue(self.db, "stale", self.pages(name))
                        self.db.table("meta").delete(marker)


def _absent(release: Release, library: StoredLibrary) -> Iterator[str]:
    """The pages and fields of a project's table that the database does not have."""
    for record in release.records:
        if not (article := library.article(record.key)):
            yield record.key
        else:
            present = {key(field.name) for field in article.fields}
            yield from (f"“{name}” of {record.key}" for name in record.series if name not in present)


def _what(release: Release, library: StoredLibrary) -> str:
    """What a release is, for the operator."""
    count = len(release.records)
    if release.source != OWN_TABLE:
        return release.description + f", {count:,} subjects" * (count > 1)
    absent = list(islice(_absent(release, library), _NAMED + 1))
    named = ", ".join(absent[:_NAMED]) + ", …" * (len(absent) > _NAMED)
    return f"{release.description}, pages: {count:,}" + f"; not in the database: {named}" * bool(absent)


def _fault(path: Path, read: Sequence[OfficialFile]) -> str:
    """Why nothing at a path that the operator named is of use; or ""."""
    own = [file for file in read if Path(file.path).is_relative_to(path)]
    if any(file.is_used for file in own):
        return ""
    return str(own[0]) if [file.path for file in own] == [str(path)] else f"{path}: no file in it can be used"


def read_files(db: Database, paths: Sequence[Path], result: Compared) -> None:
    """Store each file that is a source's, and note in the result what each is or why it is of no use.

    Raises FactwatchError at the end if one of the paths gave nothing.
    """
    shelf, today = Shelf(db), Date.from_time(int(time.time()))
    read_own = partial(
        own_table.release, reader=shelf.library.profile().reader, rule=meta.title_rule(db), today=today
    )
    with shelf.keeping():
        for file in files(paths):
            try:
                found = reading.releases(file, shelf.sources, own_table=read_own)
            except Unusable as fault:
                result.official_files.append(OfficialFile(file.name, str(fault), is_used=False))
                if file.name not in map(str, paths):
                    log.info("%s", result.official_files[-1])
                continue
            with db.atomic():
                result.official += sum(map(shelf.keep, found))
            what = "; ".join(_what(release, shelf.library) for release in found)
            result.official_files.append(OfficialFile(file.name, what, is_used=True))
            log.info("%s", result.official_files[-1])
    if faults := list(filter(None, (_fault(path, result.official_files) for path in paths))):
        raise FactwatchError("; ".join(faults))
