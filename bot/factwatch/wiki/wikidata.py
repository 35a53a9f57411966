"""Items, from Wikibase's `wbgetentities`. Each function sends one request, for at most 50."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

from factwatch_models.detectors.outside.entities import MALFORMED, Entity, read_entity

from ..errors import FactwatchError
from .client import Json, Wiki

T = TypeVar("T")


class _Reply(msgspec.Struct):
    """Decoded whole, its 12 MB would take twenty times as much."""

    entities: dict[str, msgspec.Raw] | tuple[()]


def _revision(entity: Json) -> int:
    return int(entity["lastrevid"])


class Repository:
    """Wikidata, as one wiki sees it.

    Each answer maps what was asked for to None if there is no such item. It leaves out what did not
    fit in the reply, so that this is not taken for a deletion.
    """

    def __init__(self, site: Wiki, *, wiki: str, language: str) -> None:
        self._site, self._wiki, self._language = site, wiki, language

    def _get(self, read: Callable[[Json], T], **parameters: Any) -> dict[str, T | None]:
        asked = {name: value if isinstance(value, str) else list(value) for name, value in parameters.items()}
        found: dict[str, T | None] = {}
        try:
            reply = self._site.connection.read_undecoded(
                {"action": "wbgetentities", "formatversion": 2, **asked}
            )
            for id_, raw in dict(msgspec.json.decode(reply, type=_Reply).entities).items():
                entity = msgspec.json.decode(raw)
                if "missing" in entity:
                    found[entity["id" if "ids" in parameters else "title"]] = None
                elif "ids" in parameters:  # a merged item comes under the id that was asked for
                    found[id_] = read(entity)
                elif link := (entity["sitelinks"] or {}).get(self._wiki):
                    found[link["title"]] = read(entity)
        except MALFORMED:
            raise FactwatchError(f"{self._site.api_url}: the reply is not Wikibase's JSON") from None
        return found

    def revisions_by_title(self, titles: Sequence[str]) -> dict[str, int | None]:
        """The newest revision id of each article's item."""
        props = "info|sitelinks"
        return self._get(_revision, sites=self._wiki, titles=titles, props=props, sitefilter=self._wiki)

    def by_title(self, titles: Sequence[str]) -> dict[str, Entity | None]:
        """Each article's item, with its claims and all its sitelinks."""
        return self._get(read_entity, sites=self._wiki, titles=titles, props="info|sitelinks|claims")

    def revisions_by_id(self, ids: Sequence[str]) -> dict[str, int | None]:
        """The newest revision id of each item."""
        return self._get(_revision, ids=ids, props="info")

    def by_id(self, ids: Sequence[str]) -> dict[str, Entity | None]:
        """Each item with its claims, but with the label and the sitelink of this wiki alone."""
        props, languages = "info|sitelinks|labels|claims", [self._language, "mul"]
        return self._get(read_entity, ids=ids, props=props, sitefilter=self._wiki, languages=languages)
