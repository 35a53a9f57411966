"""What an operator may write in a profile. None stands for a key that is left as it was."""

import re
from collections.abc import Callable
from dataclasses import make_dataclass
from types import GenericAlias
from typing import Any, get_type_hints

from factwatch_models import fix_profile, languages, official_profile, profile
from factwatch_models.profile import Aspect, key
from factwatch_models.wikitext.templates import template_name

from ..errors import FactwatchError

_OF_FIELDS = (
    "dated_by",
    "settled_by",
    "references",
    "estimated_in",
    "named_by",
    "group",
    "active",
    "lifelong",
    "candidacies",
    *("counts", "running", "members", "past_members", "birth_names", "spouses", "teams"),
)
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


def _tidy_all(entry: Any) -> None:
    """Likewise, for an entry of which every key names fields."""
    vars(entry).update({name: tuple(map(key, names)) for name, names in vars(entry).items() if names})


def _check_file(file: Any) -> None:
    words = file.words
    if words and words.months and len(words.months) != 12:
        raise FactwatchError(f"months must be twelve names, not {len(words.months)}")
    if words and words.currencies:
        words.currencies = {code.upper(): list(names) for code, names in words.currencies.items()}
    if words and words.scales:  # a key's spaces were taken for underscores
        words.scales = {word.replace("_", " "): scale for word, scale in words.scales.items()}
    for name in ("infoboxes", "not_infoboxes") if words else ():
        if names := getattr(words, name):
            setattr(words, name, tuple(map(template_name, names)))
    if (things := file.things) and things.templates:
        things.templates = tuple(template_name(name).lower() for name in things.templates)
    for name in ("fields", "name_fields") if things else ():
        if names := getattr(things, name):
            setattr(things, name, tuple(map(key, names)))
    for fact in file.mirrors.facts.values() if file.mirrors and file.mirrors.facts else ():
        if fact.aspect not in (None, *Aspect):
            raise FactwatchError(f"aspect must be one of {', '.join(Aspect)}, not {fact.aspect!r}")
    for code in file.countries or ():
        if not re.fullmatch("[a-z]{2}", code):
            raise FactwatchError(f"countries are named by their two-letter code, such as gb, not {code!r}")


def _entry(record: type, check: Callable[[Any], None] = _tidy, /, **more: Any) -> Any:
    """A dataclass with the keys of a record and `more`, all optional."""
    fields = [(name, kind | None, None) for name, kind in (get_type_hints(record) | more).items()]
    return make_dataclass(record.__name__, fields, namespace={"__post_init__": check})


def _by_name(record: type, check: Callable[[Any], None] = _tidy, **more: Any) -> GenericAlias:
    return GenericAlias(dict, (str, _entry(record, check, **more)))


_Names = tuple[str, ...]
_FIELDS = _by_name(profile.FieldProfile)
_FIXES = _by_name(fix_profile.FieldFix)
_WORD_LISTS = {name: _Names for name, words in languages.shipped("en").items() if isinstance(words, list)}
ProfileFile = _entry(
    object,
    _check_file,
    common=_entry(profile.TemplateProfile, fields=_FIELDS),
    templates=_by_name(profile.TemplateProfile, fields=_FIELDS, aliases=_Names, like=str),
    endings=_entry(profile.Endings),
    things=_entry(profile.Things),
    countries=_by_name(profile.Country),
    mirrors=_entry(
        profile.Restated,
        facts=_by_name(profile.KnownFact),
        ratios=_by_name(profile.Ratio, check=_tidy_all),
        totals=_by_name(profile.Total, check=_tidy_all),
    ),
    fixes=_entry(
        object, words=_entry(fix_profile.FixWords), fields=_FIXES, templates=GenericAlias(dict, (str, _FIXES))
    ),
    official=_by_name(
        official_profile.OfficialSource,
        fields=_by_name(official_profile.FilledField),
        tables=_by_name(official_profile.Layout, measures=_by_name(official_profile.Measure)),
        filings=_entry(official_profile.Filings),
    ),
    formats=dict[str, str],
    words=_entry(object, **_WORD_LISTS, scales=dict[str, float], currencies=dict[str, _Names]),
)
