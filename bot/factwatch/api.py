"""The Python API: one method for each command, with its options. docs/api.md has examples.

Each method imports its own task, so that no caller waits for libraries that it does not use.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from . import options
from .errors import FactwatchError
from .faults import failing_last
from .options import File, Files, Moment, Names, WikiOptions
from .rows import ChangeRow, FieldRow, FindingRow, RuleRow, ScoreRow, StatusRow

if TYPE_CHECKING:
    from .store.database import Database as Sqlite
    from .tasks.compare.keeper import Compared
    from .tasks.corrections.check import MistakeRow
    from .tasks.corrections.listing import DroppedRow, EntryRow
    from .tasks.ingest.ingest import Ingested
    from .tasks.session import Session
    from .wiki.client import Wiki

log = logging.getLogger(__name__)


class Database:
    """One wiki's database file.

    Each method opens the file and closes it again, so an idle notebook locks out no cron job. All raise
    `FactwatchError` with the cause in one line, or `OSError` for a file that cannot be read.
    A fault in single pages is raised last, as `PageFaults`, which has the result for the rest.
    """

    def __init__(self, path: File = "factwatch.db") -> None:
        self.path = Path(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Nothing is left open."""

    def __repr__(self) -> str:
        return f"Database({str(self.path)!r})"

    def _open(self, *, write: bool = False, create: bool = False) -> AbstractContextManager["Sqlite"]:
        from .store.database import open_database

        return open_database(self.path, write=write, create=create)

    @contextmanager
    def _open_judged(self, workers: int | None = None) -> Iterator["Sqlite"]:
        """The database with its findings up to date. It takes the writer's lock only if they are not."""
        from .tasks.detect.state import is_outdated

        with self._open() as db:
            must_judge = is_outdated(db)
        with self._open(write=must_judge) as db:
            if must_judge:
                from .tasks.detect.detect import refresh

                refresh(db, workers)
            yield db

    def _session(
        self, command: str, wiki_options: WikiOptions, *, write: bool = False, needs_projects: bool = True
    ) -> AbstractContextManager["Session"]:
        # What it once saved may have to come down, also after the last project has left.
        may_take_down = write and self.path.exists()
        config = options.load_config(wiki_options, needs_projects=needs_projects and not may_take_down)
        from .tasks.session import open_session

        return open_session(self.path, config, command, write=write)

    # Reading history

    @failing_last
    def demo(self, dir: File = "factwatch-demo") -> Path:
        """Fill the database with a made-up wiki, and write its dump and report into `dir`.

        Returns the report's first page.
        """
        from .tasks.demo.demo import demo

        Path(dir).mkdir(parents=True, exist_ok=True)
        with self._open(create=True) as db:
            return demo(db, Path(dir))

    @staticmethod
    def download(
        wiki: str,
        *,
        dir: File = "dumps",
        current: bool = False,
        contact: str | None = None,
        compression: str | None = None,
        mirror: str = options.MIRROR,
        mount: File = options.MOUNT,
    ) -> list[Path]:
        """Fetch and verify a wiki's newest complete dump, and return its files."""
        from .tasks.ingest.download import download

        kind, contact = "current" if current else "history", options.contact(contact)
        return download(wiki, kind, compression, Path(dir), server=mirror, mount=Path(mount), contact=contact)

    @failing_last
    def ingest(
        self,
        *files: Files,
        workers: int | None = None,
        titles: File | None = None,
        shard: str | None = None,
        scheduler: str | None = None,
    ) -> "Ingested":
        """Read dumps. Returns their numbers of `pages` and new `revisions`, and the `missing` titles."""
        from .tasks.ingest.ingest import ingest
        from .tasks.workers import available_cores
        from .titles import read_titles

        wanted, dumps = read_titles(Path(titles)) if titles else None, options.paths(*files)
        part, workers = options.shard(shard) if shard else None, workers or available_cores()
        with self._open(create=True) as db:
            done = ingest(db, dumps, workers=workers, titles=wanted, shard=part, scheduler=scheduler)
        log.info("Articles: %s. New revisions: %s.", f"{done.pages:,}", f"{done.revisions:,}")
        if done.missing:
            names = "; ".join(sorted(done.missing)[:5]) + ("; ..." if done.missing[5:] else "")
            message = f"{len(done.missing):,} of the titles in {titles} are not in the dump: {names}"
            if len(done.missing) == len(wanted or ()):
                raise FactwatchError(message)
            log.warning("%s", message)
        return done

    @failing_last
    def merge(self, *shards: Files) -> int:
        """Join the databases of `ingest(shard=...)` into this one. Returns the number of articles."""
        from .tasks.ingest.merge import check_shards, merge

        files = list(map(Path, options.as_list(*shards)))
        check_shards(files, self.path)
        with self._open(create=True) as db:
            return merge(db, files)

    @failing_last
    def changes(self, *, page: str | None = None, all: bool = False) -> list[ChangeRow]:
        """The field updates that were not reverted; with `all`, also fields that were added or removed."""
        return list(self.iter_changes(page=page, all=all))

    def iter_changes(self, *, page: str | None = None, all: bool = False) -> Iterator[ChangeRow]:
        """The rows of `changes` one by one, for a wiki whose changes do not fit in memory."""
        from .tasks.detect.changes import change_rows

        with self._open() as db:
            yield from change_rows(db, page, everything=all)

    # Stale fields

    @failing_last
    def compare(
        self,
        *,
        wikidata: Files = (),
        sister: Files = (),
        official: Files = (),
        **wiki_options: Unpack[WikiOptions],
    ) -> "Compared":
        """Read what Wikidata, other languages and official sources say: from these files, or else live.

        Returns what was read. A source that is down is only among its `warnings`.
        """
        items, sisters = options.paths(wikidata), options.paths(sister)
        if (tables := options.paths(official)) or items or sisters:
            from .tasks.compare.files import compare_files
            from .tasks.detect.settings import settle_seconds

            with self._open(write=True) as db:
                now, settle = int(time.time()), settle_seconds(db)
                return compare_files(
                    db, wikidata=items, sisters=sisters, official=tables, now=now, settle=settle
                )
        with self._session("compare", wiki_options) as session:
            from .tasks.compare.live import compare_live

            return compare_live(session)

    @failing_last
    def train(
        self,
        *,
        as_of: Moment | None = None,
        min_changes: int = 1,
        profile: Files | None = None,
        workers: int | None = None,
    ) -> list[RuleRow]:
        """Learn the rules, judge every page by them, and return them.

        `profile` files change what is known of the templates from now on. With `as_of`, no finding changes.
        """
        from . import profiles
        from .tasks.detect import detect, listing, settings

        moment = options.seconds(as_of, "--as-of") if as_of else None
        with self._open(write=True) as db:
            if profile is not None:
                settings.override(db, {settings.EVERYWHERE: list(map(profiles.read, options.paths(profile)))})
            detect.train(db, moment, min_changes, workers)
            return listing.rule_rows(db)

    @failing_last
    def rules(self) -> list[RuleRow]:
        """What was learned, best supported first. If this release has learned nothing yet, it trains."""
        from .tasks.detect import listing, state

        with self._open() as db:
            if state.data_end(db) and state.trained_as_of(db) is not None:
                return listing.rule_rows(db)
        return self.train()

    @failing_last
    def stale(
        self,
        *,
        as_of: Moment | None = None,
        all: bool = False,
        page: Names = (),
        kind: Names = (),
        tier: Names = (),
        template: Names = (),
        field: Names = (),
        workers: int | None = None,
    ) -> list[FindingRow]:
        """The findings that are fit to publish, in the list's order; with `all`, then those held back.

        `page`, `kind`, `tier`, `template` and `field` each keep the rows that match one of their names.
        """
        from .store.findings.findings import open_findings
        from .tasks.detect import filters, listing, state

        moment = options.seconds(as_of, "--as-of") if as_of else None
        with self._open_judged(workers) if moment is None else self._open() as db:
            state.data_end(db)
            names = (options.as_list(given) for given in (page, kind, tier, template, field))
            is_wanted = filters.matcher(db, wanted := filters.Filters(*names))
            if moment is None:
                found = open_findings(db, held_too=all)
            else:
                from .tasks.detect.detect import findings_as_of

                found = findings_as_of(db, moment)
            listed = [finding for finding in found if all or not finding.best.hold]
            if not (kept := list(filter(is_wanted, listed))):
                filters.suggest_names(wanted, listed)
            return listing.finding_rows(db, kept)

    @failing_last
    def explain(
        self, *titles: Names, wiki: str | None = None, contact: str | None = None, as_of: Moment | None = None
    ) -> list[FieldRow]:
        """Each field and stale sentence of these articles: how it was read, and why it is listed or not.

        With `wiki`, an article that the database lacks is fetched, and the file need not exist.
        """
        from .tasks.detect.explain import explain

        moment = options.seconds(as_of, "--as-of") if as_of else None
        with self._articles(wiki, contact, judged=moment is None) as (db, site):
            return explain(db, options.as_list(*titles), site, moment)

    @failing_last
    def fix(
        self, title: str, *, diff: bool = False, wiki: str | None = None, contact: str | None = None
    ) -> str:
        """The article's wikitext with all of its listed fixes made, or the unified diff. It saves nothing.

        With `wiki` it starts from the live text, and the file need not exist.
        """
        from .tasks.detect.explain import fix

        with self._articles(wiki, contact, judged=True) as (db, site):
            return fix(db, title, site, diff=diff)

    @contextmanager
    def _articles(
        self, wiki: str | None, contact: str | None, *, judged: bool
    ) -> Iterator[tuple["Sqlite | None", "Wiki | None"]]:
        """The database and the wiki that articles are read from. Either may be None."""
        site = None
        if wiki:
            from .wiki.client import visit

            site = visit(wiki, options.contact(contact))
        stored = self._open_judged() if judged else self._open()
        with site or nullcontext(), nullcontext() if wiki and not self.path.exists() else stored as db:
            yield db, site

    def evaluate(
        self, test_start: Moment, *, years: int = 1, min_changes: int = 1, paper_only: bool = False
    ) -> list[ScoreRow]:
        """Backtest the predictors of the next change, and keep the result for the report."""
        from .tasks.detect.evaluate import evaluate

        start = options.seconds(test_start, "--test-start")
        with self._open(write=True) as db:
            return evaluate(db, start, years, min_changes, paper_only)

    def status(self) -> list[StatusRow]:
        """What the database holds, why the bot says little, and how the last runs ended."""
        from .tasks.status import status

        with self._open() as db:
            return [StatusRow(item=item, value=value) for item, value in status(db)]

    # Corrections

    @staticmethod
    def setup(
        *,
        parser: File | None = None,
        wordnet: File | None = None,
        nli: bool = False,
        force: bool = False,
        contact: str | None = None,
    ) -> Path:
        """Fetch the language data that `mine` and `check` need, and return its folder."""
        from .tasks.corrections import language, setup

        given = {language.PARSER: parser, language.WORDNET: wordnet}
        local = {part: options.paths(file)[0] for part, file in given.items() if file}
        return setup.setup(local, nli=nli, force=force, contact=options.contact(contact))

    @failing_last
    def mine(
        self,
        *,
        corpus: Files = (),
        search: str | None = None,
        contact: str | None = None,
        nli: bool | None = None,
    ) -> list[StatusRow]:
        """Turn swaps into entries, and look for them in the articles. Returns the totals."""
        from .store.corrections import akb
        from .tasks.corrections import mine

        files, searcher = options.paths(corpus), None
        if search:
            from .wiki import search as wiki_search

            if not (contact := options.contact(contact)):
                raise FactwatchError("--search needs --contact, so that the wiki's operators can reach you")
            searcher = wiki_search.searcher(search, contact)
        with self._open(write=True) as db:
            mine.require_data(db, nli)
            mine.update(db, corpus=files, search=searcher)
            return [StatusRow(item=item, value=value) for item, value in akb.summary(db)[:-1]]

    def akb(
        self,
        *query: str,
        all: bool = False,
        dropped: bool = False,
        share: bool = False,
        limit: int | None = None,
        config: File | None = None,
    ) -> "list[EntryRow] | list[DroppedRow]":
        """The corrected mistakes that match, best first; or the swaps that were `dropped`.

        `share` gives only what is safe to publish. If the database follows a live wiki, it asks that wiki.
        """
        from .store import meta
        from .store.corrections import akb
        from .tasks.corrections import listing

        if share and (all or dropped):
            raise FactwatchError("--share lists only what is safe to publish, so not with --all or --dropped")
        words = " ".join(query)
        with self._open() as db:
            if akb.is_unmined(db):
                log.info("There are articles that `factwatch mine` has not read yet.")
            if dropped:
                return list(listing.dropped(db, words, limit=limit))
            if not share:
                return listing.entries(db, words, everything=all, limit=limit)
            if not meta.get(db, "synced_at"):
                return listing.shared(db, words, hidden=None, limit=limit)
        from .tasks.publish.recheck import Recheck

        with self._session("akb", {"config": config}) as session:
            recheck = Recheck(session)
            return listing.shared(
                session.db, words, hidden=recheck.hidden, stands=recheck.stands, limit=limit
            )

    @failing_last
    def check(self, *files: Files, akb: Files = ()) -> "list[MistakeRow]":
        """The known mistakes in text, HTML or wikitext files, and their stale fields and sentences.

        The database need not exist. Mistakes are those of its entries, and of the exports in `akb`.
        """
        from .store.corrections.akb import any_listed
        from .tasks.corrections.check import in_files

        exports = options.paths(akb)
        if not (exports or self.path.exists()):
            log.info(
                "%s does not exist and --akb was not given, so known mistakes are not sought.", self.path
            )
        with self._open() if self.path.exists() else nullcontext() as db:
            if db and not exports and not any_listed(db):
                log.info("%s has no entries to look for; `factwatch mine` makes them.", self.path)
            return in_files(list(map(str, options.as_list(*files))), db, exports)

    # Publishing

    @failing_last
    def sync(self, **wiki_options: Unpack[WikiOptions]) -> None:
        """Read what is new on the wiki."""
        with self._session("sync", wiki_options) as session:
            from .tasks.sync.sync import sync

            sync(session)

    @staticmethod
    def scope(**wiki_options: Unpack[WikiOptions]) -> list[str]:
        """The titles of the projects' articles."""
        config = options.load_config(wiki_options)
        from .tasks.sync.scope import titles

        return list(titles(config))

    @failing_last
    def publish(
        self,
        *,
        write: bool = False,
        diff: bool = False,
        show: Callable[[str], None] | None = None,
        **wiki_options: Unpack[WikiOptions],
    ) -> str:
        """Update the lists and post notices. Without `write`, return what that would do, or `show` it.

        With no config at all it needs no network, and gives the wikitext of the list.
        """
        from .tasks.publish import preview

        shown: list[str] = []
        show = show or shown.append
        if write or options.is_configured(wiki_options):
            with self._session("publish", wiki_options, write=write) as session:
                from .tasks.publish.publication import publish

                publish(session, None if write else show, diff=diff)
        else:
            with self._open_judged() as db:
                show(preview.preview(db).removesuffix("\n"))
        return "\n".join(shown)

    @failing_last
    def run(
        self,
        *,
        write: bool = False,
        diff: bool = False,
        show: Callable[[str], None] | None = None,
        **wiki_options: Unpack[WikiOptions],
    ) -> str:
        """The daily job: sync, compare, mine, judge and publish. It returns or shows what `publish` does."""
        shown: list[str] = []
        with self._session("run", wiki_options, write=write) as session:
            from .tasks.run import run

            run(session, None if write else show or shown.append, diff=diff)
        return "\n".join(shown)

    @staticmethod
    def script(**wiki_options: Unpack[WikiOptions]) -> str:
        """The user script that marks findings in articles and opens their fixes."""
        config = options.load_config(wiki_options)
        from .tasks.publish.places import script

        return script(config)

    @staticmethod
    def wording() -> str:
        """Every message that editors see, as YAML to translate."""
        from .render.wording import to_translate

        return to_translate()

    @failing_last
    def report(
        self,
        dir: File,
        *,
        private: bool = False,
        recheck: bool = False,
        config: File | None = None,
        wiki: str | None = None,
        contact: str | None = None,
    ) -> Path:
        """Write the static HTML report into `dir`, and return its first page."""
        folder = Path(dir)
        if private and recheck:
            raise FactwatchError("--private shows everything, so it does not go with --recheck")
        if (config or wiki or contact) and not recheck:
            raise FactwatchError("--config, --wiki and --contact go only with --recheck")
        if folder.exists() and not folder.is_dir():
            raise FactwatchError(f"{folder} is a file; the report needs a folder")
        from .tasks.report.report import write_report

        with self._open_judged() as db:
            if not recheck:
                return write_report(db, folder, private=private)
        wiki_options = WikiOptions(config=config, wiki=wiki, contact=contact)
        with self._session("report", wiki_options, needs_projects=False) as session:
            return write_report(session.db, folder, session=session)
