"""Works out what the bot wrote in a block that people have edited since."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from ..batching import groups

log = logging.getLogger(__name__)

_MAX_TRIES = 5_000_000  # fingerprints to compute for one page, which takes some seconds
_EDGE = re.compile(r"\b|(?=\W)|\Z")
_RUN = 12  # characters, for comparing versions of a row

RowName = Callable[[str], str]  # tells which row a line is, whatever it says; "" for any other line


class Saved(NamedTuple):
    """The bot's blocks in a page's history, newest first."""

    blocks: Sequence[str]
    has_last: bool  # whether its last save is among them, and not hidden or deleted


def fingerprint(line: str) -> str:
    """What the ledger keeps of a line of the bot's, so that it holds no quote."""
    return xxh3_64_hexdigest(line.strip().encode())[:12]


def is_rule(line: str) -> bool:
    """Whether the line starts a table's row, or ends the table."""
    return line.startswith(("|-", "|}"))


def _runs(text: str) -> set[str]:
    return {text[at : at + _RUN] for at in range(len(text))}


class OwnText:
    """The bot's lines: those of its saved blocks, and those whose fingerprints are `known`."""

    def __init__(self, live: str, saved: Saved, known: Container[str], row_name: RowName) -> None:
        self._lines, self._known, self._row_name = live.split("\n"), known, row_name
        self._tries, present = _MAX_TRIES, set(self._lines)
        # People may have gone back to an older revision.
        versions = [block.split("\n") for block in saved.blocks]
        versions.sort(key=lambda lines: len(present.symmetric_difference(lines)))
        self._base = versions[0] if versions else []
        self._saved = dict.fromkeys(line for lines in versions for line in lines)
        unseen = (line.strip() for line in present if not row_name(line) and not is_rule(line))
        # Against any row but the one that was edited, the bot's own quote would look like an addition.
        self._has_base = saved.has_last and not any(
            fingerprint(line) in known and line not in self._saved for line in unseen if len(line) > _RUN
        )
        self._rows = groups(self._saved, row_name) if self._has_base else {}

    def has(self, line: str) -> bool:
        """Whether the bot wrote this whole line."""
        return not line.strip() or line in self._saved or fingerprint(line) in self._known

    def _recovered(self, row: str) -> str:
        """The row less the shortest stretch without which it is known. Failing that, all of it."""
        edges = [edge.start() for edge in _EDGE.finditer(row)]
        for width in range(1, len(edges)):
            self._tries -= (len(edges) - width) * (1 + len(row) // 2000)
            for start, end in zip(edges, edges[width:], strict=False) if self._tries > 0 else ():
                if fingerprint(own := row[:start] + row[end:]) in self._known and self._row_name(own):
                    return own.strip()
        log.warning("A row was edited, and the wiki hides what it was; the edit stays only in the history")
        return row

    def _original(self, row: str, name: str) -> str:
        if name not in self._rows:
            return self._recovered(row)
        runs = _runs(row)
        return max(self._rows[name], key=lambda own: len(runs & _runs(own)) - len(_runs(own) - runs))

    def _landmarks(self) -> Iterator[tuple[str, str]]:
        """Each row, and each other line that is intact and unique, with the rule above it if there is one."""
        counts, rule, last = Counter(self._base), "", ""
        loose: list[str] = []  # a line break may have split a row
        for line in [*self._lines, "|}"]:
            if is_rule(line):
                if not self._has_base:  # a row that has lost its name still has its quotes
                    yield from ((rule, rest) for rest in loose if rest.startswith("| ") and "[[:" in rest)
                rule, loose = line if self.has(line) else "", []
            elif not self.has(line):
                loose.append(line)
                if name := self._row_name(line):
                    row = self._original("\n".join(loose), name)
                    # A row may have its name twice, on either side of the break.
                    if row != last or any(part.startswith(row[:_RUN]) for part in loose):
                        yield rule, row
                    rule, loose, last = "", [], row
            elif counts[line.strip()] < 2 and any(map(str.isalnum, line)):
                yield rule, line.strip()
                rule, loose = "", []

    def text(self) -> str:
        """The block as the bot wrote it, but with its rows where people have moved or copied them."""
        landmarks = list(self._landmarks())
        present = {self._row_name(line) or line for _, line in landmarks}
        above: dict[str, list[str]] = {}
        rest: list[str] = []
        for line in self._base:
            if (key := self._row_name(line) or line) in present:
                above[key], rest = above.get(key, []) + rest, []
            else:
                rest.append(line)
        lines = []
        for rule, line in landmarks:
            lines += [*above.pop(self._row_name(line) or line, [rule] if rule else []), line]
        return "\n".join(lines + rest)
