"""A list to work through: an entry for each article, what can be fixed first, and a share for each kind."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import chain, zip_longest
from typing import TypeVar

from ..records import Finding, Tier

T = TypeVar("T")


class Section(StrEnum):
    """The parts of a list, in their order."""

    FIXABLE = "fixable"
    STALE = "stale"
    DUE = "due"


def section(finding: Finding) -> Section:
    """Where a finding belongs, if it is its article's first."""
    if finding.proposing and finding.proposing.fix:
        return Section.FIXABLE
    return Section.DUE if finding.tier is Tier.DUE else Section.STALE


def _in_turns(ranked: Iterable[T], kind: Callable[[T], str]) -> list[T]:
    """The best of each kind, then the second best of each, and so on."""
    by_kind = defaultdict(list)
    for item in ranked:
        by_kind[kind(item)].append(item)
    return [item for turn in zip_longest(*by_kind.values()) for item in turn if item is not None]


def fair_share(ranked: Sequence[Finding], limit: int) -> list[Finding]:
    """At most so many, in their order. The kinds take turns, so that none crowds out the rest."""
    kept = {finding.code for finding in _in_turns(ranked, lambda finding: finding.best.kind)[:limit]}
    return [finding for finding in ranked if finding.code in kept]


def entries(ranked: Iterable[Finding]) -> list[list[Finding]]:
    """Each article's findings, by the section of the first. Within a section, the kinds take turns."""
    by_page, by_section = defaultdict(list), defaultdict(list)
    for finding in sorted(ranked, key=lambda finding: list(Section).index(section(finding))):
        by_page[finding.page_id].append(finding)
    for entry in by_page.values():
        by_section[section(entry[0])].append(entry)
    return list(chain(*(_in_turns(own, lambda entry: entry[0].best.kind) for own in by_section.values())))
