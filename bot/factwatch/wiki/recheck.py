"""Whether findings still hold on the live wiki, and whether the revisions behind them are visible."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from factwatch_models.akb.articles import prose
from factwatch_models.records import Finding
from factwatch_models.wikitext.infoboxes import InfoboxReader, ParsedText

from . import pages
from .client import Wiki
from .pages import Page
from .revisions import Concealed, concealed


def holds(finding: Finding, page: ParsedText) -> bool:
    if not finding.field:
        return any(sentence == finding.value for sentence, _ in prose(page.body))
    needed = [(finding.field, finding.value), *(one for why in finding.shown for one in why.premises.items())]
    return any(all(box.fields.get(name, "") == value for name, value in needed) for box in page.boxes)


@dataclass
class Recheck:
    wiki: Wiki
    sources: Callable[[Finding], Collection[int]]  # the revisions that a finding may quote
    forget: Callable[[Mapping[int, Concealed]], None]  # told of what is found hidden

    def hidden(self, revision_ids: Iterable[int]) -> set[int]:
        found = concealed(self.wiki, revision_ids)
        self.forget(found)
        return {id_ for id_, one in found.items() if one.text}

    def confirmed(
        self, findings: Sequence[Finding], note: Callable[[Page, ParsedText], None] | None = None
    ) -> list[Finding]:
        """Those that hold, in their order and under their articles' present titles."""
        by_page = defaultdict(list)
        for index, finding in enumerate(findings):
            by_page[finding.page_id].append(index)
        standing = {}
        for page in pages.with_text(self.wiki, "pageids", by_page):
            if page.is_article:
                parsed = InfoboxReader().read(page.text)
                for index in by_page[page.id]:
                    if holds(findings[index], parsed):
                        standing[index] = replace(findings[index], page=page.title)
                if note:
                    note(page, parsed)
        sources = {index: set(self.sources(finding)) for index, finding in standing.items()}
        hidden = self.hidden(set().union(*sources.values()))
        return [standing[index] for index in sorted(standing) if not sources[index] & hidden]
