"""A notice on an article's talk page. Its comments tell what it is, so that the page alone is a record."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence

from factwatch_models.findings.quoting import local_sources
from factwatch_models.records import Finding

from . import evidence, ignore, insertions, markup
from .own_text import fingerprint
from .wording import MAX_WHY, Wording

MAX_FINDINGS = 5
_OPEN, _VERDICT_END = "<!-- factwatch:notice -->", "<!-- factwatch:verdict-end -->"
# The first release's verdicts have no name, and end with their line.
_VERDICT = re.compile(rf"<!-- factwatch:closed(?: (\w+))? -->(?:.*?{_VERDICT_END}|.*)\n?")
_REMOVED = re.compile(r"<!-- factwatch:removed (fw[\w-]+) -->")
_BOTS_PART = re.compile(rf".*{_REMOVED.pattern}|.*%28fw[^\]]*\]\)?(?:<!-- factwatch:quotes [\d ]*-->)?")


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


def removed(code: str, message: str, say: Wording, field: str = "") -> str:
    """The bullet point in place of one that came down. It keeps the code, since the finding may return."""
    name = field and f"'''{markup.text(field)}''': "
    return f"* {name}{say(message)}<!-- factwatch:removed {code} -->"


def _code(line: str) -> str:
    if not line.startswith("*"):
        return ""
    return ignore.code_in(line) or next(iter(_REMOVED.findall(line)), "")


def codes(talk: str) -> list[str]:
    """The codes of the notice's findings, in order, also of those whose points came down."""
    return list(filter(None, map(_code, talk.split("\n"))))


def items(talk: str) -> dict[str, str]:
    """The bullet points that stand, by their codes."""
    return {code: line for line in talk.split("\n") if (code := _code(line)) and not _REMOVED.search(line)}


def _added(part: str, saved: Iterable[str]) -> str:
    """What people wrote into the bot's part of a point. One of its saves may hold their words too."""
    found = [insertions.changes(own, part) for own in saved]
    if only_added := [own for own in found if all(change.old_start == change.old_end for change in own)]:
        found = [max(only_added, key=lambda own: sum(change.end - change.start for change in own))]
    words = (part[change.start : change.end].strip() for own in found[:1] for change in own)
    return "".join(f" {text}" for text in words if text)


def with_items(
    talk: str, new: Mapping[str, str], saves: Sequence[str] = (), known: Container[str] = ()
) -> str:
    """With the bullet points of these codes replaced. What people added to one follows it.

    `saves` are the page's texts as the bot saved them, newest first. `known` are its points' fingerprints.
    """
    saved = [line for text in saves for line in text.split("\n") if _code(line)]

    def replaced(line: str) -> str:
        if (code := _code(line)) not in new or not (part := _BOTS_PART.match(line)):
            return line
        own = [found[0] for old in saved if _code(old) == code and (found := _BOTS_PART.match(old))]
        own = [text for text in own if fingerprint(text) in known][:1] or own
        return new[code] + _added(part[0], own) + line[part.end() :]

    return "\n".join(map(replaced, talk.split("\n")))
