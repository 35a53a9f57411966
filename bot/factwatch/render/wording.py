"""The messages that editors see, in English or as an operator translated them."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from string import Formatter

import yaml

from factwatch_models.records import Finding, Reason

from ..errors import FactwatchError
from .markup import one_line

REASON = "reason_"  # followed by a reason's message name


def english_file() -> str:
    return files(__package__).joinpath("wording.yaml").read_text("utf-8")


@cache
def _english() -> dict[str, str]:
    return dict(yaml.safe_load(english_file()))


def _check(name: str, template: str, known: set[str]) -> None:
    try:
        used = {field for _, field, _, _ in Formatter().parse(template) if field is not None}
    except ValueError:
        raise FactwatchError(f"wording: {name} has a lone brace; write each literal brace twice") from None
    if unknown := used - known:
        offer = ", ".join(f"{{{one}}}" for one in sorted(known)) or "no placeholders"
        raise FactwatchError(f"wording: {name} has {{{min(unknown)}}}, but it takes {offer}")


class Wording:
    def __init__(self, translated: Mapping[str, str] | None = None) -> None:
        english = _english()
        self._messages = english | {name: " ".join(one.split()) for name, one in (translated or {}).items()}
        for name in translated or ():
            if name in english:
                known = {field for _, field, _, _ in Formatter().parse(english[name]) if field}
                _check(name, self._messages[name], known)
            elif not name.startswith(REASON):
                near = "".join(f"; did you mean {one}?" for one in get_close_matches(name, english, 1))
                raise FactwatchError(f"wording: there is no message {name}{near}")

    def __call__(self, name: str, **values: object) -> str:
        return self._messages[name].format_map(values)

    def reason(self, reason: Reason) -> str:
        """Plain text, with the wiki's words in it."""
        name = REASON + reason.message.lower().replace("-", "_")
        if template := self._messages.get(name):
            _check(name, template, set(reason.facts))
        facts = {key: one_line(str(fact)) for key, fact in reason.facts.items()}
        sentence = (template or reason.wording).format_map(facts)
        return sentence if sentence.endswith((".", "。", "।", "?", "!")) else sentence + "."

    def why(self, finding: Finding) -> str:
        """The best two reasons, as plain text."""
        return " ".join(dict.fromkeys(map(self.reason, finding.shown[:2])))
