"""Outside facts from the APIs, within a budget of requests.

A run first asks for the revision ids of stored pages, then fetches the pages that changed or are new. Where
there are too many to ask for daily, they take turns, and those that a finding rests on come up most often.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager
from functools import partial

from ...batching import batches
from ...errors import FactwatchError
from ...store.facts import outside, outside_updates
from ...store.facts.outside_updates import Wanted
from ...wiki.client import TEXT_BATCH, Wiki, visit
from ..session import Session
from .feeds import Feed, sister_feed, wikidata_feeds
from .keeper import Compared, Keeper, Site, index_url

LOOKS, PER_ARTICLES = 120, 5000  # requests for revision ids in one run; with five sites, a round in a week
FIRST_REQUESTS = 50  # in a run that read many new articles, so that their first list is not kept waiting
_HASTE = 30  # how much more often a page comes up if a finding rests on it


class _Run:
    def __init__(self, keeper: Keeper, feeds: Sequence[Feed], budget: int) -> None:
        self._keeper, self._feeds, self._budget = keeper, feeds, budget
        self._down: set[Wiki] = set()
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
            self._down.add(feed.site)
            url = feed.site.api_url
            cause = str(error).removeprefix(f"{url}: ")
            self._keeper.warn(f"{url} cannot be read, so its facts stay as they were: {cause}")

    def _is_open(self, feed: Feed) -> bool:
        """A sister must be asked for its name before anything is known of what it lacks."""
        return feed.site not in self._down and (self.requests < self._budget or feed.site.requests > 0)

    def look(self, allowance: int, cited: Set[tuple[int, str]]) -> None:
        def urgency(feed: Feed, page: Wanted) -> int:
            is_cited = (page.page_id, index_url(feed.site.api_url)) in cited
            return (self._keeper.now - (page.looked_at or 0) + 1) * (_HASTE if is_cited else 1)

        turns: list[tuple[Feed, list[Wanted]]] = []
        for feed in filter(self._is_open, self._feeds):
            with self._asking(feed):
                known = [page for page in feed.wanted() if page.settled]
                known.sort(key=partial(urgency, feed), reverse=True)
                turns += ((feed, batch) for batch in batches(known, TEXT_BATCH))
        turns.sort(key=lambda turn: urgency(turn[0], turn[1][0]), reverse=True)
        for feed, batch in turns[:allowance]:
            if feed.site not in self._down and self.requests < self._budget:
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
        due = [page for page in unfetched if page.key in changed or not page.settled]
        due.sort(key=lambda page: page.revision is None)  # what may be wrong comes before what is lacking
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


def compare_live(session: Session) -> Compared:
    """Reads the sources that the config names. One that fails gives a warning, and never an error."""
    db, config, wiki = session.db, session.config, session.wiki
    home = Site(name=wiki.dbname, language=wiki.language, url=index_url(wiki.api_url))
    keeper = Keeper(db, home, now=wiki.now, settle=config.settle_seconds, is_live=True)
    apis = [api for api in (config.wikidata_api, *(sister.api for sister in config.sisters)) if api]
    articles = [page.page_id for page in outside_updates.wanted_items(db, members_only=True)]
    with db.atomic():
        keeper.changed |= outside_updates.drop_unwatched(db, map(index_url, apis), articles)
    if apis and not config.wikidata_api and not outside.any_stored(db):
        keeper.warn(
            "sisters are found through Wikidata; set compare.wikidata, or run `compare --wikidata FILE`"
        )
        return keeper.finish()
    with ExitStack() as stack:
        feeds: list[Feed] = []
        for api in apis:
            site = stack.enter_context(visit(api, config.contact, per_minute=config.requests_per_minute))
            is_wikidata = api == config.wikidata_api
            feeds += wikidata_feeds(keeper, site) if is_wikidata else [sister_feed(keeper, site)]
        most = config.compare.max_requests
        budget = min(most, FIRST_REQUESTS) if session.is_first else most
        run, looks = _Run(keeper, feeds, budget), max(LOOKS, LOOKS * len(articles) // PER_ARTICLES)
        run.look(min(looks, (budget + 1) // 2), outside.cited(db))
        run.fetch()
        keeper.result.requests, keeper.result.waiting = run.requests, sum(run.waiting.values())
        return keeper.finish()
