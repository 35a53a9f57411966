"""Which edits wrote the remarks on a page of the bot's, and whether those are settled and visible."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from itertools import islice
from math import inf
from typing import NamedTuple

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
    for revision, parent, size in islice(revisions.walk(wiki, page.id, page.revision, "older"), _MAX_EDITS):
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


class _Cleanup(NamedTuple):
    """The edit by which a person took out what some hidden revisions were hidden for."""

    text: str  # of the page afterwards
    room: float  # the bytes that are left of what the hidden revisions added

    def left(self, remark: Remark) -> bool:
        """Whether it left the remark on the page."""
        words = remark.text.strip()
        return bool(words) and words in self.text and len(words.encode()) <= self.room


def _through_hidden(walked: Iterable[tuple[Revision, int, int]]) -> list[tuple[Revision, int]]:
    """The revisions up to the first visible one, with their sizes; none if there is no such."""
    found = []
    for revision, _, size in islice(walked, _MAX_EDITS):
        found.append((revision, size))
        if not revision.hidden:
            return found
    return []


def _cleanup(wiki: Wiki, hidden_id: int) -> _Cleanup | None:
    """Admins hide every revision that holds an offence, up to the edit that removed it.

    So the first visible one is that edit, if a person made it, and it shrank the page or reverted.
    """
    if not (page_id := revisions.visibility(wiki, [hidden_id])[hidden_id].page_id):
        return None
    earlier = _through_hidden(revisions.walk(wiki, page_id, hidden_id, "older"))
    later = _through_hidden(revisions.walk(wiki, page_id, hidden_id, "newer"))
    if not earlier[1:] or not later[1:]:
        return None
    (_, size_before), *run, (edit, size) = *earlier[:0:-1], *later
    *sizes, last_size = (hidden_size for _, hidden_size in run)
    if edit.user in ("", wiki.bot) or not (size < last_size or (size != last_size and size in sizes)):
        return None
    # An edit that only deleted older text, such as a row, shows nothing. The bot's saves blur the count.
    has_save = any(revision.user == wiki.bot for revision, _ in run)
    return _Cleanup(edit.text, room=inf if has_save else size - size_before)


class RemarkEdits:
    """What the wiki says of the revisions that wrote remarks. It is asked once for each."""

    def __init__(self, wiki: Wiki, settled_before: int) -> None:
        self._wiki, self._settled_before = wiki, settled_before
        self._known: dict[int, Revision | None] = {}
        self._cleanup = cache(partial(_cleanup, wiki))

    def _revisions(self, revision_ids: Collection[int]) -> list[Revision]:
        new = set(revision_ids) - self._known.keys()
        self._known |= dict.fromkeys(new) | {found.id: found for found in revisions.by_id(self._wiki, new)}
        return [found for id_ in revision_ids if (found := self._known[id_])]

    def hidden(self, found: Collection[Remark]) -> set[Remark]:
        """Those that a hidden revision wrote, unless whoever cleaned up the page left them on it.

        Deleting an unused page does not hide the remarks that left it.
        """
        self._revisions({id_ for remark in found for id_ in remark.revisions})  # in one request
        return {remark for remark in found if self._is_hidden(remark)}

    def _is_hidden(self, remark: Remark) -> bool:
        cleanups = (self._cleanup(edit.id) for edit in self._revisions(remark.revisions) if edit.hidden)
        return not all(cleanup and cleanup.left(remark) for cleanup in cleanups)

    def has_settled(self, remark: Remark) -> bool:
        """Whether patrollers have had time to revert it."""
        return all(edit.timestamp <= self._settled_before for edit in self._revisions(remark.revisions))
