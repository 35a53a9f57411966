"""What a profile knows of mirrors. docs/contradictions.md describes the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any

from ...profile import Profile


class Aspect(StrEnum):
    """What of a field is mirrored."""

    DATE = "date"  # of a span, its start
    END = "end"  # of a closed span
    FIGURE = "figure"  # undated
    DATED_FIGURE = "dated_figure"


@dataclass(frozen=True)
class KnownFact:
    """The fields that hold one fact, and the cues to the places that repeat it."""

    fields: tuple[str, ...] = ()
    aspect: str = Aspect.DATE
    firm: bool = False  # it has one date only, unlike a release or a founding
    first_sentence: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    field: tuple[str, ...] = ()
    argument: tuple[str, ...] = ()
    sentence: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnownMirrors:
    facts: dict[str, KnownFact] = field(default_factory=dict)
    never: tuple[str, ...] = ()  # fields that only seem to be mirrored, as a burial by the death
    others: tuple[str, ...] = ()  # words that show a date in the body to be another person's
    terms: dict[str, str] = field(default_factory=dict)  # the field that starts a term, and that ends it
    lifelong: tuple[str, ...] = ()  # fields whose spans cannot outlast a person
    until: tuple[str, ...] = ()  # words between a span's dates
    posts: dict[str, str] = field(default_factory=dict)  # the field that names a post, and that dates it
    titles: dict[str, str] = field(default_factory=dict)  # a holder's field, and that with their title
    fillers: tuple[str, ...] = ()  # words that do not tell one post from another


def _frozen(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(one) if isinstance(one, list) else one for name, one in data.items()}


@lru_cache(maxsize=64)
def known(profile: Profile) -> KnownMirrors:
    data = _frozen(profile.data.get("mirrors", {}))
    data["facts"] = {name: KnownFact(**_frozen(one)) for name, one in data.get("facts", {}).items()}
    return KnownMirrors(**data)
