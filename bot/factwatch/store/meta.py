"""Facts about the database as a whole."""

from urllib.parse import urlsplit

from factwatch_models.languages import Language
from factwatch_models.wikitext.titles import TitleRule

from ..errors import FactwatchError
from .database import Database


def get(db: Database, key: str, default: str = "") -> str:
    """The value of a key, or `default` if it has none."""
    row = db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
    return str(row[0]) if row else default


def put(db: Database, key: str, value: str | int) -> None:
    """Set the value of a key."""
    with db.atomic():
        db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [key, str(value)])


def _home(base: str) -> str:
    """The host, port and folder of a wiki, which stay when its main page is renamed or it moves to HTTPS."""
    url = urlsplit(base)
    host = url.netloc.rpartition("@")[2].lower().removesuffix(":80").removesuffix(":443")
    return host + url.path.rpartition("/")[0].partition("/index.php")[0]


def check_wiki(db: Database, base: str) -> None:
    """Raises FactwatchError if the database holds another wiki than the one whose main page is at `base`."""
    host, held = urlsplit(base).hostname, get(db, "base")
    if host and held and _home(base) != _home(held):
        names = (get(db, "host"), host) if get(db, "host") != host else (_home(held), _home(base))
        raise FactwatchError(f"the database holds {', not '.join(names)}; use one --db for each wiki")


def claim_wiki(
    db: Database, base: str, language: str, *, dbname: str = "", rule: TitleRule | None = None
) -> None:
    """Tie the database to that wiki, or refuse as `check_wiki` does."""
    check_wiki(db, base)
    host = urlsplit(base).hostname
    # Some dumps name no language, but a Wikipedia's host does.
    if not language and host and host.endswith(".wikipedia.org"):
        language = host.partition(".")[0].replace("simple", "en")
    facts = {
        "host": host,
        "base": host and base,
        "language": language,
        "dbname": dbname,
        "case_sensitive": "1" if rule and rule.is_case_sensitive else "",
    }
    with db.atomic():
        for key, value in facts.items():
            if value and not get(db, key):
                put(db, key, value)


def language(db: Database) -> Language:
    """The wiki's language, with the words that any of the operator's profiles adds."""
    return Language(get(db, "language"), get(db, "words", "{}"))


def title_rule(db: Database) -> TitleRule:
    """How the wiki capitalises the titles of articles."""
    return TitleRule(get(db, "language"), is_case_sensitive=bool(get(db, "case_sensitive")))


def end_of_data(db: Database) -> int:
    """The last sync, or else the newest revision; 0 if there is neither."""
    [newest] = db.execute("SELECT coalesce(max(timestamp), 0) FROM pages").fetchone()
    return max(int(get(db, "synced_at", "0")), int(newest))
