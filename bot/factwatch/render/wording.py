"""The messages that editors see, in English or as an operator translated them."""

import json
from collections.abc import Mapping
from copy import copy
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from string import Formatter

import yaml

from factwatch_models.detectors import detectors
from factwatch_models.records import Finding, PlaceKind, Reason

from ..errors import FactwatchError
from .markup import one_line

MAX_WHY = 1000  # characters of a finding's reasons
_COMMON = {"field", "value", "date"}  # facts that every reason has
_TRIGGER, _COUNTS = {"trigger", "old", "new"}, {"hits", "trials"}
# Operators' files may use every message and placeholder that was ever released.
_RELEASED = {
    "actions": set(),
    "diff": {"number"},
    "ignore_denials": set(),
    "ignore_line": {"date"},
    "reason_aged_date": {"years"},
    "reason_contradiction_both": {"other"},
    "reason_contradiction_category_alone": {"other"},
    "reason_contradiction_field_changed": {"trigger", "expected"},
    "reason_contradiction_text_changed": {"expected"},
    "reason_date_behind": _TRIGGER,
    "reason_expired": {"written"},
    "reason_inline_date": {"old", "new"},
    "reason_older_year": {"year", *_COUNTS},
    "reason_older_year_cohort": {"year", "group", "member", *_COUNTS},
    "reason_partner": _TRIGGER | _COUNTS,
    "reason_partner_grew": {"trigger", *_COUNTS},
    "reason_predicted": _TRIGGER,
    "reason_prose": {"old", "new"},
    "reason_relation": {"formula", "expected"},
    "reason_relation_part": {"formula", "result"},
    "reason_replaced": {"expected", *_COUNTS},
    "reason_rhythm": {"days", "last"},
    "reason_source_behind": _TRIGGER,
    "reason_value_behind": _TRIGGER,
    "since": set(),
}

Labels = Mapping[str, Mapping[str, str]]  # by template, then by field


def _reason_name(message: str) -> str:
    return "reason_" + message.replace("-", "_")


def _reasons() -> dict[str, str]:
    return {_reason_name(name): text for kind in detectors().values() for name, text in kind.messages.items()}


def _source() -> str:
    return files(__package__).joinpath("wording.yaml").read_text("utf-8")


def to_translate() -> str:
    """All messages in English, as a YAML file."""
    reasons = (f"{name}: {json.dumps(text, ensure_ascii=False)}\n" for name, text in _reasons().items())
    return "".join([_source(), "\n# Why a value looks stale (plain text)\n", *reasons])


@cache
def _english() -> dict[str, str]:
    """All messages but the reasons, which come with their findings."""
    return dict(yaml.safe_load(_source()))


def _placeholders(template: str) -> set[str]:
    """With any format that they ask for, which only English may."""
    parts = Formatter().parse(template)
    return {field + (spec or "") + (kind or "") for _, field, spec, kind in parts if field is not None}


def _check(name: str, template: str) -> None:
    english = _english() | _reasons()
    if name not in english and name not in _RELEASED:
        near = "".join(f"; did you mean {match}?" for match in get_close_matches(name, english, 1))
        raise FactwatchError(f"wording: there is no message {name}{near}")
    known = _placeholders(english.get(name, "")) | _RELEASED.get(name, set())
    if name.startswith(_reason_name("")):
        known |= _COMMON
    try:
        unknown = _placeholders(template) - known
    except ValueError:
        raise FactwatchError(f"wording: {name} has a lone brace; write each literal brace twice") from None
    if unknown:
        offer = ", ".join(f"{{{field}}}" for field in sorted(known)) or "no placeholders"
        raise FactwatchError(f"wording: {name} has {{{min(unknown)}}}, but it takes {offer}")


class Wording:
    """Called with a message's name, it gives the message. Raises FactwatchError for a faulty translation."""

    def __init__(self, translated: Mapping[str, str] | None = None) -> None:
        self._translated = {name: one_line(text, limit=10_000) for name, text in (translated or {}).items()}
        self._labels: Labels = {}
        for name, template in self._translated.items():
            _check(name, template)
        reasons = _reasons() if self._translated else {}
        self._phrases = {reasons[name]: text for name, text in self._translated.items() if name in reasons}

    def __call__(self, name: str, **values: object) -> str:
        return (self._translated.get(name) or _english()[name]).format_map(values)

    def labelled(self, labels: Labels) -> "Wording":
        """The same wording, which calls fields by these labels."""
        wording = copy(self)
        wording._labels = labels
        return wording

    def field(self, finding: Finding) -> str:
        """What readers see the field called, as plain text."""
        label = self._labels.get(finding.template, {}).get(finding.field) or finding.field
        if finding.place.kind is PlaceKind.ARGUMENT:  # its value is not the one that the field shows
            return self("argument", field=label)
        return label or self("category" if finding.place.kind is PlaceKind.CATEGORY else "prose")

    def reason(self, reason: Reason, template: str = "") -> str:
        """Plain text, with the wiki's words in it. `template` is the infobox whose labels apply."""
        labels = self._labels.get(template, {})
        said = {name: labels.get(fact, fact) for name, fact in reason.facts.items()}
        said = {name: ", ".join(map(self._phrase, fact.split(", "))) for name, fact in said.items()}
        said |= {name: quote.text for name, quote in reason.quotes.items()}
        said = {name: one_line(words) for name, words in said.items()}
        translated = self._translated.get(_reason_name(reason.message))
        if translated and _placeholders(translated) <= said.keys():
            sentence = translated.format_map(said)
        elif not (sentence := reason.wording.format_map(said)).endswith((".", "?", ".”")):
            sentence += "."
        return " ".join([sentence, *map(self._phrase, reason.remarks.values())])

    def _phrase(self, english: str) -> str:
        """The translation of a detector's message that has no placeholders, such as a place's name."""
        return self._phrases.get(english, english)

    def why(self, finding: Finding) -> str:
        """The reasons that editors see, as plain text."""
        return " ".join(dict.fromkeys(self.reason(reason, finding.template) for reason in finding.shown))
