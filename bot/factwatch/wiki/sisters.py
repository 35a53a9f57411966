"""Articles of a sister wiki, by the titles in sitelinks.

A title maps to None if it is no article there. A redirect is none: it leads to a wider subject, or the
page was moved and its sitelink will follow.
"""

from collections.abc import Sequence

from factwatch_models.records import Revision

from ..errors import FactwatchError
from ..titles import is_title
from . import articles, pages
from .client import Wiki


def revisions(site: Wiki, titles: Sequence[str]) -> dict[str, int | None]:
    """The id of each article's newest revision, by title."""
    valid = list(filter(is_title, titles))
    infos = list(site.pages(titles=valid, prop="info")) if valid else []
    if valid and not infos:  # even a missing page is listed
        raise FactwatchError("the reply lists none of the pages")
    found = pages.described(infos)
    return dict.fromkeys(titles) | {page.title: page.revision for page in found if page.is_article}


def newest(site: Wiki, titles: Sequence[str], *, redirects: bool = False) -> dict[str, Revision | None]:
    """Each article's newest revision, with its text, by title. With `redirects`, also each redirect's own."""
    valid = filter(is_title, titles)
    infos = pages.json_with_text(site, "titles", valid, articles.WITH_TEXT)
    infos = (info | {"redirect": False} if redirects else info for info in infos)
    return dict.fromkeys(titles) | {article.title: article.revision for article in articles.from_json(infos)}
