"""The stored articles that typed titles mean."""

from collections.abc import Sequence

from ...errors import FactwatchError
from ...store import meta
from ...store.database import Database
from ...store.history import timelines
from ...titles import normal_title

_NEAR = 70  # of 100: the likeness from which a title is suggested


def page_ids(db: Database, titles: Sequence[str], *, any_case: bool) -> dict[str, int]:
    """The id of each that the database holds, by the title as it was typed."""
    rule = meta.title_rule(db)
    found = {typed: timelines.page_id(db, normal_title(typed, rule), any_case=any_case) for typed in titles}
    return {typed: page_id for typed, page_id in found.items() if page_id}


def nearest(title: str, titles: Sequence[str]) -> str:
    """The one that only adds words to a title, or else the one that is spelled most like it; or ""."""
    from rapidfuzz import fuzz, process, utils

    if longer := [other for other in titles if f" {title.casefold()} " in f" {other.casefold()} "]:
        return min(longer, key=len)
    near = process.extractOne(
        title, titles, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=_NEAR
    )
    return near[0] if near else ""


def not_found(db: Database | None, missing: Sequence[str], where: str) -> FactwatchError:
    """The error for titles that name no article. It suggests the nearest ones in the database."""
    found = (
        (nearest(normal_title(typed, meta.title_rule(db)), timelines.titles(db)) for typed in missing)
        if db
        else ()
    )
    near = "; ".join(filter(None, found))
    return FactwatchError(
        f"no article is called {'; '.join(missing)} in {where}{near and f'; did you mean {near}?'}"
    )
