"""What became of the findings that the wiki's pages name by their codes."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from factwatch_models.document import same_meaning
from factwatch_models.findings.policy import code as code_of
from factwatch_models.records import Case, Finding, Hold, Outcome, PlaceKind, Tier

from ...render import ignore
from ...store.findings import feedback, findings, publishing
from ...store.findings.publishing import Written
from ...store.history import syncing
from .recheck import Recheck


class State(Enum):
    """What became of a finding, as far as the pages that name it are concerned."""

    OPEN = auto()  # and fit to publish
    WAITING = auto()  # for an edit to settle, or for its article to come back
    FIXED = auto()
    DISMISSED = auto()
    WITHDRAWN = auto()
    UNKNOWN = auto()  # the database never had it


class States:
    """The stored findings of the pages that some codes belong to."""

    def __init__(self, recheck: Recheck, codes: Iterable[str]) -> None:
        self._library, self._settled_before = recheck.library, recheck.settled_before
        self._db = db = recheck.library.db
        self._named, self._overtaken = set(codes), recheck.overtaken
        page_ids = set(map(ignore.page_of, self._named))
        self._pages, self._dismissed = syncing.cursors(db, page_ids), feedback.dismissed_codes(db)
        self._cases: dict[int, list[Case]] = {}  # without the pages whose findings cannot be read
        for page_id in page_ids:
            with self._library.faults_of(page_id):
                self._cases[page_id] = findings.cases(db, page_id)
        opened = (finding for page_id in self._cases for finding in self._open(page_id) if finding.reasons)
        self.open = {finding.code: finding for finding in findings.with_feedback(db, opened)}

    def _open(self, page_id: int) -> list[Finding]:
        return [case.finding for case in self._cases.get(page_id, ()) if case.outcome is Outcome.OPEN]

    def _history(self, code: str) -> Sequence[Written]:
        """The value that a code was made from, and then its field's later ones."""
        page_id = ignore.page_of(code)
        written = publishing.values_written(self._db, page_id)
        for index, first in enumerate(written):
            if code_of(page_id, first.field, first.value) == code:
                return [later for later in written[index:] if later.field == first.field]
        return []

    def _means_the_same(self, code: str, value: str, other: str) -> bool:
        return same_meaning(self._library.profile(ignore.page_of(code)).reader, PlaceKind.FIELD, value, other)

    def present_code(self, code: str) -> str:
        """The code that this database has for the finding. It differs if it first met another spelling."""
        opened = self._open(page_id := ignore.page_of(code))
        with self._library.faults_of(page_id):
            if opened and all(row.code != code for row in opened) and (history := self._history(code)):
                for row in opened:
                    field, value, _ = history[0]
                    if row.place.name == field and self._means_the_same(code, row.value, value):
                        return row.code
        return code

    def last(self, code: str) -> Finding | None:
        """The finding that last had this code, open or closed."""
        own = (case for case in self._cases.get(ignore.page_of(code), ()) if case.finding.code == code)
        return last.finding if (last := max(own, key=lambda case: case.id or 0, default=None)) else None

    def heir(self, code: str) -> str:
        """The code of the finding that took this one's place, after an edit that was no fix; else its own."""
        code = self.present_code(code)
        if code in self.open or not (old := self.last(code)) or self.of(code) is not State.WITHDRAWN:
            return code
        rows = [row for row in self._open(old.page_id) if row.field]
        # An official row stands on the first figure of its group that is still old.
        moved = (row for row in rows if row.reasons and row.best.is_official and not row.best.hold)
        alike = [row for row in rows if row.place == old.place]
        own = [row for row in moved if row.place.box == old.place.box and row.code not in self._named]
        stale = (row for row in alike if row.reasons and row.tier is Tier.STALE)
        return next((row.code for row in (*stale, *own, *alike)), code)

    def _of_open(self, code: str) -> State:
        if code not in self.open:  # it quoted something hidden, and has yet to be judged again
            return State.WAITING
        hold = self.open[code].best.hold
        if hold is Hold.DISMISSED:
            return State.DISMISSED if self._dismissed.get(code, 0) <= self._settled_before else State.WAITING
        if any(reason.hold in (Hold.UNSETTLED, Hold.LAPSING) for reason in self.open[code].reasons) and hold:
            return State.WAITING
        return State.WITHDRAWN if hold else State.OPEN

    def _of_unknown(self, code: str) -> State:
        """It may have come and gone since the backup that the database was restored from."""
        history = self._history(code)
        if not history or self._means_the_same(code, history[0].value, history[-1].value):
            return State.UNKNOWN
        if history[-1].timestamp > self._settled_before:
            return State.WAITING
        rows = (row for row in self._open(ignore.page_of(code)) if row.reasons)
        again = any(row.field == history[0].field and row.tier is Tier.STALE for row in rows)
        return State.WITHDRAWN if again else State.FIXED

    def is_settling(self, code: str) -> bool:
        """Whether an edit of its article, which may yet be reverted, keeps the finding off the list."""
        if not (finding := self.open.get(self.present_code(code))) or finding.best.hold is Hold.DISMISSED:
            return False
        return finding.code in self._overtaken or self._of_open(finding.code) is State.WAITING

    def of(self, code: str) -> State:
        """The state of the finding with this code. It is WAITING while its article fails."""
        page_id, code = ignore.page_of(code), self.present_code(code)
        if page_id not in self._cases or (page_id in self._pages and self._pages[page_id].gone):
            return State.WAITING
        cases = [case for case in self._cases[page_id] if case.finding.code == code]
        if any(case.outcome is Outcome.OPEN for case in cases):
            return self._of_open(code)
        if cases:
            last = max(cases, key=lambda case: case.id or 0)
            return State.FIXED if last.outcome is Outcome.FIXED else State.WITHDRAWN
        with self._library.faults_of(page_id):
            return self._of_unknown(code)
        return State.WAITING
