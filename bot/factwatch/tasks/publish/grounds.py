"""What each published row rests on, and whether that is still there."""

import re
from collections.abc import Collection, Iterable, Mapping

from xxhash import xxh3_64_hexdigest

from factwatch_models.findings.quoting import local_sources
from factwatch_models.records import Finding

from ...render import ignore
from ...store.findings import publishing
from ...store.ledger import shown
from ...store.ledger.shown import Grounds, Shown
from .recheck import Recheck

_COUNTS = ("hits", "trials")  # they move with each training
_QUOTES = "<!-- factwatch:quotes "
_LINKED_REVISIONS = re.compile(rf"{_QUOTES}([\d ]*)-->|\[\[Special:Diff/(\d+)\|")
_OUTSIDE_LINK = re.compile(r"\[https?://\S+index\.php")
_UNKNOWN = {"": "?"}  # as `Grounds.outside`: nothing can confirm it


def _gist(finding: Finding) -> str:
    """It stays the same through a respelling, or a new revision of a source."""
    said = [
        (
            reason.message,
            {name: fact for name, fact in reason.facts.items() if name not in _COUNTS},
            {name: quote.own_words or quote.text for name, quote in reason.quotes.items()},
            reason.citation,
            list(reason.remarks),
        )
        for reason in finding.shown
    ]
    return xxh3_64_hexdigest(repr(said).encode())


class Record:
    """Keeps the record of what the bot's pages rest on. A dry run records nothing."""

    def __init__(self, recheck: Recheck, *, writes: bool) -> None:
        self._recheck, self._db, self._writes = recheck, recheck.library.db, writes
        self.tended: set[str] = set()  # the places that this run has brought up to date

    def _checksums(self, codes: Iterable[str]) -> dict[tuple[int, str], str]:
        others = self._recheck.outside(set(map(ignore.page_of, codes)))
        return {(page.page_id, page.wiki): page.checksum for page in others}

    def of(self, findings: Collection[Finding]) -> dict[str, Grounds]:
        """The grounds of findings that the recheck has made public, by their codes."""
        checksums, found = self._checksums(finding.code for finding in findings), {}
        for finding in findings:
            revisions = {source.revision for source in local_sources(finding)} - {0}
            wikis = {source.wiki for source in finding.sources if not source.is_official} - {""}
            outside = {wiki: checksums.get((finding.page_id, wiki), "") for wiki in wikis}
            found[finding.code] = Grounds(tuple(sorted(revisions)), outside, _gist(finding))
        return found

    def of_row(self, name: str, wikitext: str, known: Iterable[int] = ()) -> Grounds:
        """What a row seems to rest on, where that was not recorded: as after a restored backup."""
        linked = (ids for match in _LINKED_REVISIONS.findall(wikitext) for ids in match)
        revisions = {int(id_) for ids in linked for id_ in ids.split()}
        # A notice names all of them itself.
        stored = set[int]() if _QUOTES in wikitext else publishing.revisions_behind(self._db, name)
        revisions.update(() if _QUOTES in wikitext else known)
        is_unknown = stored is None or _OUTSIDE_LINK.search(wikitext)
        return Grounds(tuple(sorted(revisions.union(stored or ()))), _UNKNOWN if is_unknown else {})

    def record(self, place: str, rows: Shown) -> None:
        """Note that a page is up to date, and shows these rows."""
        self.tended.add(place)
        if self._writes and rows != shown.load(self._db, place):
            shown.put(self._db, place, rows)

    def lost(self, pages: Mapping[str, Shown]) -> dict[str, set[str]]:
        """For each place, its rows that rest on a hidden revision, or on outside facts that changed."""
        rows = [(place, name, grounds) for place, own in pages.items() for name, grounds in own.items()]
        hidden = self._recheck.hidden({id_ for *_, grounds in rows for id_ in grounds.revisions})
        checksums = self._checksums(name for _, name, grounds in rows if grounds.outside)
        found: dict[str, set[str]] = {place: set() for place in pages}
        for place, name, (revisions, outside, _) in rows:
            changed = (checksums.get((ignore.page_of(name), wiki)) != was for wiki, was in outside.items())
            if not hidden.isdisjoint(revisions) or any(changed):
                found[place].add(name)
        return found
