"""What an operator may write in a profile. None stands for a key that is left as it was."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, make_dataclass
from typing import TYPE_CHECKING, Any, get_type_hints

from factwatch_models import languages
from factwatch_models.profile import (
    Aspect,
    Country,
    Endings,
    FieldProfile,
    KnownFact,
    Restated,
    TemplateProfile,
    key,
)

from ..errors import FactwatchError

_OF_FIELDS = ("dated_by", "references", "group", "active", "lifelong")
_NAMES = (*_OF_FIELDS, "dies", "ends", "status", "spans", "country", "aliases", "like")
_FORMS = {"property": (r"P[1-9]\d*", "P1082"), "located": ("[A-Z]{2}", "GB")}


def _tidy(entry: Any) -> None:
    """Spells names and codes as the profile does."""
    for name, value in vars(entry).items():
        if value and name in _NAMES:
            setattr(entry, name, key(value) if isinstance(value, str) else tuple(map(key, value)))
        elif value and name in _FORMS:
            pattern, example = _FORMS[name]
            if not re.fullmatch(pattern, value.upper()):
                raise FactwatchError(f"{name} must be a code such as {example}, not {value!r}")
            setattr(entry, name, value.upper())


def _entry(record: type, **more: Any) -> Any:
    """A dataclass with the keys of a record, all optional."""
    fields = [(name, kind | None, None) for name, kind in (get_type_hints(record) | more).items()]
    return make_dataclass(record.__name__, fields, namespace={"__post_init__": _tidy})


if TYPE_CHECKING:  # it cannot follow classes that are made as the program runs
    _Common = Any
    _Template = Any
    _Endings = Any
    _Country = Any
    _Mirrors = Any
    _Words = Any
else:
    _Fields = dict[str, _entry(FieldProfile)]
    _Common = _entry(TemplateProfile, fields=_Fields)
    _Template = _entry(TemplateProfile, fields=_Fields, aliases=tuple[str, ...], like=str)
    _Endings, _Country = _entry(Endings), _entry(Country)
    _Mirrors = _entry(Restated, facts=dict[str, _entry(KnownFact)])
    _lists = {
        name: tuple[str, ...] for name, words in languages.shipped("en").items() if isinstance(words, list)
    }
    _Words = _entry(object, **_lists, scales=dict[str, float], currencies=dict[str, tuple[str, ...]])


@dataclass(frozen=True)
class ProfileFile:
    common: _Common | None = None
    templates: dict[str, _Template] | None = None
    endings: _Endings | None = None
    countries: dict[str, _Country] | None = None
    mirrors: _Mirrors | None = None
    formats: dict[str, str] | None = None
    words: _Words | None = None

    def __post_init__(self) -> None:
        if self.words and self.words.months and len(self.words.months) != 12:
            raise FactwatchError(f"months must be twelve names, not {len(self.words.months)}")
        if self.words and self.words.currencies:
            self.words.currencies = {
                code.upper(): list(names) for code, names in self.words.currencies.items()
            }
        if self.words and self.words.scales:  # a key's spaces were taken for underscores
            self.words.scales = {word.replace("_", " "): scale for word, scale in self.words.scales.items()}
        for fact in self.mirrors.facts.values() if self.mirrors and self.mirrors.facts else ():
            if fact.aspect not in (None, *Aspect):
                raise FactwatchError(f"aspect must be one of {', '.join(Aspect)}, not {fact.aspect!r}")
        for code in self.countries or ():
            if not re.fullmatch("[a-z]{2}", code):
                raise FactwatchError(
                    f"countries are named by their two-letter code, such as gb, not {code!r}"
                )


def as_data(file: ProfileFile) -> Mapping[str, Any]:
    """Only the keys that the file gives, as JSON has them."""

    def given(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: list(one) if isinstance(one, tuple) else one for name, one in pairs if one is not None}

    return asdict(file, dict_factory=given)
