"""An article's entry in a list's table. Each row is one line, so that a diff of the list reads row by row.

A further row names its article only in a comment, by which a remark on it finds the article again.
"""

import re
from collections.abc import Iterator, Sequence

from . import markup

_HEAD, _FURTHER = "|- ", '|- class="expand-child" '  # MediaWiki sorts such a row with the one above
_LINE = ";border-top:2px solid gray"
_HIDDEN_ARTICLE = re.compile(r"\A\| <!--(.*?)-->")


def rule(*, graded: bool, is_further: bool = False) -> str:
    """Wikitext has no media queries. In a grid, short cells wrap on a phone and the reason gets a line."""
    columns = f"repeat(auto-fit,minmax(max(8em,{24 if graded else 32}%),1fr))"
    style = f"display:grid;grid-template-columns:{columns}"
    return f'{_FURTHER}style="{style}"' if is_further else f'{_HEAD}style="{style}{_LINE}"'


def lines(title: str, rows: Sequence[Sequence[str]], graded: bool) -> Iterator[str]:
    """`rows` have all cells but the article's."""
    for index, cells in enumerate(rows):
        article = f"<!--{markup.link(title)}-->" if index else markup.link(title)
        yield from (rule(graded=graded, is_further=index > 0), "| " + " || ".join([article, *cells]))


def is_head(line: str) -> bool:
    """Whether a rule opens an entry."""
    return line.startswith(_HEAD) and not line.startswith(_FURTHER)


def as_head(line: str) -> str:
    """A further row's rule or cells, as they would be in an entry's first row."""
    if line.startswith(_FURTHER):
        return _HEAD + line.removeprefix(_FURTHER).removesuffix('"') + f'{_LINE}"'
    return _HIDDEN_ARTICLE.sub(r"| \1", line)
