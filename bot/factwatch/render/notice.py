"""A notice on an article's talk page. Its comments tell what it is, so that the page alone is a record."""

import re
from collections.abc import Mapping, Sequence

from factwatch_models.findings.quoting import local_sources
from factwatch_models.records import Finding

from . import evidence, ignore, markup
from .wording import MAX_WHY, Wording

MAX_FINDINGS = 5
_OPEN, _VERDICT_END = "<!-- factwatch:notice -->", "<!-- factwatch:verdict-end -->"
# The first release's verdicts have no name, and end with their line.
_VERDICT = re.compile(rf"<!-- factwatch:closed(?: (\w+))? -->(?:.*?{_VERDICT_END}|.*)\n?")
_QUOTES = re.compile(r"<!-- factwatch:quotes ([\d ]*)-->|\[\[Special:Diff/(\d+)\|")
_AFTER_LINKS = re.compile(r".*%28fw[^\]]*\]\)?(?:<!-- factwatch:quotes [\d ]*-->)?")


def item(finding: Finding, ignore_page: str, say: Wording) -> str:
    """A finding's bullet point, which ends with a comment that lists the revisions that it quotes."""
    links = [*evidence.wikitext_links(finding, say), *evidence.action_links(finding, ignore_page, say)]
    words = say(
        "notice_item",
        field=markup.text(say.field(finding)),
        value=markup.text(finding.quote.text),
        why=markup.text(f"{say.why(finding)} {evidence.proposal(finding, say)}", MAX_WHY),
        links=" · ".join(links),
    )
    quoted = sorted({source.revision for source in local_sources(finding)} - {0})
    return f"* {words}<!-- factwatch:quotes {' '.join(map(str, quoted))} -->"


def section(findings: Sequence[Finding], list_page: str, ignore_page: str, say: Wording) -> str:
    """The whole notice, signed and with its heading."""
    lines = [
        f"== {say('notice_heading')} ==",
        _OPEN,
        f'<div class="plainlinks">{say("notice_intro")}',
        *(item(finding, ignore_page, say) for finding in findings),
        "</div>",
        f"{say('notice_outro', list_page=markup.link(list_page))} ~~~~",
    ]
    return "\n".join(lines)


def is_on(talk: str) -> bool:
    """Whether the talk page has a notice, open or closed."""
    return _OPEN in talk or bool(_VERDICT.search(talk))


def verdict_on(talk: str) -> str | None:
    """None if the notice is open. Else the name of its verdict, or "" if that has none."""
    return found[1] or "" if (found := _VERDICT.search(talk)) else None


def reopened(talk: str) -> str:
    """The talk page without the notice's verdict."""
    return _VERDICT.sub(lambda verdict: _OPEN, talk, count=1)


def closed(talk: str, verdict: str, say: Wording) -> str:
    """The talk page with a signed verdict, "resolved" or "withdrawn", atop the notice. Replies stay."""
    line = f"<!-- factwatch:closed {verdict} -->{say(f'notice_{verdict}')} ~~~~{_VERDICT_END}\n"
    return reopened(talk).replace(_OPEN, line, 1)


def _is_item(line: str) -> bool:
    return line.startswith("*") and bool(ignore.code_in(line))


def codes(talk: str) -> list[str]:
    """The codes of the notice's findings, in order."""
    return [ignore.code_in(line) for line in talk.split("\n") if _is_item(line)]


def revisions(talk: str) -> set[int]:
    """The ids of the revisions that the notice quotes or links."""
    found = (match for line in talk.split("\n") if _is_item(line) for match in _QUOTES.findall(line))
    return {int(id_) for listed, linked in found for id_ in (listed or linked).split()}


def with_items(talk: str, items: Mapping[str, str], say: Wording) -> str:
    """With each item replaced by that of its code, or else taken down. What people added after one stays."""

    def replaced(line: str) -> str:
        new = items.get(ignore.code_in(line), f"* {say('notice_taken_down')}")
        return _AFTER_LINKS.sub(lambda old: new, line, count=1)

    return "\n".join(replaced(line) if _is_item(line) else line for line in talk.split("\n"))
