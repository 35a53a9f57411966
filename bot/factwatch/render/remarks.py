"""What people write between the bot's markers. Their words are kept, and the bot's old words never are.

A quote that left the markers along with a remark would be out of reach when the wiki hides it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from . import entry_rows, insertions
from .blocks import Parts
from .insertions import Change
from .loose_markup import contained, is_closed, only_cell
from .own_text import OwnText, RowName, Saved, fingerprint, is_rule

_CLOSE = "<!--/remark-->"
_REVISIONS = r"(?P<revisions>(?: \d{1,12})*)-->"
_TEXT = rf"(?P<text>(?:(?!<!--remark).)*?){_CLOSE}"
# Up to 0.2.0 a remark had no closing comment, and ended with its line.
_IN_ROW = re.compile(rf"<!--remark{_REVISIONS}<br>{_TEXT}|<!-- factwatch:remark --><br>(?P<old>[^\n]*)", re.S)
_WAITING = re.compile(
    rf"\n\* (?P<article>\[\[:[^\[\]|]+\]\]|): <!--remark (?P<row>[\w-]+){_REVISIONS}{_TEXT}", re.S
)
_BELOW = re.compile(rf"<!--remark{_REVISIONS}{_TEXT}", re.S)
_ANYWHERE = re.compile(rf"<!--remark(?: fw\S+)?{_REVISIONS}(?:{_TEXT})?", re.S)
_OWN_START = re.compile(r"\A(?:<br>|\n\* \[\[:[^\[\]|]+\]\]: )")  # what `write` puts before the words
_STRAY = re.compile(r"<!--/?remark[^<>]{0,400}-->(?:<br>)?|<!-- factwatch:remark --><br>")
_ARTICLE = re.compile(r"\[\[:[^\[\]|]+\]\]")
_LINE_MARKUP = re.compile(r"[*#:;=|!]|\{\||----")
_LEFT_OUT = "[…]"  # for words of the bot's that people put tags around


class Remark(NamedTuple):
    """Something that people added, and the row that they added it to, if any."""

    text: str
    row: str = ""  # its name
    article: str = ""  # a wikilink
    revisions: tuple[int, ...] = ()  # that wrote it, in order


class Reading(NamedTuple):
    """A block, taken apart by who wrote what."""

    own: str
    remarks: list[Remark]


def without_remarks(block: str) -> str:
    """The block without the remarks that `write` put at the ends of rows."""
    return _IN_ROW.sub("", block)


def without_comments(wikitext: str) -> str:
    """The text without the comments that `write` puts around remarks."""
    return _STRAY.sub("", wikitext)


def _revisions(found: re.Match[str]) -> tuple[int, ...]:
    return tuple(map(int, (found["revisions"] or "").split()))


def _saved(found: re.Match[str]) -> Remark:
    return Remark(_OWN_START.sub("", found["text"] or ""), revisions=_revisions(found))


def saved_in(wikitext: str) -> set[Remark]:
    """The words and revisions of the remarks which `write` put anywhere in the text."""
    return set(map(_saved, _ANYWHERE.finditer(wikitext)))


def without_hidden(below: str, hidden: Container[Remark]) -> str:
    """The text outside the block, less those of the remarks `saved_in` it that are `hidden`."""
    return _BELOW.sub(lambda found: "" if _saved(found) in hidden else found[0], below)


def fingerprints(block: str) -> set[str]:
    """What the ledger keeps of the bot's lines."""
    return {fingerprint(line) for line in block.split("\n") if line.strip()}


def known_lines(block: str, known: Container[str]) -> str:
    """The block without remarks, and without the lines whose fingerprints are not `known`."""
    lines = without_remarks(block).split("\n")
    return "\n".join(line for line in lines if not line or fingerprint(line) in known)


def _starts(lines: Iterable[str]) -> list[int]:
    return list(accumulate((len(line) + 1 for line in lines), initial=0))


def _places(own: str, row_name: RowName) -> Callable[[int], tuple[str, str]]:
    """Gives the name and the article of the row that a position in the bot's text belongs to."""
    lines = [*own.split("\n"), ""]
    starts, rows = _starts(lines), ((row_name(line), _ARTICLE.search(line)) for line in lines)
    places = [(name, article[0] if name and article else "") for name, article in rows]

    def place(position: int) -> tuple[str, str]:
        index = bisect_right(starts, position) - 1
        if is_rule(lines[index]):  # what comes before a rule is still in the row above
            index += -1 if position == starts[index] else 1
        return places[index]

    return place


def _movable(words: str, *, starts_line: bool) -> str:
    """The words without the space around them, made to mean the same in another place."""
    text = _STRAY.sub("", words).strip(" \t\n")
    starts_line = starts_line or words.lstrip(" \t").startswith("\n")
    return f"\n{text}" if starts_line and _LINE_MARKUP.match(text) else text


def _with_tags_joined(added: Iterable[tuple[int, Remark]]) -> list[tuple[int, Remark]]:
    """What opens before words of the bot's and closes after them, as a strike does, is one remark."""
    joined: list[tuple[int, Remark]] = []
    for at, remark in added:
        last = joined[-1][1] if joined else Remark("")
        text = last.text + _LEFT_OUT + remark.text
        if last.row == remark.row and not is_closed(last.text) and is_closed(text):
            joined[-1] = joined[-1][0], last._replace(text=text)
        else:
            joined.append((at, remark))
    return joined


def _lifted(block: str, row_name: RowName) -> tuple[str, list[tuple[int, Remark]], list[Remark]]:
    """The block without the remarks that `write` put there; those of rows, by position; and those waiting."""
    placed, waiting, lifted = [], [], 0

    def lift(found: re.Match[str]) -> str:
        nonlocal lifted
        if any(map(row_name, found[0].split("\n"))):  # a comment was deleted, or a row was pasted here
            return found[0]
        if found.re is _WAITING:
            waiting.append(Remark(found["text"], found["row"], found["article"], _revisions(found)))
        else:
            remark = Remark(found["text"] or found["old"] or "", revisions=_revisions(found))
            placed.append((found.start() - lifted, remark))
            lifted += len(found[0])
        return ""

    return _IN_ROW.sub(lift, _WAITING.sub(lift, block)), placed, waiting


def _additions(live: str, changes: Sequence[Change], is_own: Callable[[str], bool]) -> Iterator[Change]:
    """Not those within lines of the bot's, such as the rule of a row that was moved."""
    lines = live.split("\n")
    starts, own = _starts(lines), list(map(is_own, lines))
    for change in changes:
        words = live[change.start : change.end]
        edges = change.end - len(words.lstrip("\n")), change.start + len(words.rstrip("\n")) - 1
        first, last = (bisect_right(starts, edge) - 1 for edge in edges)
        if words and not all(own[first : last + 1]):
            yield change


def read(block: str, known: Container[str], history: Callable[[], Saved], row_name: RowName) -> Reading:
    """Tell people's words from the bot's. `history` is called only if a line's fingerprint is not `known`."""
    live, placed, waiting = _lifted(block, row_name)
    original, changes, added = live, [], []
    if not all(line in known for line in fingerprints(live)):
        saved = history()
        blocks = [_lifted(block, row_name)[0] for block in saved.blocks]
        own_text = OwnText(live, saved._replace(blocks=blocks), known, row_name)
        changes = insertions.changes(original := own_text.text(), live)
        added = list(_additions(live, changes, own_text.has))
    place, cuts = _places(original, row_name), [at for at, _ in placed]
    found = []
    for old_start, _, start, end in added:
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        for at, stop in pairwise([start, *inner, end]):
            text = only_cell(_movable(live[at:stop], starts_line=live[at - 1 : at] in "\n"))
            # A row of several cells that people added is about no row of the bot's.
            found.append((at, Remark(text) if text.startswith("\n|-") else Remark(text, *place(old_start))))
    found = [
        *(
            (at, Remark(text, *place(insertions.old_position(changes, at)), ids))
            for at, (text, _, _, ids) in placed
        ),
        *_with_tags_joined(found),
    ]
    found.sort(key=lambda entry: entry[0])
    edges = [0, *(edge for change in added for edge in (change.start, change.end)), len(live)]
    own = "".join(live[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    kept = [remark for _, remark in found if remark.text.strip(" \t\n")] + waiting
    return Reading(own, [remark._replace(text=contained(remark.text)) for remark in kept])


def write(
    live: Parts, block: str, remarks: Iterable[Remark], row_name: RowName, elsewhere: Container[str] = ()
) -> Parts:
    """Put `block` on the page. A remark goes to the end of its row, or below the block if that has gone.

    If its row is one of those `elsewhere`, it waits at the block's end, where `read` finds it again.
    """
    lines = [[line] for line in block.split("\n")]
    rows = {name: line for line in lines if (name := row_name(line[0]))}
    below = []
    for text, row, article, revisions in remarks:
        ids = "".join(f" {id_}" for id_ in revisions)
        if row in rows:
            rows[row].append(f"<!--remark{ids}--><br>{text}{_CLOSE}")
        elif row and row in elsewhere:
            lines.append([f"* {article}: <!--remark {row}{ids}-->{text}{_CLOSE}"])
        else:
            line = f"\n* {article}: {text}" if article else "\n" + text.removeprefix("\n")
            below.append(f"<!--remark{ids}-->{line}{_CLOSE}" if ids else line)
    # What followed the marker on its line must not join the last remark.
    gap = "\n" if below and live.after[:1] not in "\n" else ""
    return Parts(live.before, "\n".join(map("".join, lines)), "".join(below) + gap + live.after)


def without_rows(block: str, names: Container[str], row_name: RowName) -> str:
    """The bot's text without these rows. If one named its article, the next of that article does."""
    lines: list[str] = []
    is_headless = False
    for line in block.split("\n"):
        if not (name := row_name(line)):
            lines.append(line)
        elif name not in names:
            lines.append(line)
            if is_headless:
                lines[-2:], is_headless = map(entry_rows.as_head, lines[-2:]), False
        elif lines and lines[-1].startswith("|-"):
            is_headless |= entry_rows.is_head(lines.pop())
    return "\n".join(lines)
