"""HTTP as Wikimedia asks for it: a User-Agent that names the operator, and patience with a busy server."""

import html
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from .config import FAMILIES
from .errors import FactwatchError

log = logging.getLogger(__name__)

_WIKIMEDIA_HOST = re.compile(rf"(?:.+\.)?(?:{FAMILIES}|wikimedia|wikidata|mediawiki)\.org")
# The domains that RFC 2606 reserves for examples, and the names that manuals use for the reader.
_PLACEHOLDER = re.compile(
    r"[@/.](?:example\.(?:org|com|net)|[\w-]+\.(?:example|invalid|test)|localhost)(?![\w.-]*\w)"
    r"|\bUser:(?:Example|ExampleBot|Name|You|Your[ _]?(?:Name|Bot))(?![\w ]*\w)",
    re.I,
)
# Wikimedia counts a user name as a contact only as [[User:Name]] or (wikipedia:en; User:Name).
_BARE_USER = re.compile(r"(?<![^\s(<])(?<!; )User: *([^;,()<>\[\]]*?)(?= *(?:$|[;,()<>]|\S+@|https?:))", re.I)
_MARKUP = re.compile(r"<(script|style|title)\b.*?</\1>|<[^>]*>", re.S | re.I)
_REASON_LENGTH = 600


def is_wikimedia(url: str) -> bool:
    """Whether the URL's host is one of Wikimedia's."""
    return bool(_WIKIMEDIA_HOST.fullmatch(urlsplit(url).hostname or ""))


def user_agent(contact: str, url: str, library: str = requests.utils.default_user_agent()) -> bytes:
    """The header for requests to `url`. Raises FactwatchError for a placeholder, if that is Wikimedia's."""
    contact = " ".join(contact.split())
    if is_wikimedia(url):
        advice = "give your own email address, URL or User:Name as --contact or in factwatch.yaml"
        if _PLACEHOLDER.search(contact):
            raise FactwatchError(f"Wikimedia asks for a contact, and {contact} is a placeholder; {advice}")
        if not contact:
            log.warning("Wikimedia asks for a contact, and may refuse requests without one; %s.", advice)
    if contact.startswith("(") and contact.endswith(")"):
        contact = contact[1:-1]
    comment = _BARE_USER.sub(r"[[User:\1]]", contact)
    return f"factwatch/{version('factwatch')} {f'({comment}) ' if comment else ''}{library}".encode()


def status(response: requests.Response) -> str:
    """The status, and for a 403 the server's reason, which tells how to get the block lifted."""
    reason = ""
    if response.status_code == 403:
        words = html.unescape(_MARKUP.sub(" ", response.text[:100_000])).split()
        reason = "".join(filter(str.isprintable, " ".join(words)))[:_REASON_LENGTH]
    return f"HTTP {response.status_code}" + (f": {reason}" if reason else "")


def cause(error: requests.RequestException) -> str:
    """Why a request failed, in a few words. The exception's own message runs to several lines."""
    return type(error).__name__ if error.response is None else status(error.response)


@contextmanager
def download_session(contact: str, url: str) -> Iterator[requests.Session]:
    """A session that retries while `url` is busy. A failed request in the block raises FactwatchError."""
    retry = Retry(total=3, backoff_factor=0.5, status_forcelist=(429, 502, 503, 504), raise_on_status=False)
    with requests.Session() as session:
        session.headers["User-Agent"] = user_agent(contact, url)
        for scheme in "http://", "https://":
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        try:
            yield session
        except requests.RequestException as error:
            failed = error.request.url if error.request else url
            raise FactwatchError(f"cannot fetch {failed} ({cause(error)})") from error
