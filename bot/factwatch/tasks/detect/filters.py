"""Which findings a listing is asked for."""

import logging
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from factwatch_models.profile import key
from factwatch_models.records import Finding, Tier

from ...errors import FactwatchError
from ...store.database import Database
from . import stored_titles

log = logging.getLogger(__name__)


class Filters(NamedTuple):
    """Names as they were typed. A finding must match one name of each list that has any."""

    pages: Sequence[str] = ()
    kinds: Sequence[str] = ()
    tiers: Sequence[str] = ()
    templates: Sequence[str] = ()
    fields: Sequence[str] = ()


def _known(what: str, typed: Sequence[str], choices: Collection[str]) -> set[str]:
    if unknown := [name for name in typed if name.lower() not in choices]:
        raise FactwatchError(f"there is no {what} {unknown[0]!r}; choose from {', '.join(sorted(choices))}")
    return set(map(str.lower, typed))


def _kinds(finding: Finding) -> set[str]:
    return {finding.best.kind, *(reason.kind for reason in finding.reasons if not reason.hold)}


def matcher(db: Database, wanted: Filters) -> Callable[[Finding], bool]:
    """The test of a finding. Raises FactwatchError for a page, a kind or a tier that does not exist."""
    tests: list[Callable[[Finding], object]] = []
    if wanted.pages:
        ids = stored_titles.page_ids(db, wanted.pages, any_case=True)
        if missing := [typed for typed in wanted.pages if typed not in ids]:
            raise stored_titles.not_found(db, missing, "the database")
        tests.append(lambda finding: finding.page_id in ids.values())
    if wanted.kinds:
        from factwatch_models.detectors import detectors  # a plain listing need not load them

        kinds = _known("kind", wanted.kinds, detectors())
        tests.append(lambda finding: kinds & _kinds(finding))
    if tiers := _known("tier", wanted.tiers, list(Tier)):
        tests.append(lambda finding: finding.tier in tiers)
    if wanted.templates:
        from factwatch_models.wikitext.templates import template_name

        from .library import StoredLibrary

        family = StoredLibrary(db, as_of=0).profile().family
        families = {key(family(template_name(name))) for name in wanted.templates}
        tests.append(lambda finding: key(family(finding.template)) in families)
    if fields := set(map(key, wanted.fields)):
        tests.append(lambda finding: key(finding.field) in fields)
    return lambda finding: all(test(finding) for test in tests)


def suggest_names(wanted: Filters, found: Collection[Finding]) -> None:
    """Warn of a template or a field that no row has, if it is spelled like one that a row has."""
    templates, fields = {finding.template for finding in found}, {finding.field for finding in found}
    for what, typed, names in ("template", wanted.templates, templates), ("field", wanted.fields, fields):
        for name in typed:
            if (near := stored_titles.nearest(name, sorted(names))) and key(near) != key(name):
                log.warning("No row has the %s %r; did you mean %r?", what, name, near)
