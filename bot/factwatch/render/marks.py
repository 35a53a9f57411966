"""The user script that marks findings in articles, and the JSON pages that it reads.

Operators save the script on the wiki by hand, so an older one may be reading: keys are added, never changed.
"""

import json
import re
from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import category

from factwatch_models.records import Finding, Infobox
from factwatch_models.wikitext.plain import plain

from ..faults import isolated
from . import evidence, fix, ignore, markup
from .wording import MAX_WHY, Wording

PAGE_BYTES = 64_000  # of a JSON page's findings; the least useful are left out
_PARTS = "common.js", "locate.js", "fix.js", "cards.js", "start.js"
_MESSAGES = (
    *("mark_label", "mark_due", "mark_note", "mark_dismiss", "mark_close"),
    *("edit", "wrong", "hide", "fix", "fix_changed", "fix_failed"),
)


class CheckedRevision(NamedTuple):
    """The revision in which an article's findings were confirmed, and its infoboxes."""

    revision: int
    boxes: Sequence[Infobox]


def title(prefix: str, number: int) -> str:
    """The title of the JSON page with this number."""
    return f"{prefix}/{number}.json"


def _messages(say: Wording) -> dict[str, str]:
    return {name: say(name) for name in _MESSAGES}


def script(prefix: str, pages: int) -> str:
    """The JavaScript of the user script. Its English messages serve only where a JSON page has none."""

    def read(name: str) -> str:
        return files(__package__).joinpath("script", name).read_text("utf-8")

    style = read("style.css").splitlines()
    settings = {"prefix": prefix, "pages": pages, "messages": _messages(Wording()), "style": style}
    source = read("frame.js").replace("/* parts */", "\n".join(map(read, _PARTS)))
    return source.replace("/* settings */ {}", dumps(settings))


def _patch(finding: Finding) -> Mapping[str, str]:
    """The script edits only fields, and half a fix is none."""
    reason = finding.proposing
    return reason.patch if reason and len(reason.patch) == len(reason.fix) else {}


def fix_button(finding: Finding, say: Wording) -> str:
    """Wikitext that the script turns into a button, and that others do not see; "" without a patch."""
    if not _patch(finding):
        return ""
    names = f'data-page="{finding.page_id}" data-code="{finding.code}"'
    return f'<span class="factwatch-fix" {names} style="display:none">{markup.text(say("fix"))}</span>'


def _stems(name: str) -> list[int]:
    """The starts of a field name's words, as locate.js takes them from a label. A name is free text too."""
    spaced = re.sub("([a-z])([A-Z])", r"\1 \2", name).lower()
    runs = groupby(spaced, lambda character: category(character)[0] in "LM")
    words = ("".join(run) for is_letter, run in runs if is_letter)
    return sorted({fix.fingerprint(word[:3]) for word in words if len(word) > 2 or not word.isascii()})


def _phrase(text: str) -> str:
    """Its words, between spaces. It is looser than that of locate.js, so that no rival is missed."""
    return " " + " ".join(re.findall(r"\w+", re.sub(r"(?<=\d)[,.'\s](?=\d{3})", "", text.lower()))) + " "


def _whereabouts(finding: Finding, box: Infobox, boxes: Sequence[Infobox]) -> dict[str, Any]:
    """What the script needs to tell the field's cell from others that show the same."""
    value = _phrase(finding.quote.text)
    others = (
        (name, plain(wikitext))
        for other in boxes
        for name, wikitext in other.fields.items()
        if name != finding.field or (box.fields and other is not box)
    )
    rivals = [(name, text) for name, text in others if value in _phrase(text)]
    pieces = (piece for _, text in rivals for piece in (text, *re.split("[()（）]", text)))
    return {
        "stems": _stems(finding.field),
        "rivals": [_stems(name) for name, _ in rivals],
        # Whether one of them would pass for it: the same words, but for a unit or what is in brackets.
        "repeated": any(re.fullmatch(rf"{re.escape(value)}(\S+ )?", _phrase(piece)) for piece in pieces),
    }


def _box(finding: Finding, boxes: Sequence[Infobox]) -> Infobox:
    """The infobox that holds the value; an empty one if the value's wikitext is not public."""
    holding = (box for box in boxes if box.fields.get(finding.field) == finding.value)
    return next(holding, Infobox(finding.template, {}))


def _mark(finding: Finding, article: CheckedRevision, say: Wording) -> dict[str, Any]:
    box = _box(finding, article.boxes)
    proposing, links = finding.proposing, evidence.links(finding, say)
    mark = {
        "code": finding.code,
        "tier": finding.tier,
        "field": markup.one_line(say.field(finding)),
        "value": markup.one_line(finding.quote.text),
        **_whereabouts(finding, box, article.boxes),
        "why": markup.one_line(say.why(finding), MAX_WHY),
        "expected": say("expected", value=markup.one_line(proposing.expected)) if proposing else "",
        "advice": markup.one_line(evidence.advice(finding, say), MAX_WHY),
        "diffs": [[link.revision, link.label] for link in links if not link.url],
        "links": [{"label": link.label, "url": link.url} for link in links if link.url],
        "line": ignore.line(finding, say),
    }
    if proposing and _patch(finding) and box.fields:
        guarded = finding.field, *finding.fields_beside(proposing)
        summary = say("fix_summary", fields=", ".join(proposing.patch))
        mark["fix"] = {**fix.encode(box, proposing.patch, guarded), "summary": summary}
    return mark


def data(
    findings: Iterable[Finding], articles: Mapping[int, CheckedRevision], ignore_page: str, say: Wording
) -> tuple[dict[str, Any], list[Finding]]:
    """The content of one JSON page, and the findings that fitted in it. They come from `quoting.public`."""
    pages: dict[str, Any] = {}
    fitted, size = [], 0
    for finding, mark in isolated(lambda finding: _mark(finding, articles[finding.page_id], say), findings):
        if (size := size + len(json.dumps(mark, ensure_ascii=False).encode())) > PAGE_BYTES:
            break
        blank = {"revision": articles[finding.page_id].revision, "marks": []}
        page = pages.setdefault(str(finding.page_id), blank)
        insort(page["marks"], mark, key=lambda mark: mark["line"])  # so that a change of rank is no edit
        fitted.append(finding)
    shared = {"ignore": ignore_page, "messages": _messages(say)}
    return ({**shared, "pages": dict(sorted(pages.items()))} if pages else {}), fitted


def dumps(content: Mapping[str, Any]) -> str:
    """The content as JSON, laid out as MediaWiki stores it."""
    return json.dumps(content, ensure_ascii=False, indent="\t")
