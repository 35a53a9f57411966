"""The maintenance list, as wikitext."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from factwatch_models.records import Finding
from factwatch_models.wikitext.plain import plain

from . import ignore, markup
from .blocks import NEWS
from .cells import iso
from .wording import Wording

# MediaWiki refuses 2 MiB, before or after expansion; browsers and diffs suffer long before that.
PAGE_BYTES = 400_000
MAX_DIFFS = 4
_NAMED_FIXES = 10
MAX_WHY = 1000  # characters
_WEIGHTS = {"top": 1.6, "high": 1.3, "mid": 1.1, "low": 0.9}
_COLUMNS = ("article", "field", "value", "why", "since", "evidence", "importance", "actions")
_UNSORTABLE = ("evidence", "actions")


class ListPage(NamedTuple):
    title: str  # as configured, even if the page has moved since
    block: str
    findings: Sequence[Finding]


def most_useful(findings: Iterable[Finding], importance: Mapping[int, str]) -> list[Finding]:
    def key(finding: Finding) -> tuple[float, int, str, str]:
        weight = _WEIGHTS.get(importance.get(finding.page_id, "").lower(), 1)
        return -round(finding.best.confidence * weight, 2), finding.best.since, finding.page, finding.field

    return sorted({ignore.code(one): one for one in findings}.values(), key=key)


def diffs(finding: Finding) -> tuple[int, ...]:
    return finding.revisions[-MAX_DIFFS:]


def diff_links(finding: Finding, say: Wording) -> list[str]:
    return [
        f"[[Special:Diff/{revision}|{say('diff', number=number).replace(' ', '&nbsp;')}]]"
        for number, revision in enumerate(diffs(finding), 1)
    ]


def action_links(finding: Finding, ignore_page: str, say: Wording) -> list[str]:
    edit = markup.link(f"Special:EditPage/{finding.page}", say("edit"))
    return [edit, *ignore.dismiss_links(finding, ignore_page, say)]


def expected(finding: Finding) -> str:
    return next((reason.expected for reason in finding.shown if reason.expected), "")


def why(finding: Finding, say: Wording) -> str:
    sentences, value = say.why(finding), markup.one_line(expected(finding))
    if value not in sentences:
        sentences += " " + say("expected", value=value)
    return markup.text(sentences, MAX_WHY)


def value(finding: Finding) -> str:
    return plain(finding.value) if finding.field else finding.value


def subpage(title: str, number: int) -> str:
    return title if number == 1 else f"{title}/{number}"


@dataclass(frozen=True)
class Layout:
    title: str
    ignore_page: str
    say: Wording
    importance: Mapping[int, str]
    rows_per_page: int = 250
    moved: Mapping[str, str] = field(default_factory=dict)  # the present titles of its pages

    def link(self, title: str, label: str = "") -> str:
        return markup.link(self.moved.get(title, title), label)

    def _row(self, finding: Finding) -> str:
        """One line, so that a diff of the list reads row by row."""
        grade = self.importance.get(finding.page_id, "")
        weight = _WEIGHTS.get(grade.lower(), 0)
        label = self.say(f"importance_{grade.lower()}") if weight else markup.text(grade) or "–"
        cells = (
            markup.link(finding.page),
            markup.text(finding.field) or f"''{self.say('prose')}''",
            markup.text(value(finding)),
            why(finding, self.say),
            f'style="white-space:nowrap" | {iso(finding.best.since)[:10]}',
            ", ".join(diff_links(finding, self.say)),
            f'data-sort-value="{round(weight * 10)}" | {label}',
            'style="white-space:nowrap" | ' + " · ".join(action_links(finding, self.ignore_page, self.say)),
        )
        return "| " + " || ".join(cells)

    def _table(self, rows: Sequence[str]) -> list[str]:
        heads = (
            ('class="unsortable" | ' if name in _UNSORTABLE else "") + self.say(name) for name in _COLUMNS
        )
        top = ['{| class="wikitable sortable plainlinks"', "! " + " !! ".join(heads)]
        return [*top, *(f"|-\n{row}" for row in rows), "|}"]

    def _news(self, fixed: Sequence[Finding]) -> str:
        titles = sorted({finding.page for finding in fixed})
        named = ", ".join(map(markup.link, titles[:_NAMED_FIXES])) + (", …" if titles[_NAMED_FIXES:] else "")
        return (
            self.say("list_fixed", count=len(fixed), articles=named) if fixed else self.say("list_none_fixed")
        )

    def _chunks(self, findings: Sequence[Finding]) -> list[list[tuple[Finding, str]]]:
        chunks: list[list[tuple[Finding, str]]] = [[]]
        size = 0
        for finding in findings:
            row = self._row(finding)
            size += (length := len(row.encode()))
            if len(chunks[-1]) >= self.rows_per_page or size > PAGE_BYTES:
                chunks.append([])
                size = length
            chunks[-1].append((finding, row))
        return chunks

    def pages(
        self, findings: Sequence[Finding], fixed: Sequence[Finding] = (), more: int = 0
    ) -> list[ListPage]:
        """The list's first page and its subpages. `more` findings were left out for want of room."""
        say, chunks = self.say, self._chunks(findings)
        titles = [subpage(self.title, number) for number in range(1, len(chunks) + 1)]
        parts = " · ".join(self.link(title, str(number)) for number, title in enumerate(titles, 1))
        pages = []
        for title, chunk in zip(titles, chunks, strict=True):
            ignore_link = markup.link(self.ignore_page, say("list_ignore_page"))
            lines = [say("list_intro"), say("list_help", ignore_page=ignore_link)]
            if not chunk:
                lines = [say("list_empty")]
            if title == self.title:
                cut = f" {say('list_cut', count=more)}" if more else ""
                lines += [
                    "",
                    f"{say('list_count', count=len(findings) + more)}{cut} {self._news(fixed)}{NEWS}",
                ]
            if len(titles) > 1:
                lines += ["", say("list_parts", links=parts)]
            if chunk:
                lines += self._table([row for _, row in chunk])
            pages.append(ListPage(title, "\n".join(lines), [finding for finding, _ in chunk]))
        return pages

    def unused(self, number: int) -> ListPage:
        """A subpage that the list has shrunk away from."""
        block = self.say("list_unused", list_page=self.link(self.title))
        return ListPage(subpage(self.title, number), block, [])
