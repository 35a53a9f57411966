"""Who counts as an established editor."""

from collections.abc import Iterable

from factwatch_models.records import DAY

from ..batching import batches
from .client import Wiki, seconds


def established(wiki: Wiki, names: Iterable[str], *, edits: int, days: int) -> set[str]:
    """Those of the users with that many edits and days; never an IP, temporary or blocked account."""
    return {
        user["name"]
        for batch in batches(sorted({name for name in names if name and name[0] != "~"}), wiki.batch)
        for user in wiki.items("users", ususers=batch, usprop="editcount|registration|blockinfo")
        if user.get("editcount", -1) >= edits
        and "blockid" not in user
        # The oldest accounts have no date.
        and (not user.get("registration") or seconds(user["registration"]) <= wiki.now - days * DAY)
    }
