"""Explains every field of some articles."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from factwatch_models.detectors import explanations
from factwatch_models.document.document import Box, PageFacts
from factwatch_models.findings.evidence import Context
from factwatch_models.records import Finding, Outcome

from ...errors import FactwatchError
from ...rows import FieldRow
from ...store import meta
from ...store.database import Database
from ...store.findings import findings, rules
from ...store.history import timelines
from ...titles import normal_title
from . import detect
from .draft import DraftJudge, or_scratch
from .judge import Judge
from .library import StoredLibrary
from .state import data_end

if TYPE_CHECKING:
    from ...wiki.client import Wiki


def _diff(box: Box, patch: Mapping[str, str]) -> str:
    sides = (
        (sign, f"| {name} = {value}")
        for name, new in patch.items()
        for sign, value in (("-", box.fields[name].raw if name in box.fields else ""), ("+", new))
    )
    return "\n".join(sign + line for sign, text in sides for line in text.splitlines())


def _shown(box: Box, name: str) -> str:
    """As readers see it; what cannot be read, as it is written."""
    field = box.filled[name]
    is_read = field.value.text and not field.value.filled_by_template
    return field.value.text.replace("\n", ", ") if is_read else " ".join(field.raw.split())


def _rows(page: PageFacts, found: Sequence[Finding], context: Context) -> Iterator[FieldRow]:
    for one in explanations.explain(page, found, context):
        value = one.box.filled[one.field].value
        offer, figure = one.finding and one.finding.proposing, value.quantity
        patch = dict(offer.patch) if offer else {}
        yield FieldRow(
            page=page.title,
            template=one.box.template,
            field=one.field,
            value=_shown(one.box, one.field),
            amount=figure and (int(figure.amount) if figure.amount % 1 == 0 else figure.amount),
            unit=(figure and figure.unit) or None,
            as_of=one.as_of and one.as_of.iso,
            verdict=one.verdict.value,
            reason=one.reason,
            expected=offer.expected if offer else "",
            type=value.kind.value,
            patch=patch,
            diff=_diff(one.box, patch),
        )


def _stored(db: Database, page_ids: Mapping[str, int], as_of: int | None) -> dict[str, list[FieldRow]]:
    if as_of is None:
        end = data_end(db)
        judge = Judge(StoredLibrary(db, end), rules.all_rules(db), now=end)
    else:
        judge = detect.judge_as_of(db, as_of)
    cases, rows = findings.cases(db, list(page_ids.values())), {}
    for typed, page_id in page_ids.items():
        if not (page := judge.library.take(page_id)):
            raise FactwatchError(f"the database knows nothing of {typed} from that time")
        if as_of is None:
            own = cases.get(page_id, ())
            found = [case.finding for case in own if case.outcome is Outcome.OPEN and case.finding.reasons]
        else:
            found = judge.findings(page)
        rows[typed] = list(_rows(page, findings.with_feedback(db, found), judge.context(page)))
    return rows


def _fetched(db: Database | None, wiki: "Wiki", titles: Sequence[str]) -> dict[str, list[FieldRow]]:
    from ...wiki import articles

    if db:
        meta.claim_wiki(db, wiki.base, wiki.language)
    rows = {}
    with or_scratch(db, wiki.language) as own:
        judge = DraftJudge(own)
        for typed, current in articles.by_title(wiki, titles).items():
            page = judge.page(current.title, current.revision)
            rows[typed] = list(_rows(page, judge.findings(page), judge.context))
    return rows


def explain(
    db: Database | None, titles: Sequence[str], wiki: "Wiki | None", as_of: int | None
) -> list[FieldRow]:
    """From the database, or else from the wiki. Raises FactwatchError for a title that neither has."""
    known = {}
    for typed in titles:
        if db and (
            page_id := timelines.page_id(db, normal_title(typed, meta.title_rule(db)), any_case=not wiki)
        ):
            known[typed] = page_id
    rows = _stored(db, known, as_of) if db and known else {}
    if wiki and (others := [typed for typed in titles if typed not in rows]):
        rows |= _fetched(db, wiki, others)
    if missing := [typed for typed in titles if typed not in rows]:
        where = "the wiki" if wiki else "the database, and --wiki was not given"
        raise FactwatchError(f"no article is called {'; '.join(missing)} in {where}")
    return [row for typed in dict.fromkeys(titles) for row in rows[typed]]
