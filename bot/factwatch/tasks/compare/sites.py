"""Which site can confirm a stored outside page. Only the config names hosts to ask; a file never does."""

import re
from urllib.parse import urlsplit

from ...config import FAMILIES, WIKIDATA, Config, address
from .keeper import index_url

_PROJECT = re.compile(rf".+\.(?:{FAMILIES})\.org")


def api_of(url: str, config: Config) -> str:
    """The config's api.php for the wiki with this index.php; "" if it has none.

    A file's items are stored as Wikidata's, whichever Wikibase they are from.
    """
    if url == index_url(WIKIDATA):
        return config.wikidata_api
    apis = config.wikidata_api, *(sister.api for sister in config.sisters)
    return next((api for api in apis if api and index_url(api) == url), "")


def needs_confirming(url: str, config: Config) -> bool:
    """Whether a file's facts from that wiki wait for its site. Within Wikimedia, any can be asked."""
    is_wikimedia = url == index_url(WIKIDATA) or _PROJECT.fullmatch(urlsplit(url).hostname or "")
    return bool(api_of(url, config) or (is_wikimedia and address(config.wiki).family))
