"""When the sources that something cites came out."""

from collections.abc import Iterable, Iterator

from ..wikitext import plain
from ..wikitext.data import table
from ..wikitext.references import references_in
from ..wikitext.templates import read_template
from ..wikitext.values import Date
from .article import Article


def _dates(article: Article, content: str) -> Iterator[Date]:
    """When it was published, and then when someone looked at it."""
    reader, names = article.reader, table("citations")["reading"]["parameters"]
    template = read_template(content, start) if (start := content.find("{{")) >= 0 else None
    given = {
        name.lower().replace("-", ""): value for name, value in (template.named if template else {}).items()
    }
    texts = [given[name] for name in (*names["published"], *names["accessed"]) if name in given]
    for text in texts or [content]:
        if dates := reader.dates_in(plain.read(text, reader.formats).text):
            yield max(found.date for found in dates)


def _contents(article: Article, references: Iterable[str]) -> list[str]:
    """What these references say, each given as wikitext. A named one may be written out elsewhere."""
    own = list(references_in("".join(references)))
    reused = {reference.key for reference in own if not reference.content}
    own += (reference for reference in (article.references if reused else ()) if reference.key in reused)
    return [reference.content for reference in own if reference.content]


def cited_date(article: Article, references: Iterable[str]) -> Date | None:
    """The date of the newest of these references, each given as wikitext; None if none has a date."""
    dates = (next(_dates(article, content), None) for content in _contents(article, references))
    return max(filter(None, dates), default=None)


def last_consulted(article: Article, references: Iterable[str]) -> Date | None:
    """The latest day on which any of them came out or was read; None unless each has one."""
    dates = [max(_dates(article, content), default=None) for content in _contents(article, references)]
    return max(filter(None, dates)) if dates and all(dates) else None
