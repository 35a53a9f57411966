"""What became of the findings that the wiki's pages name by their codes."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

from factwatch_models.document import same_meaning
from factwatch_models.findings.policy import code as code_of
from factwatch_models.records import Case, Finding, Hold, Outcome, PlaceKind

from ...render import ignore
from ...store.database import Database
from ...store.findings import feedback, findings, publishing
from ...store.findings.publishing import Written
from ...store.history import syncing
from ..detect.library import StoredLibrary


class State(Enum):
    OPEN = auto()  # and fit to publish
    WAITING = auto()  # for an edit to settle, or for its article to come back
    FIXED = auto()
    DISMISSED = auto()
    WITHDRAWN = auto()
    UNKNOWN = auto()  # the database never had it


class States:
    """The stored findings of the pages that some codes belong to."""

    def __init__(self, db: Database, codes: Iterable[str], settled_before: int) -> None:
        self._db, self._settled_before = db, settled_before
        page_ids = set(map(ignore.page_of, codes))
        self._pages, self._cases = syncing.cursors(db, page_ids), findings.cases(db, page_ids)
        self._profile = StoredLibrary(db, as_of=0).profile
        self._dismissed = feedback.dismissed_codes(db)
        opened = (
            case.finding for page_id in self._cases for case in self._open(page_id) if case.finding.reasons
        )
        self.open: dict[str, Finding] = {one.code: one for one in findings.with_feedback(db, opened)}

    def _open(self, page_id: int) -> list[Case]:
        return [case for case in self._cases.get(page_id, ()) if case.outcome is Outcome.OPEN]

    def _history(self, code: str) -> Sequence[Written]:
        """The value that a code was made from, and then its field's later ones."""
        page_id = ignore.page_of(code)
        written = publishing.values_written(self._db, page_id)
        for index, first in enumerate(written):
            if code_of(page_id, first.field, first.value) == code:
                return [one for one in written[index:] if one.field == first.field]
        return []

    def _means_the_same(self, code: str, value: str, other: str) -> bool:
        return same_meaning(self._profile(ignore.page_of(code)).reader, PlaceKind.FIELD, value, other)

    def present_code(self, code: str) -> str:
        """A database that first met the value in another spelling has another code for its finding."""
        opened = [case.finding for case in self._open(ignore.page_of(code))]
        if opened and all(one.code != code for one in opened) and (history := self._history(code)):
            for one in opened:
                if one.place.name == history[0].field and self._means_the_same(
                    code, one.value, history[0].value
                ):
                    return one.code
        return code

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
        again = any(case.finding.field == history[0].field for case in self._open(ignore.page_of(code)))
        return State.WITHDRAWN if again else State.FIXED

    def of(self, code: str) -> State:
        page_id, code = ignore.page_of(code), self.present_code(code)
        if page_id in self._pages and self._pages[page_id].gone:
            return State.WAITING
        cases = [case for case in self._cases.get(page_id, ()) if case.finding.code == code]
        if any(case.outcome is Outcome.OPEN for case in cases):
            return self._of_open(code)
        if not cases:
            return self._of_unknown(code)
        return (
            State.FIXED
            if max(cases, key=lambda case: case.id or 0).outcome is Outcome.FIXED
            else State.WITHDRAWN
        )


def states_of(db: Database, codes: Collection[str], settled_before: int) -> dict[str, State]:
    states = States(db, codes, settled_before)
    return {code: states.of(code) for code in codes}
