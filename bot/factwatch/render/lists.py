"""The maintenance list, as wikitext. It is given findings that are public and in order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from factwatch_models.records import YEAR, Finding, PlaceKind, Reason, Tier, day
from factwatch_models.wikitext.values import ValueReader

from ..faults import isolated
from . import evidence, marks, markup, row_links
from .blocks import NEWS
from .wording import MAX_WHY, Wording

# MediaWiki refuses 2 MiB, before or after expansion; browsers and diffs suffer long before that.
PAGE_BYTES = 400_000
_NAMED_FIXES = 10
_GRADES = ("low", "mid", "high", "top")
_PLAIN_NAME = re.compile(r"(?!.*__)[\w -]+")
_TABLE = '{| class="wikitable sortable plainlinks" style="display:table;width:100%;overflow-wrap:anywhere"'
_WIDE = 'style="grid-column:1/-1"'


class ListPage(NamedTuple):
    """The bot's block on one page of a list, and the findings in it."""

    title: str  # as configured, even if the page has moved since
    block: str
    findings: Sequence[Finding]


class Status(NamedTuple):
    """What the list's first page says of the whole."""

    checked_at: int
    judged: int  # fields
    unread: int
    fixed: int = 0
    fixed_titles: Sequence[str] = ()
    left_out: int = 0  # for want of room


def subpage(title: str, number: int) -> str:
    """The title of a list's page, counted from 1."""
    return title if number == 1 else f"{title}/{number}"


def _row_start(*, graded: bool) -> str:
    """Wikitext has no media queries. In a grid, short cells wrap on a phone and the reason gets a line."""
    columns = f"repeat(auto-fit,minmax(max(8em,{19 if graded else 24}%),1fr))"
    return f'|- style="display:grid;grid-template-columns:{columns};border-top:2px solid gray"'


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Renders one list's pages."""

    title: str
    ignore_page: str
    say: Wording
    reader: ValueReader
    links_page: str = ""  # that has `row_links.template`
    importance: Mapping[int, str] = field(default_factory=dict)
    rows_per_page: int = 250
    offers_fixes: bool = False  # through the user script
    moved: Mapping[str, str] = field(default_factory=dict)  # the present titles of its pages

    def _link(self, title: str, label: str = "") -> str:
        return markup.link(self.moved.get(title, title), label)

    def _field(self, finding: Finding) -> str:
        """The label, with the name to look for in the wikitext as its tooltip."""
        label = self.say.field(finding)
        if not finding.field:
            return f"''{row_links.to_sentence(finding, label)}''"
        named = label != finding.field and _PLAIN_NAME.fullmatch(finding.field)
        return (f'title="{finding.field}" | ' if named else "") + markup.text(label)

    def _to_copy(self, reason: Reason, finding: Finding) -> str:
        """The proposed value, in the page's own style if a patch has it so."""
        patched = self.reader.read(reason.patch.get(finding.field, ""))
        return patched.text if patched.text and not patched.items else reason.expected

    def _value(self, finding: Finding) -> str:
        """Figures and dates sort on one scale, in thousandths, since the decimal mark varies by language."""
        is_prose = finding.place.kind is PlaceKind.SENTENCE
        value = self.reader.read("" if is_prose else finding.value or finding.quote.text)
        date = None if value.quantity else value.date or (value.span and value.span.start)
        size = 1970 + date.start / (1.0007 * YEAR) if date else value.quantity and value.quantity.amount
        key = round(size * 1000) if size is not None and abs(size) < 1e18 else "-"
        reason = finding.proposing
        proposal = f" → '''{markup.text(self._to_copy(reason, finding))}'''" if reason else ""
        return f'data-sort-value="{key}" | {markup.text(finding.quote.text)}{proposal}'

    def _importance(self, finding: Finding) -> str:
        grade = self.importance.get(finding.page_id, "").lower()
        if grade not in _GRADES:  # a banner can say anything
            return 'data-sort-value="0" | –'
        return f'data-sort-value="{_GRADES.index(grade) + 1}" | {self.say(f"importance_{grade}")}'

    def _why(self, finding: Finding) -> str:
        say = self.say
        words = markup.text(f"{say.why(finding)} {evidence.advice(finding, say)}", MAX_WHY)
        if links := evidence.wikitext_links(finding, say):
            words += f" <small>{say('evidence')}: {'; '.join(links)}</small>"
        if self.offers_fixes and (button := marks.fix_button(finding, say)):
            words += f" {button}"
        return f"{_WIDE} | {words} ({row_links.for_row(finding, self.links_page, self.ignore_page, say)})"

    def _row(self, finding: Finding, *, graded: bool) -> str:
        """One line, so that a diff of the list reads row by row."""
        link, since = markup.link(finding.page), day(finding.best.since)
        grade = [self._importance(finding)] if graded else []
        cells = link, self._field(finding), self._value(finding), since, *grade, self._why(finding)
        return "| " + " || ".join(cells)

    def _section(self, tier: Tier, findings: Sequence[Finding], *, graded: bool) -> Iterator[str]:
        say = self.say
        heads = [say("article"), say("field"), f'data-sort-type="number" | {say("value")}', say("since")]
        if graded:
            heads.append(say("importance"))
        heads.append(f'class="unsortable" {_WIDE} | {say("why_due" if tier is Tier.DUE else "why")}')
        yield from ("", f"== {say(f'list_{tier}')} ==")
        if tier is Tier.DUE:
            yield say("list_due_intro")
        yield from (_TABLE, _row_start(graded=graded), "! " + " !! ".join(heads))
        for finding in findings:
            yield from (_row_start(graded=graded), self._row(finding, graded=graded))
        yield "|}"

    def _status(self, shown: int, status: Status) -> list[str]:
        say, titles = self.say, sorted(set(status.fixed_titles))
        named = [*map(markup.link, titles[:_NAMED_FIXES]), *["…"][: len(titles) > _NAMED_FIXES or not titles]]
        fixed = say("list_fixed", count=status.fixed, articles=", ".join(named))
        cut = say("list_cut", count=status.left_out) if status.left_out else ""
        total = say("list_count", count=shown + status.left_out)
        counts = total, cut, fixed if status.fixed else say("list_none_fixed")
        judged, unread = f"{status.judged:,}", f"{status.unread:,}"
        checked = say("list_checked", date=day(status.checked_at), judged=judged, unread=unread)
        return ["", " ".join(filter(None, counts)) + NEWS, "", f"<small>{checked}</small>{NEWS}"]

    def _chunks(self, findings: Sequence[Finding]) -> list[list[Finding]]:
        chunks: list[list[Finding]] = [[]]
        size = 0
        for finding, row in isolated(partial(self._row, graded=True), findings):
            size += (length := len((_row_start(graded=True) + row).encode()))
            if len(chunks[-1]) >= self.rows_per_page or size > PAGE_BYTES:
                chunks.append([])
                size = length
            chunks[-1].append(finding)
        return chunks

    def pages(self, findings: Sequence[Finding], status: Status) -> list[ListPage]:
        """The first page and the subpages, with a section for each tier. A failing article gets no row."""
        say, chunks = self.say, self._chunks(findings)
        titles = [subpage(self.title, number) for number in range(1, len(chunks) + 1)]
        parts = " · ".join(self._link(title, str(number)) for number, title in enumerate(titles, 1))
        advice = say("list_help", ignore_page=markup.link(self.ignore_page, say("list_ignore_page")))
        shown = list(chain(*chunks))
        graded = {row.tier for row in shown if self.importance.get(row.page_id, "").lower() in _GRADES}
        pages = []
        for title, chunk in zip(titles, chunks, strict=True):
            lines = [say("list_intro"), advice] if chunk else [say("list_empty")]
            if title == self.title:
                lines += self._status(len(shown), status)
            if len(titles) > 1:
                lines += ["", say("list_parts", links=parts)]
            for tier, own in groupby(chunk, key=lambda finding: finding.tier):
                lines += self._section(tier, list(own), graded=tier in graded)
            pages.append(ListPage(title=title, block="\n".join(lines), findings=chunk))
        return pages

    def unused(self, number: int) -> ListPage:
        """A subpage that the list has shrunk away from."""
        block = self.say("list_unused", list_page=self._link(self.title))
        return ListPage(title=subpage(self.title, number), block=block, findings=[])
