"""Outside facts from files: Wikidata's JSON, sisters' dumps and official sources. Nothing uses the network.

A file only adds to what is stored, and never replaces a revision with an older one.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from factwatch_models.detectors.outside.entities import MALFORMED, Entity, read_entity
from factwatch_models.records import DAY

from ...config import FAMILIES, WIKIDATA
from ...dumps.current import open_current
from ...dumps.decompress import DumpError, blaming, open_dump
from ...dumps.entities import Wanted, entities, linking_to, with_id
from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.facts import outside_updates as stored
from ..progress import byte_bar, reporting
from .keeper import Compared, Keeper, Site, index_url
from .official import read_files

_HOST = re.compile(rf"([a-z-]+)\.({FAMILIES})\.org")
_FILE_NAME = re.compile(rf"([a-z_]+?)(?:wiki|{FAMILIES})(?![a-z])")


def _site(*, dbname: str, base: str, language: str) -> Site:
    """Fills in what a dump's header lacks from the rest of it. The name is "" if nothing tells it."""
    if host := _HOST.fullmatch(urlsplit(base).hostname or ""):
        dbname = dbname or host[1].replace("-", "_") + host[2].replace("wikipedia", "wiki")
    elif language and not dbname:
        dbname = language.replace("-", "_") + "wiki"
    code = named[1].replace("_", "-") if (named := _FILE_NAME.fullmatch(dbname)) else ""
    if code and not base:
        base = f"https://{code}.{dbname[len(code) :] if dbname[len(code) :] != 'wiki' else 'wikipedia'}.org/"
    root, is_script, _ = base.partition("/index.php")
    url = f"{root}/index.php" if is_script else urljoin(base, "/w/index.php")
    return Site(name=dbname, language=language or code.replace("simple", "en"), url=url)


def _items(path: Path, wanted: Wanted) -> Iterator[Entity]:
    with open_dump(path) as (chunks, position), byte_bar([path.stat().st_size]) as [advance], blaming(path):
        for data in entities(reporting(chunks, position, advance), wanted):
            try:
                if data.get("type", "item") == "item":
                    yield read_entity(data)
            except MALFORMED:
                raise DumpError("an entity is not in Wikibase's format") from None


def _is_outdated(revision: int, held: stored.Wanted) -> bool:
    return 0 < revision < (held.revision or 0)


def _read_items(keeper: Keeper, paths: Sequence[Path]) -> None:
    wanted, found = {page.key: page for page in stored.wanted_items(keeper.db)}, False
    home = keeper.home.name
    for path in paths:
        with keeper.db.atomic():
            for entity in _items(path, linking_to(home, wanted)):
                if page := wanted.get(entity.sitelinks.get(home, "")):
                    found = True
                    if not _is_outdated(entity.revision, page):
                        keeper.item(index_url(WIKIDATA), page, entity)
                        wanted[page.key] = page._replace(revision=entity.revision)
    if not found:
        keeper.warn(f"no item in these files has a sitelink to an article of {home} that was read")


def _read_names(keeper: Keeper, paths: Sequence[Path]) -> None:
    """A second pass, since a holder's item may come before the item that mentions it."""
    wanted = {name.key: name for name in stored.wanted_names(keeper.db)}
    for path in paths:
        with keeper.db.atomic():
            for entity in _items(path, with_id(wanted)) if wanted else ():
                if (name := wanted.pop(entity.id, None)) and not _is_outdated(entity.revision, name):
                    keeper.name(name, entity)
                if not wanted:
                    break


def _read_sister(keeper: Keeper, path: Path) -> None:
    wanted: dict[str, stored.Wanted] = {}
    with open_current(path, wanted.__contains__) as (header, articles), keeper.db.atomic():
        named = _FILE_NAME.match(path.name.lower())
        dbname = header.dbname or (named[0] if named and not header.base else "")
        site = _site(dbname=dbname, base=header.base, language=header.language)
        if not site.name or not site.url.startswith(("http://", "https://")):
            raise FactwatchError(f"{path} does not say which wiki it is a dump of; name it as in dewiki.xml")
        if site.name == keeper.home.name:
            keeper.warn(f"{path} is a dump of this wiki itself, and was left out")
            return
        wanted |= {page.key: page for page in stored.wanted_sister_pages(keeper.db, site.name)}
        if not wanted:
            keeper.warn(f"{path}: no stored item links to {site.name}; give the items too, with --wikidata")
            return
        for page, revision in articles:
            if not _is_outdated(revision.id, held := wanted[page.title]):
                keeper.sister_page(site, held, revision)


def compare_files(
    db: Database,
    *,
    wikidata: Sequence[Path],
    sisters: Sequence[Path],
    official: Sequence[Path] = (),
    now: int,
    settle: int = DAY,
) -> Compared:
    """Store the files' facts. Raises FactwatchError for one that cannot be read; those before it are kept.

    All official files are tried. One that was found in a folder or an archive may be of no use.
    """
    home = _site(dbname=meta.get(db, "dbname"), base=meta.get(db, "base"), language=meta.get(db, "language"))
    if not home.name and (wikidata or sisters):
        raise FactwatchError(
            "the database does not know which wiki it holds; ingest a dump that has a <dbname>"
        )
    keeper = Keeper(db, home, now=now, settle=settle, is_live=False)
    if wikidata:
        _read_items(keeper, wikidata)
        _read_names(keeper, wikidata)
    for path in sisters:
        _read_sister(keeper, path)
    if official:
        read_files(db, official, keeper.result)
    return keeper.finish()
