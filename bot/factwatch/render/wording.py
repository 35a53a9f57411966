"""The messages that editors see, in English or as an operator translated them."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from string import Formatter

import yaml

from factwatch_models.records import Finding, Reason
from factwatch_models.stale.detectors import detectors

from ..errors import FactwatchError
from .markup import one_line

_COMMON = {"field", "value", "date"}  # facts that every reason has


def _reason_name(message: str) -> str:
    return "reason_" + message.replace("-", "_")


def to_translate() -> str:
    """All messages in English, as a YAML file."""
    reasons = (
        f"{_reason_name(name)}: {json.dumps(one, ensure_ascii=False)}\n"
        for detector in detectors().values()
        for name, one in detector.messages.items()
    )
    messages = files(__package__).joinpath("wording.yaml").read_text("utf-8")
    return "".join([messages, "\n# Why a value looks stale (plain text)\n", *reasons])


@cache
def _english() -> dict[str, str]:
    return dict(yaml.safe_load(to_translate()))


def _placeholders(template: str) -> set[str]:
    """With any format that they ask for, which only English may."""
    parts = Formatter().parse(template)
    return {field + (spec or "") + (kind or "") for _, field, spec, kind in parts if field is not None}


def _check(name: str, template: str) -> None:
    if name not in _english():
        near = "".join(f"; did you mean {one}?" for one in get_close_matches(name, _english(), 1))
        raise FactwatchError(f"wording: there is no message {name}{near}")
    known = _placeholders(_english()[name]) | (_COMMON if name.startswith(_reason_name("")) else set())
    try:
        unknown = _placeholders(template) - known
    except ValueError:
        raise FactwatchError(f"wording: {name} has a lone brace; write each literal brace twice") from None
    if unknown:
        offer = ", ".join(f"{{{one}}}" for one in sorted(known)) or "no placeholders"
        raise FactwatchError(f"wording: {name} has {{{min(unknown)}}}, but it takes {offer}")


class Wording:
    def __init__(self, translated: Mapping[str, str] | None = None) -> None:
        self._translated = {name: one_line(one, limit=10_000) for name, one in (translated or {}).items()}
        for name, template in self._translated.items():
            _check(name, template)

    def __call__(self, name: str, **values: object) -> str:
        return (self._translated.get(name) or _english()[name]).format_map(values)

    def reason(self, reason: Reason) -> str:
        """Plain text, with the wiki's words in it."""
        template = self._translated.get(_reason_name(reason.message), reason.wording)
        sentence = template.format_map(
            {
                key: one_line(fact)
                for key, fact in {
                    **reason.facts,
                    **{name: one.text for name, one in reason.quotes.items()},
                }.items()
            }
        )
        return sentence if template != reason.wording or sentence.endswith(".") else sentence + "."

    def why(self, finding: Finding) -> str:
        """The best two reasons, as plain text."""
        return " ".join(dict.fromkeys(map(self.reason, finding.shown[:2])))
