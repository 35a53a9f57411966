"""The maintenance list, as wikitext. It is given findings that are public and in order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple

from factwatch_models.findings.entries import Section, entries, section
from factwatch_models.records import YEAR, Finding, PlaceKind, Reason, day
from factwatch_models.wikitext.values import ValueReader

from ..batching import batches
from ..faults import isolated
from . import entry_rows, evidence, fix, marks, markup, row_links, urls
from .blocks import NEWS
from .wording import MAX_WHY, Wording

# MediaWiki refuses 2 MiB, before or after expansion; browsers and diffs suffer long before that.
PAGE_BYTES = 400_000
_NAMED_FIXES = 10
_LONGEST_ENTRY = 100  # rows, which fit on a page however long they are
_CELL_SENTENCE, _CELL_VALUE = 25, 50  # the most characters that a narrow cell takes
_GRADES = ("low", "mid", "high", "top")
_PLAIN_NAME = re.compile(r"(?!.*__)[\w -]+")
_TABLE = '{| class="wikitable sortable plainlinks" style="display:table;width:100%;overflow-wrap:anywhere"'
_WIDE = 'style="grid-column:1/-1"'

Entry = Sequence[Finding]  # of one article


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
    waiting: int = 0  # rows that are off the list until an edit has settled
    left_out: int = 0  # for want of room


def subpage(title: str, number: int) -> str:
    """The title of a list's page, counted from 1."""
    return title if number == 1 else f"{title}/{number}"


def _is_long(finding: Finding) -> bool:
    is_prose = finding.place.kind is PlaceKind.SENTENCE
    return len(finding.quote.text) > (_CELL_SENTENCE if is_prose else _CELL_VALUE)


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
    script_page: str = ""  # of the user script, if that offers fixes
    section_numbers: Mapping[str, str] = field(
        default_factory=dict
    )  # where each row is to be edited, by code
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

    def _change(self, finding: Finding) -> str:
        """The value, and any that is proposed."""
        reason = finding.proposing if finding.proposed else None
        proposal = f" → '''{markup.text(self._to_copy(reason, finding))}'''" if reason else ""
        return markup.text(finding.quote.text) + proposal

    def _value(self, finding: Finding) -> str:
        """Figures and dates sort on one scale, in thousandths, since the decimal mark varies by language."""
        is_prose = finding.place.kind is PlaceKind.SENTENCE
        value = self.reader.read("" if is_prose else finding.value or finding.quote.text)
        date = None if value.quantity else value.date or (value.span and value.span.start)
        size = 1970 + date.start / (1.0007 * YEAR) if date else value.quantity and value.quantity.amount
        key = round(size * 1000) if size is not None and abs(size) < 1e18 else "-"
        return f'data-sort-value="{key}" | {"" if _is_long(finding) else self._change(finding)}'

    def _importance(self, finding: Finding) -> str:
        grade = self.importance.get(finding.page_id, "").lower()
        if grade not in _GRADES:  # a banner can say anything
            return 'data-sort-value="0" | –'
        return f'data-sort-value="{_GRADES.index(grade) + 1}" | {self.say(f"importance_{grade}")}'

    def _fix_button(self, finding: Finding, entry: Entry) -> str:
        """One edit makes all of an article's fixes, so only the first row that has one gets the button."""
        fixable = [row for row in entry if fix.of(row)] if self.script_page else []
        return marks.fix_button(finding, self.say, fixable[1:]) if fixable and fixable[0] is finding else ""

    def _why(self, finding: Finding, entry: Entry) -> str:
        """The row's wide cell. A long value comes first in it."""
        say = self.say
        words = markup.text(f"{say.why(finding)} {evidence.advice(finding, say)}", MAX_WHY)
        if _is_long(finding):
            words = f"<q>{self._change(finding)}</q><br>{words}"
        if links := evidence.wikitext_links(finding, say):
            words += f" <small>{say('evidence')}: {'; '.join(links)}</small>"
        if button := self._fix_button(finding, entry):
            words += f" {button}"
        number = self.section_numbers.get(finding.code) or urls.section_of(finding)
        actions = row_links.for_row(finding, number, self.links_page, self.ignore_page, say)
        return f"{_WIDE} | {words} ({actions})"

    def _cells(self, finding: Finding, entry: Entry, *, graded: bool) -> list[str]:
        """All but the article's."""
        grade = [self._importance(finding)] if graded else []
        return [self._field(finding), self._value(finding), *grade, self._why(finding, entry)]

    def _section(self, part: Section, own: Sequence[Entry], *, graded: bool) -> Iterator[str]:
        say = self.say
        heads = [say("article"), say("field"), f'data-sort-type="number" | {say("value")}']
        if graded:
            heads.append(say("importance"))
        heads.append(f'class="unsortable" {_WIDE} | {say("why_due" if part is Section.DUE else "why")}')
        yield from ("", f"== {say(f'list_{part}')} ==")
        if part is Section.DUE:
            yield say("list_due_intro")
        elif part is Section.FIXABLE and self.script_page:
            code = markup.text(marks.install_line(self.script_page))
            line = f'<code style="display:inline-block">{code}</code>'
            yield say("list_fixable_intro")
            yield say("list_script", script=markup.link(self.script_page), line=line)
        yield from (_TABLE, entry_rows.rule(graded=graded), "! " + " !! ".join(heads))
        for entry in own:
            yield from entry_rows.lines(
                entry[0].page, [self._cells(row, entry, graded=graded) for row in entry], graded
            )
        yield "|}"

    def _status(self, shown: int, status: Status) -> list[str]:
        say, titles = self.say, sorted(set(status.fixed_titles))
        named = [*map(markup.link, titles[:_NAMED_FIXES]), *["…"][: len(titles) > _NAMED_FIXES or not titles]]
        fixed = say("list_fixed", count=status.fixed, articles=", ".join(named))
        cut = say("list_cut", count=status.left_out) if status.left_out else ""
        total = say("list_count", count=shown + status.left_out)
        waiting = say("list_waiting", count=status.waiting) if status.waiting else ""
        news = [fixed, waiting] if status.fixed else [waiting or say("list_none_fixed")]
        counts = total, cut, *news
        judged, unread = f"{status.judged:,}", f"{status.unread:,}"
        checked = say("list_checked", date=day(status.checked_at), judged=judged, unread=unread)
        return ["", " ".join(filter(None, counts)) + NEWS, "", f"<small>{checked}</small>{NEWS}"]

    def _chunks(self, findings: Sequence[Finding]) -> list[list[Entry]]:
        """An entry is split only if it is longer than a page."""
        sizes = {
            finding.code: len("".join(entry_rows.lines(finding.page, [cells], graded=True)).encode())
            for finding, cells in isolated(lambda row: self._cells(row, [row], graded=True), findings)
        }
        chunks: list[list[Entry]] = [[]]
        rows = size = 0
        for whole in entries(finding for finding in findings if finding.code in sizes):
            for entry in batches(whole, min(self.rows_per_page, _LONGEST_ENTRY)):
                length = sum(sizes[finding.code] for finding in entry)
                rows, size = rows + len(entry), size + length
                if chunks[-1] and (rows > self.rows_per_page or size > PAGE_BYTES):
                    chunks.append([])
                    rows, size = len(entry), length
                chunks[-1].append(entry)
        return chunks

    def pages(self, findings: Sequence[Finding], status: Status) -> list[ListPage]:
        """The first page and the subpages, with an entry for each article. A failing article gets none."""
        say, chunks = self.say, self._chunks(findings)
        titles = [subpage(self.title, number) for number in range(1, len(chunks) + 1)]
        parts = " · ".join(self._link(title, str(number)) for number, title in enumerate(titles, 1))
        advice = say("list_help", ignore_page=markup.link(self.ignore_page, say("list_ignore_page")))
        shown, sections = list(chain(*chunks)), dict[int, Section]()
        for first, *_ in shown:
            sections.setdefault(first.page_id, section(first))
        graded = {part for id_, part in sections.items() if self.importance.get(id_, "").lower() in _GRADES}
        pages = []
        for title, chunk in zip(titles, chunks, strict=True):
            lines = [say("list_intro"), advice] if chunk else [say("list_empty")]
            if title == self.title:
                lines += self._status(sum(map(len, shown)), status)
            if len(titles) > 1:
                lines += ["", say("list_parts", links=parts)]
            for part, own in groupby(chunk, key=lambda entry: sections[entry[0].page_id]):
                lines += self._section(part, list(own), graded=part in graded)
            pages.append(ListPage(title=title, block="\n".join(lines), findings=list(chain(*chunk))))
        return pages

    def unused(self, number: int) -> ListPage:
        """A subpage that the list has shrunk away from."""
        block = self.say("list_unused", list_page=self._link(self.title))
        return ListPage(title=subpage(self.title, number), block=block, findings=[])
