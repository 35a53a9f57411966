"""When the sources that something cites came out."""

from collections.abc import Iterable

from ..wikitext import plain
from ..wikitext.data import table
from ..wikitext.references import references_in
from ..wikitext.templates import read_template
from ..wikitext.values import Date
from .article import Article


def _date(article: Article, content: str) -> Date | None:
    """When it was published, or else when someone looked at it."""
    reader, names = article.reader, table("citations")["reading"]["parameters"]
    template = read_template(content, start) if (start := content.find("{{")) >= 0 else None
    given = {
        name.lower().replace("-", ""): value for name, value in (template.named if template else {}).items()
    }
    texts = [given[name] for name in (*names["published"], *names["accessed"]) if name in given]
    for text in texts or [content]:
        if dates := reader.dates_in(plain.read(text, reader.formats).text):
            return max(found.date for found in dates)
    return None


def cited_date(article: Article, references: Iterable[str]) -> Date | None:
    """The date of the newest of these references, each given as wikitext; None if none has a date."""
    own = list(references_in("".join(references)))
    reused = {reference.key for reference in own if not reference.content}
    own += (reference for reference in (article.references if reused else ()) if reference.key in reused)
    return max(filter(None, (_date(article, reference.content) for reference in own)), default=None)
