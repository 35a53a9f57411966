"""Outside facts from the APIs, within a budget of requests.

A run first asks for the revision ids of stored pages, then fetches the pages that changed or are new. Where
there are too many to ask for daily, they take turns, and those that a finding rests on come up most often.
"""

import logging
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager
from functools import partial

from factwatch_models.findings.quoting import UNSEEN
from factwatch_models.records import day

from ...batching import batches
from ...config import Config
from ...errors import FactwatchError
from ...store.facts import holder_articles, outside, outside_updates
from ...store.facts.outside_updates import Wanted
from ...wiki import sisters
from ...wiki.client import TEXT_BATCH, Wiki, visit
from ..detect import detect, settings
from ..session import Session
from .feeds import Feed, sister_feed, wikidata_feeds
from .keeper import Compared, Keeper, Site, index_url
from .official_live import read_live
from .sites import api_of, needs_confirming

log = logging.getLogger(__name__)

LOOKS, PER_ARTICLES = 120, 5000  # requests for revision ids in one run; with five sites, a round in a week
FIRST_REQUESTS = 50  # in a run that read many new articles, so that their first list is not kept waiting
_HASTE = 30  # how much more often a page comes up if a finding rests on it
_Cited = Set[tuple[int, str]]  # as `outside.cited` gives them


class _Run:
    def __init__(self, keeper: Keeper, feeds: Sequence[Feed], budget: int, cited: _Cited) -> None:
        self._keeper, self._feeds, self._budget, self._cited = keeper, feeds, budget, cited
        self.down: set[Wiki] = set()
        self._changed: dict[Feed, set[str]] = defaultdict(set)
        self._fetched: dict[Feed, set[str]] = defaultdict(set)
        self.waiting: dict[Feed, int] = {}

    @property
    def requests(self) -> int:
        return sum(site.requests for site in {feed.site for feed in self._feeds})

    @contextmanager
    def _asking(self, feed: Feed) -> Iterator[None]:
        """A site that fails is left alone for the rest of the run, and its stored facts stay."""
        try:
            yield
        except FactwatchError as error:
            self.down.add(feed.site)
            url = feed.site.api_url
            cause = str(error).removeprefix(f"{url}: ")
            self._keeper.warn(f"{url} cannot be read, so its facts stay as they were: {cause}")

    def _is_open(self, feed: Feed) -> bool:
        """A sister must be asked for its name before anything is known of what it lacks."""
        return feed.site not in self.down and (self.requests < self._budget or feed.site.requests > 0)

    def _is_cited(self, feed: Feed, page: Wanted) -> bool:
        return (page.page_id, index_url(feed.site.api_url)) in self._cited

    def look(self, allowance: int) -> None:
        def urgency(feed: Feed, page: Wanted) -> int:
            haste = _HASTE if self._is_cited(feed, page) else 1
            return (self._keeper.now - (page.looked_at or 0) + 1) * haste

        turns: list[tuple[Feed, list[Wanted]]] = []
        for feed in filter(self._is_open, self._feeds):
            with self._asking(feed):
                known = [page for page in feed.wanted() if not page.is_due(self._keeper.now)]
                known.sort(key=partial(urgency, feed), reverse=True)
                turns += ((feed, batch) for batch in batches(known, TEXT_BATCH))
        turns.sort(key=lambda turn: urgency(turn[0], turn[1][0]), reverse=True)
        for feed, batch in turns[:allowance]:
            if feed.site not in self.down and self.requests < self._budget:
                with self._asking(feed), self._keeper.db.atomic():
                    newest = feed.revisions([page.key for page in batch])
                    told = [page for page in batch if page.key in newest]
                    changed = self._changed[feed]
                    changed |= {page.key for page in told if (newest[page.key] or 0) != page.revision}
                    unchanged = (page for page in told if page.key not in changed)
                    outside_updates.confirm(self._keeper.db, feed.table, unchanged, self._keeper.now)

    def _fetch(self, feed: Feed, limit: int) -> None:
        changed, fetched = self._changed[feed], self._fetched[feed]
        unfetched = (page for page in feed.wanted() if page.key not in fetched)
        due = [page for page in unfetched if page.key in changed or page.is_due(self._keeper.now)]
        # What may be wrong comes before what is lacking.
        due.sort(key=lambda page: (page.revision is None, not self._is_cited(feed, page)))
        queue, self.waiting[feed] = deque(batches(due, TEXT_BATCH)), len(due)
        while queue and self.requests < limit:
            batch = queue.popleft()
            with self._keeper.db.atomic():
                found = feed.read([page.key for page in batch])
                for page in (page for page in batch if page.key in found):
                    feed.keep(page, found[page.key])
                    fetched.add(page.key)
            left = [page for page in batch if page.key not in found]
            if 0 < len(left) < len(batch):
                queue.appendleft(left)
            self.waiting[feed] -= len(batch) - len(left)

    def fetch(self) -> None:
        """Each feed gets an equal share of the budget, and then what the others left."""
        for index, feed in enumerate([*self._feeds, *self._feeds]):
            sharing = max(len(self._feeds) - index, 1)
            if self._is_open(feed):
                with self._asking(feed):
                    self._fetch(feed, self.requests - (self.requests - self._budget) // sharing)


def _keeper(session: Session) -> Keeper:
    wiki = session.wiki
    home = Site(name=wiki.dbname, language=wiki.language, url=index_url(wiki.api_url))
    return Keeper(session.db, home, now=wiki.now, settle=session.config.settle_seconds, is_live=True)


def _apis(config: Config) -> list[str]:
    return [api for api in (config.wikidata_api, *(sister.api for sister in config.sisters)) if api]


def _read(session: Session, keeper: Keeper, apis: Iterable[str], looks: int, *, only_cited: bool) -> None:
    """A source that has failed for `UNSEEN` fails the run, since what rests on it then comes down."""
    config, cited = session.config, outside.cited(session.db)
    page_ids = {page_id for page_id, _ in cited}

    def narrowed(feed: Feed) -> Feed:
        return feed._replace(wanted=lambda: [page for page in feed.wanted() if page.page_id in page_ids])

    with ExitStack() as stack:
        feeds: list[Feed] = []
        for api in apis:
            site = stack.enter_context(visit(api, config.contact, per_minute=config.requests_per_minute))
            is_wikidata = api == config.wikidata_api
            feeds += wikidata_feeds(keeper, site, page_ids) if is_wikidata else [sister_feed(keeper, site)]
        most = config.compare.max_requests
        budget = min(most, FIRST_REQUESTS) if session.is_first else most
        run = _Run(keeper, list(map(narrowed, feeds)) if only_cited else feeds, budget, cited)
        run.look(min(looks, (budget + 1) // 2))
        run.fetch()
        keeper.result.requests, keeper.result.waiting = run.requests, sum(run.waiting.values())
    for api in sorted(site.api_url for site in run.down):
        if 0 < (seen_at := outside_updates.seen_last(session.db, index_url(api))) < keeper.now - UNSEEN:
            advice = "so what rests on it is not published; take it out of `compare` if it is gone"
            session.problem(f"{api} could not be read since {day(seen_at)}, {advice}")
    session.is_compared = True


def _read_holders(session: Session) -> None:
    """Only judging tells whose articles are needed."""
    db = session.db
    if outside.has_holders(db):
        detect.refresh(db)
    holder_articles.keep_only(db, titles := holder_articles.wanted(db))
    for batch in batches(titles, TEXT_BATCH):
        holder_articles.put(db, sisters.newest(session.wiki, batch, redirects=True))


def compare_live(session: Session) -> Compared:
    """Reads the sources that the config names. One that fails gives a warning, and stops no other."""
    settings.adopt(session.db, session.config)
    db, keeper, apis = session.db, _keeper(session), _apis(session.config)
    articles = [page.page_id for page in outside_updates.wanted_items(db, members_only=True)]
    with db.atomic():
        keeper.changed |= outside_updates.drop_unwatched(db, map(index_url, apis), articles)
    if apis and not session.config.wikidata_api and not outside.any_stored(db):
        keeper.warn(
            "sisters are found through Wikidata; set compare.wikidata, or run `compare --wikidata FILE`"
        )
    else:
        _read(session, keeper, apis, max(LOOKS, LOOKS * len(articles) // PER_ARTICLES), only_cited=False)
    read_live(session, keeper)
    compared = keeper.finish()
    _read_holders(session)
    return compared


def recheck_cited(session: Session) -> None:
    """Reads again the outside pages that findings rest on, unless this run has seen them already."""
    db, config = session.db, session.config
    if outside.has_files(db):
        detect.refresh(db)  # only judging tells which of a file's pages matter
    cited = outside.cited(db)
    stored = outside.pages(db, {page_id for page_id, _ in cited})
    unseen = {page.wiki for page in stored if not page.seen_at and (page.page_id, page.wiki) in cited}
    urls = unseen if session.is_compared else {url for _, url in cited}
    wanted = {api_of(url, config) for url in urls}
    if apis := [api for api in _apis(config) if api in wanted]:
        _read(session, _keeper(session), apis, looks=config.compare.max_requests, only_cited=True)
    for url in sorted(url for url in unseen if needs_confirming(url, config) and not api_of(url, config)):
        log.warning("Warning: a file's figures from %s are not published; add that wiki to `compare`", url)
