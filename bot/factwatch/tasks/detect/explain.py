"""Explains every field of some articles, and all else that is listed in them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from factwatch_models.detectors import explanations
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Context
from factwatch_models.records import Finding, Outcome, PlaceKind, Replacement

from ... import faults
from ...errors import FactwatchError
from ...rows import FieldRow
from ...store import meta
from ...store.database import Database
from ...store.findings import findings
from ...store.history import timelines
from ...titles import normal_title
from . import detect, draft
from .judge import Judge

if TYPE_CHECKING:
    from ...wiki.client import Wiki


def _diff(fix: Sequence[Replacement]) -> str:
    lines: list[str] = []
    for place, old, new in fix:
        label = f"| {place.field} = " if place.kind is PlaceKind.FIELD else ""
        lines += (
            sign + line for sign, text in (("-", old), ("+", new)) for line in (label + text).splitlines()
        )
    return "\n".join(lines)


def _rows(article: Article, found: Sequence[Finding], context: Context) -> Iterator[FieldRow]:
    for part, verdict, reason, finding, as_of in explanations.explain(article, found, context):
        (place, written), value, offer = part.excerpt, part.value, finding and finding.proposing
        box, figure = article.box(place.box), value.quantity if place.field else None
        is_read = value.text and not value.filled_by_template
        yield FieldRow(
            page=article.title,
            template=box.template if box and place.field else "",
            field=place.field,
            value=value.text.replace("\n", ", ") if is_read else " ".join(written.split()),
            amount=figure and (int(figure.amount) if figure.amount % 1 == 0 else figure.amount),
            unit=(figure and figure.unit) or None,
            as_of=as_of and as_of.iso,
            verdict=verdict.value,
            reason=reason,
            expected=offer.expected if offer else "",
            type=value.kind.value,
            patch=offer.patch if offer else {},
            diff=_diff(offer.fix) if offer else "",
            place=place.kind.value,
        )


def _stored(db: Database, page_ids: Mapping[str, int], as_of: int | None) -> dict[str, list[FieldRow]]:
    judge = Judge(db) if as_of is None else detect.judge_as_of(db, as_of)
    rows: dict[str, list[FieldRow]] = {typed: [] for typed in page_ids}
    for typed, page_id in page_ids.items():
        with faults.of_page(timelines.title(db, page_id)):
            if not (article := judge.library.take(page_id)):
                raise FactwatchError(f"the database knows nothing of {typed} from that time")
            if as_of is None:
                cases = findings.cases(db, page_id)
                found = [
                    case.finding for case in cases if case.outcome is Outcome.OPEN and case.finding.reasons
                ]
            else:
                found = judge.findings(article)
            rows[typed] = list(
                _rows(article, found and findings.with_feedback(db, found), judge.context(article))
            )
    return rows


def _fetched(db: Database | None, wiki: "Wiki", titles: Sequence[str]) -> dict[str, list[FieldRow]]:
    from ...wiki import articles

    if db:
        meta.check_wiki(db, wiki.base)
    rows: dict[str, list[FieldRow]] = {}
    for typed, current in articles.by_title(wiki, titles).items():
        rows[typed] = []
        with faults.of_page(current.title):
            rows[typed] = list(_rows(*draft.judge(db, wiki.language, current.title, current.revision)))
    return rows


def explain(
    db: Database | None, titles: Sequence[str], wiki: "Wiki | None", as_of: int | None
) -> list[FieldRow]:
    """From the database, or else from the wiki. Raises FactwatchError for a title that neither has."""
    known = {}
    for typed in titles:
        if db and (id_ := timelines.page_id(db, normal_title(typed, meta.title_rule(db)), any_case=not wiki)):
            known[typed] = id_
    rows = _stored(db, known, as_of) if db and known else {}
    if wiki and (others := [typed for typed in titles if typed not in rows]):
        rows |= _fetched(db, wiki, others)
    if missing := [typed for typed in titles if typed not in rows]:
        where = "the wiki" if wiki else "the database, and --wiki was not given"
        raise FactwatchError(f"no article is called {'; '.join(missing)} in {where}")
    return [row for typed in dict.fromkeys(titles) for row in rows[typed]]
