"""What the bot makes of some articles: each field explained, or the text with its fixes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from factwatch_models.detectors import explanations
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Context
from factwatch_models.findings.life import holds
from factwatch_models.records import Finding, Outcome
from factwatch_models.wikitext.plain import UNKNOWN

from ... import faults
from ...errors import FactwatchError
from ...render.urls import edit_url, place_url
from ...rows import FieldRow
from ...store import meta
from ...store.database import Database
from ...store.findings import findings
from ...store.history import timelines
from . import detect, draft, stored_titles
from .fixing import diff_of, edit_of
from .judge import Judge

if TYPE_CHECKING:
    from ...wiki.client import Wiki


T = TypeVar("T")
_Work = Callable[[Article, Sequence[Finding], Context], Iterable[T]]  # given an article's findings


def _changes(article: Article, text: str) -> str:
    """Only the lines that go and come."""
    return "\n".join(line for line in diff_of(article, text).split("\n")[2:] if line.startswith(("+", "-")))


def _rows(base: str, article: Article, found: Sequence[Finding], context: Context) -> Iterator[FieldRow]:
    for part, verdict, reason, finding, as_of in explanations.explain(article, found, context):
        (place, written), value, offer = part.excerpt, part.value, finding and finding.proposing
        box, figure = article.box(place.box), value.quantity if place.field else None
        edit = edit_of(article, [finding]) if finding and offer and offer.fix else None
        is_read = value.text and not value.filled_by_template
        yield FieldRow(
            page=article.title,
            template=box.template if box and place.field else "",
            field=place.field,
            value=value.text.replace("\n", ", ").replace(UNKNOWN, "…")
            if is_read
            else " ".join(written.split()),
            amount=figure and (int(figure.amount) if figure.amount % 1 == 0 else figure.amount),
            unit=(figure and figure.unit) or None,
            as_of=as_of and as_of.iso,
            verdict=verdict.value,
            reason=reason,
            expected=finding.proposed if finding else "",
            type=value.kind.value,
            patch=dict(edit.patch) if edit else {},
            diff=_changes(article, edit.text) if edit else "",
            place=place.kind.value,
            url=place_url(base, finding) if finding else "",
            edit_url=edit_url(base, finding) if finding else "",
        )


def _stored(
    db: Database, page_ids: Mapping[str, int], as_of: int | None, work: _Work[T]
) -> dict[str, list[T]]:
    judge = Judge(db) if as_of is None else detect.judge_as_of(db, as_of)
    rows: dict[str, list[T]] = {typed: [] for typed in page_ids}
    for typed, page_id in page_ids.items():
        with faults.of_page(timelines.title(db, page_id)):
            if not (article := judge.library.take(page_id)):
                raise FactwatchError(f"the database knows nothing of {typed} from that time")
            if as_of is None:
                opened = (case for case in findings.cases(db, page_id) if case.outcome is Outcome.OPEN)
                found = [case.finding for case in opened if case.finding.reasons]
            else:
                found = judge.findings(article)
            rows[typed] = list(
                work(article, found and findings.with_feedback(db, found), judge.context(article))
            )
    return rows


def _fetched(db: Database | None, wiki: "Wiki", titles: Sequence[str], work: _Work[T]) -> dict[str, list[T]]:
    from ...wiki import articles

    if db:
        meta.check_wiki(db, wiki.base)
    rows: dict[str, list[T]] = {}
    for typed, current in articles.by_title(wiki, titles).items():
        rows[typed] = []
        with faults.of_page(current.title):
            rows[typed] = list(work(*draft.judge(db, wiki.language, current.title, current.revision)))
    return rows


def _of_articles(
    db: Database | None, titles: Sequence[str], wiki: "Wiki | None", as_of: int | None, work: _Work[T]
) -> list[T]:
    known = stored_titles.page_ids(db, titles, any_case=not wiki) if db else {}
    rows = _stored(db, known, as_of, work) if db and known else {}
    if wiki and (others := [typed for typed in titles if typed not in rows]):
        rows |= _fetched(db, wiki, others, work)
    if missing := [typed for typed in titles if typed not in rows]:
        where = "the wiki" if wiki else "the database, and --wiki was not given"
        raise stored_titles.not_found(db, missing, where)
    return [row for typed in dict.fromkeys(titles) for row in rows[typed]]


def explain(
    db: Database | None, titles: Sequence[str], wiki: "Wiki | None", as_of: int | None
) -> list[FieldRow]:
    """From the database, or else from the wiki. Raises FactwatchError for a title that neither has."""
    base = wiki.base if wiki else meta.get(db, "base") if db else ""
    return _of_articles(db, titles, wiki, as_of, partial(_rows, base))


def fix(db: Database | None, title: str, wiki: "Wiki | None", *, diff: bool) -> str:
    """The article's wikitext with all of its listed fixes made, or the diff. It raises as `explain` does.

    With `wiki`, they are made in the live text, so that saving the result undoes nobody's edit.
    """

    def fixed(article: Article, found: Sequence[Finding], context: Context) -> Iterator[str]:
        listed = [finding for finding in found if not finding.best.hold]
        if wiki and article.id:
            article, listed = _live(wiki, article, listed)
        text = edit_of(article, listed).text
        yield diff_of(article, text) if diff else text

    if db and wiki:
        meta.check_wiki(db, wiki.base)
    return "".join(_of_articles(db, [title], wiki, None, fixed))


def _live(wiki: "Wiki", stored: Article, found: Sequence[Finding]) -> tuple[Article, list[Finding]]:
    from ...wiki import articles

    if not (current := next(articles.by_id(wiki, [stored.id]), None)):
        raise FactwatchError(f"{stored.title} is no longer an article on the wiki")
    if current.revision.id == stored.newest.revision:
        return stored, list(found)
    article = Article.of_text(current.title, current.revision.text, stored.profile)
    return article, [finding for finding in found if holds(finding, article)]
