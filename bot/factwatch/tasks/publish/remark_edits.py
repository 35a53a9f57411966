"""Which edits wrote the remarks on a page of the bot's, and whether those are settled and visible."""

from collections.abc import Callable, Collection, Mapping
from itertools import islice

from factwatch_models.records import Revision

from ...render import blocks
from ...render.remarks import Remark
from ...wiki import revisions
from ...wiki.client import Wiki
from ...wiki.pages import Page

_MAX_EDITS = 200  # since the bot's last save; what is older counts as written by the oldest of them
_MAX_SPACE = 3  # bytes that people type around a remark


def _since_last_save(wiki: Wiki, page: Page, bases: Mapping[int, int]) -> list[tuple[Revision, int]]:
    """With their sizes, oldest first. They start at a visible save that has no edit merged into it."""
    edits = []
    for revision, parent, size in islice(revisions.backwards(wiki, page), _MAX_EDITS):
        edits.append((revision, size))
        if bases.get(revision.id) == parent and not revision.hidden:
            break
    return edits[::-1]


def _may_hold(remark: Remark, earlier: Remark) -> bool:
    return remark.row == earlier.row and not set(remark.text.split()).isdisjoint(earlier.text.split())


def with_revisions(
    wiki: Wiki, page: Page, bases: Mapping[int, int], remarks_in: Callable[[str], list[Remark]]
) -> list[Remark]:
    """The remarks in the page's block, each with the revisions that wrote it. `bases` has the bot's saves.

    The history decides, since anyone can type inside a remark's comments, or forge them.
    """
    if not (present := remarks_in(blocks.parts_of(page.text).block)):
        return []
    written: dict[Remark, set[int]] = {}
    before, hidden, last_size = list[Remark](), set[int](), 0
    for revision, size in _since_last_save(wiki, page, bases):
        by_person, growth, last_size = {revision.id} - bases.keys(), size - last_size, size
        if revision.hidden:
            hidden |= by_person
            continue
        now = remarks_in(blocks.parts_of(revision.text).block)
        gone = set(before).difference(now)
        for remark in set(now).difference(written):
            # What first shows after a hidden edit may be that edit's, unless the page grew by just this.
            is_own = not by_person or 0 <= growth - len(remark.text.encode()) <= _MAX_SPACE
            reworded = (written[earlier] for earlier in gone if _may_hold(remark, earlier))
            written[remark] = by_person.union(remark.revisions, () if is_own else hidden, *reworded)
        before, hidden = now, set()
    return [
        remark._replace(revisions=tuple(sorted(written.get(remark, remark.revisions)))) for remark in present
    ]


class RemarkEdits:
    """What the wiki says of the revisions that wrote remarks. It is asked once for each."""

    def __init__(self, wiki: Wiki, settled_before: int) -> None:
        self._wiki, self._settled_before = wiki, settled_before
        self._known: dict[int, Revision | None] = {}

    def _revisions(self, revision_ids: Collection[int]) -> list[Revision]:
        new = set(revision_ids) - self._known.keys()
        self._known |= dict.fromkeys(new) | {found.id: found for found in revisions.by_id(self._wiki, new)}
        return [found for id_ in revision_ids if (found := self._known[id_])]

    def hidden(self, revision_ids: Collection[int]) -> set[int]:
        """Those whose text is hidden. Deleting an unused page does not hide the remarks that left it."""
        return {revision.id for revision in self._revisions(revision_ids) if revision.hidden}

    def has_settled(self, remark: Remark) -> bool:
        """Whether patrollers have had time to revert it."""
        return all(edit.timestamp <= self._settled_before for edit in self._revisions(remark.revisions))
