"""Lists of titles, as people type, paste and save them."""

import re
from pathlib import Path
from urllib.parse import unquote

from factwatch_models.wikitext.titles import TitleRule, tidy_title

from .errors import FactwatchError

_LINK = re.compile(r"[*#:\s]*\[\[([^\]|]*).*")
_URL = re.compile(r"https?://[^/]+/(?:wiki/|.*[?&]title=)([^?&]*).*")
_QUOTED = re.compile(r'"((?:[^"]|"")*[,;"](?:[^"]|"")*)"')


def typed_title(typed: str) -> str:
    """The title in a title, a [[link]] or a URL. Its first letter is left to the wiki's rule."""
    title = typed.strip()
    if link := _LINK.fullmatch(title):
        title = link[1]
    elif url := _URL.fullmatch(title):
        title = unquote(url[1])
    elif quoted := _QUOTED.fullmatch(title):  # as a spreadsheet saves a title with a comma
        title = quoted[1].replace('""', '"')
    return tidy_title(title)


def normal_title(typed: str, rule: TitleRule | None = None) -> str:
    """The title as a wiki with this rule spells it; without one, as a Wikipedia does."""
    return (rule or TitleRule()).spell(typed_title(typed))


def read_titles(path: Path) -> list[str]:
    """One title a line. Blank lines and lines that start with "#" are skipped."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise FactwatchError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    titles = list(dict.fromkeys(filter(None, map(normal_title, lines))))
    if not titles:
        raise FactwatchError(f"{path} lists no titles")
    return titles
