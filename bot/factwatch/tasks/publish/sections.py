"""Which section of its article a row's edit link opens."""

from collections.abc import Sequence

from factwatch_models.document import Article, Sentence
from factwatch_models.records import Excerpt, Finding, PlaceKind
from factwatch_models.wikitext.infoboxes import infoboxes

from ...batching import groups
from ...faults import of_page
from ...render import urls
from .recheck import Recheck


def _number(article: Article, excerpt: Excerpt) -> str:
    """Empty for an infobox below a heading, since a document does not know where its fields stand."""
    (place, written), text = excerpt, article.text
    if place.kind is PlaceKind.SENTENCE:
        part = article.find(excerpt)
        return str(text.section_at(part.span.start).number) if isinstance(part, Sentence) else ""
    if text.section_at(end := len(text.top)).number:  # the article starts with a heading
        return ""
    on_top = infoboxes(article.wikitext[:end], article.profile.language)
    values = [box.fields[place.field] for box in on_top if place.field in box.fields]
    is_whole = place.kind is PlaceKind.FIELD
    return "0" if any(written == value if is_whole else written in value for value in values) else ""


def numbers(recheck: Recheck, findings: Sequence[Finding]) -> dict[str, str]:
    """By their codes, for the findings in fields and sentences whose reasons name no section."""
    found: dict[str, str] = {}
    unplaced = (
        row for row in findings if row.place.kind is not PlaceKind.CATEGORY and not urls.section_of(row)
    )
    for page_id, own in groups(unplaced, lambda finding: finding.page_id).items():
        if checked := recheck.checked_revisions({page_id}).get(page_id):  # one text at a time, for memory
            with of_page(own[0].page):
                found |= {row.code: _number(checked.article, recheck.rests_on(row)[0]) for row in own}
    return found
