"""What factwatch.yaml can say. docs/config.md explains each key."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from .errors import FactwatchError

SCOPES = ("wikiproject", "banner", "category", "infobox", "titles", "titles_file")
MAX_DEPTH = 100_000
MAX_ROWS = 10_000
MAX_MARK_PAGES = 256
WIKIDATA = "https://www.wikidata.org/w/api.php"
LARGE_SISTERS = ("en", "de", "fr", "es")

FAMILIES = "wikipedia|wikivoyage|wikibooks|wikinews|wikiquote|wikisource|wikiversity|wiktionary"
_CODE = r"(?P<code>simple|test2?|[a-z]{2,3}(?:[-_][a-z]+?){0,2})"
_WIKIMEDIA = (
    re.compile(rf"{_CODE}(?:wiki|:?(?P<family>{FAMILIES}))?"),
    re.compile(rf"(?P<family>{FAMILIES}):{_CODE}"),
    re.compile(rf"(?:https?://)?{_CODE}(?:\.m)?\.(?P<family>{FAMILIES})\.org(?:/.*)?"),
)
_CONTACT = re.compile(r"\S+@\S+\.\S+|https?://\S+|\bUser:\S", re.I)


class Address(NamedTuple):
    """A wiki's api.php, and its family and code if it is Wikimedia's."""

    api: str
    family: str = ""  # "" outside Wikimedia
    code: str = ""


def address(wiki: str, key: str = "wiki", *, family: str = "wikipedia") -> Address:
    """The address of en, enwiki, wikivoyage:de, fr.wikipedia.org, or the URL of any api.php.

    `family` is that of a bare code. Raises FactwatchError, naming `key`, for anything else.
    """
    for pattern in _WIKIMEDIA:
        if match := pattern.fullmatch(wiki.strip().lower()):
            if match[0] != match["code"]:
                family = match["family"] or "wikipedia"
            code = match["code"].replace("_", "-")
            return Address(f"https://{code}.{family}.org/w/api.php", family, code)
    if re.fullmatch(r"https?://[^/\s]*@.*", wiki):
        raise FactwatchError(f"{key} must not hold a password; see user-config.py.sample")
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(?:/[^\s?#]*)?/api\.php", wiki):
        raise FactwatchError(f"{key} must be a code such as en, or a URL that ends in /api.php, not {wiki!r}")
    try:
        urlsplit(wiki).port  # noqa: B018 - it raises
    except ValueError as error:
        raise FactwatchError(f"{key}: {error}") from None
    return Address(wiki)


def _within(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise FactwatchError(f"{name} must be from {low:,} to {high:,}, not {value:,}")


@dataclass(frozen=True)
class Project:
    """A set of articles, and where its findings go. Raises FactwatchError unless it has one scope."""

    name: str = ""
    wikiproject: str = ""
    banner: str = ""
    category: str = ""
    infobox: str = ""
    titles: tuple[str, ...] = ()
    titles_file: Path | None = None
    subcategories: int = 0
    list_page: str = ""
    talk_notices: bool = False
    profile: Path | None = None
    kinds: tuple[str, ...] = ()  # of evidence; none means all

    def __post_init__(self) -> None:
        given = [kind for kind in SCOPES if getattr(self, kind)]
        if len(given) != 1:
            has = " and ".join(given) if given else "an empty scope"
            raise FactwatchError(f"the project {self.name} has {has}; give it one of {', '.join(SCOPES)}")
        if self.subcategories and not self.category:
            raise FactwatchError("subcategories goes only with category")
        _within("subcategories", self.subcategories, 0, 10)

    @property
    def kind(self) -> str:
        """The one of SCOPES that selects its articles."""
        return next(kind for kind in SCOPES if getattr(self, kind))

    @property
    def label(self) -> str:
        """Its name, or else one taken from its scope."""
        named = self.wikiproject or self.banner or self.category or self.infobox
        bare = re.sub(r"^(?:category|template):", "", named.strip("[]{}: "), flags=re.I).replace("_", " ")
        return self.name or bare or (self.titles_file.stem if self.titles_file else "Articles")

    @property
    def scope(self) -> str:
        """The key of its set of articles in the database."""
        return f"{self.kind}:{self.label}"

    @property
    def definition(self) -> str:
        """A hash that tells apart projects of the same name, in two configs, with different articles."""
        return sha256(repr((getattr(self, self.kind), self.subcategories)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Akb:
    """The settings of the anti-knowledge base, which holds the mistakes that editors corrected."""

    mine: bool = True
    corpus: tuple[Path, ...] = ()
    search: bool = False
    log_page: str = ""
    living_people: bool = False


@dataclass(frozen=True)
class Compare:
    """Where outside facts come from. None leaves the choice to `Config`, which knows the wiki."""

    wikidata: bool | str | None = None  # or the URL of a Wikibase's api.php
    sisters: tuple[str, ...] | None = None
    max_requests: int = 1000
    official: bool | tuple[str, ...] | None = None  # or the names of some sources
    official_requests: int = 500

    def __post_init__(self) -> None:
        for sister in self.sisters or ():
            address(sister, "a sister")
        if isinstance(self.wikidata, str):
            address(self.wikidata, "wikidata")


@dataclass(frozen=True)
class Config:
    """A whole config file. Raises FactwatchError for a value that is out of bounds."""

    wiki: str
    contact: str
    projects: tuple[Project, ...] = ()
    bot: str = ""
    profile: Path | None = None
    # Reading
    depth: int = 500
    history_requests: int = 1000
    hiding_requests: int = 25
    max_new_pages: int | None = None
    requests_per_minute: int | None = None
    settle_hours: float = 24
    # Writing
    approval: str = ""
    trial_edits: int | None = None
    max_edits: int = 50
    edit_seconds: float = 10
    shutoff_page: str = ""
    ignore_page: str = ""
    rows_per_page: int = 250
    max_rows: int = 2000
    talk_confidence: float = 0.95
    established_edits: int = 500
    established_days: int = 30
    marks: bool = False
    mark_pages: int = 16
    wording: Path | None = None
    akb: Akb = Akb()
    compare: Compare = field(default_factory=Compare)

    def __post_init__(self) -> None:
        address(self.wiki)
        if not _CONTACT.search(self.contact):
            forms = "your email address, URL or User:Name"
            raise FactwatchError(f"contact must be {forms}, not {self.contact!r}")
        labels = [project.label.casefold() for project in self.projects]
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise FactwatchError(f"two projects are called {twice[0]}; give each its own name")
        _within("depth", self.depth, 1, MAX_DEPTH)
        _within("hiding_requests", self.hiding_requests, 1, 1_000_000)
        _within("rows_per_page", self.rows_per_page, 1, 1000)
        _within("max_rows", self.max_rows, 1, MAX_ROWS)
        _within("talk_confidence", self.talk_confidence, 0.5, 1)
        _within("mark_pages", self.mark_pages, 1, MAX_MARK_PAGES)
        if self.requests_per_minute is not None:
            _within("requests_per_minute", self.requests_per_minute, 1, 1_000_000)

    @property
    def settle_seconds(self) -> int:
        """How long an edit must stand before it is trusted."""
        return round(self.settle_hours * 3600)

    @property
    def wikidata_api(self) -> str:
        """The api.php to ask for items, or "" if that is off."""
        chosen = self.compare.wikidata
        if isinstance(chosen, str):
            return address(chosen).api
        is_on = bool(address(self.wiki).family) if chosen is None else chosen
        return WIKIDATA if is_on else ""

    @property
    def official_sources(self) -> bool | tuple[str, ...]:
        """Whether to read all official sources live, or which. They are for English Wikipedia's infoboxes."""
        chosen = self.compare.official
        return address(self.wiki)[1:] == ("wikipedia", "en") if chosen is None else chosen

    @property
    def sisters(self) -> tuple[Address, ...]:
        """The other wikis to compare with. A bare code names one of this wiki's family."""
        home, chosen = address(self.wiki), self.compare.sisters
        if chosen is None:
            chosen = LARGE_SISTERS if home.family else ()
        found = (address(typed, family=home.family or "wikipedia") for typed in chosen)
        return tuple(dict.fromkeys(sister for sister in found if sister != home))
