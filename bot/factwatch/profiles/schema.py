"""What an operator may write in a profile. None stands for a key that is left as it was."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, make_dataclass
from typing import TYPE_CHECKING, Any, get_type_hints

from factwatch_models.detectors.consistency.known import Aspect, KnownFact, KnownMirrors
from factwatch_models.profile import Country, Endings, FieldProfile, TemplateProfile, key

from ..errors import FactwatchError

_NAMES = {
    "dated_by",
    "references",
    "group",
    "active",
    "dies",
    "ends",
    "status",
    "spans",
    "country",
    "aliases",
    "like",
    "lifelong",
}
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
else:
    _Fields = dict[str, _entry(FieldProfile)]
    _Common = _entry(TemplateProfile, fields=_Fields)
    _Template = _entry(TemplateProfile, fields=_Fields, aliases=tuple[str, ...], like=str)
    _Endings, _Country = _entry(Endings), _entry(Country)
    _Mirrors = _entry(KnownMirrors, facts=dict[str, _entry(KnownFact)])


@dataclass(frozen=True)
class ProfileFile:
    common: _Common | None = None
    templates: dict[str, _Template] | None = None
    endings: _Endings | None = None
    countries: dict[str, _Country] | None = None
    mirrors: _Mirrors | None = None
    formats: dict[str, str] | None = None

    def __post_init__(self) -> None:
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
