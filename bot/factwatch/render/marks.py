"""The user script that marks findings in articles, and the JSON pages that it reads.

Operators save the script on the wiki by hand, so an older one may be reading: keys are added, never changed.
"""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import category
from urllib.parse import quote

from factwatch_models.document import Article, Box
from factwatch_models.records import Excerpt, Finding, PlaceKind
from factwatch_models.wikitext.plain import plain

from ..batching import groups
from ..faults import isolated, of_page
from . import evidence, fix, ignore, markup
from .anchors import Passages, fingerprint
from .wording import MAX_WHY, Wording

PAGE_BYTES = 64_000  # of a JSON page's findings; the least useful are left out
_PARTS = "common.js", "anchors.js", "locate.js", "sentence.js", "patch.js", "fix.js", "cards.js", "start.js"
_MAX_URL = 2000  # characters
_MESSAGES = (
    *("mark_label", "mark_due", "mark_note", "mark_source", "mark_dismiss", "mark_close"),
    *("edit", "wrong", "hide", "fix", "fix_together", "fix_changed", "fix_failed"),
)


class CheckedRevision(NamedTuple):
    """The revision in which an article's findings were confirmed."""

    revision: int
    article: Article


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


def install_line(script_page: str) -> str:
    """The JavaScript by which an editor loads the script."""
    escaped = re.sub(r"['\\]", r"\\\g<0>", script_page)
    return f"importScript( '{escaped}' );"


def fix_button(finding: Finding, say: Wording, others: Sequence[Finding] = ()) -> str:
    """Wikitext that the script turns into a button, and that others do not see; "" without a fix.

    It also serves the article's `others`, in case the one edit has had to leave out this finding's fix.
    """
    if not fix.of(finding):
        return ""
    names = f'data-article="{finding.page_id}" data-code="{finding.code}"'
    if others:
        names += f' data-others="{" ".join(other.code for other in others)}"'
    return f'<span class="factwatch-fix" {names} style="display:none">{markup.text(say("fix"))}</span>'


def _stems(name: str) -> list[int]:
    """The starts of a field name's words, as locate.js takes them from a label. A name is free text too."""
    spaced = re.sub("([a-z])([A-Z])", r"\1 \2", name).lower()
    runs = groupby(spaced, lambda character: category(character)[0] in "LM")
    words = ("".join(run) for is_letter, run in runs if is_letter)
    return sorted({fingerprint(word[:3]) for word in words if len(word) > 2 or not word.isascii()})


def _phrase(text: str) -> str:
    """Its words, between spaces. It is looser than that of locate.js, so that no rival is missed."""
    return " " + " ".join(re.findall(r"\w+", re.sub(r"(?<=\d)[,.'\s](?=\d{3})", "", text.lower()))) + " "


def _whereabouts(finding: Finding, boxes: Collection[Box]) -> dict[str, Any]:
    """What the script needs to tell the field's cell from others that show the same."""
    if finding.place.kind is not PlaceKind.FIELD:
        return {"repeated": True}  # so that no version of the script takes a cell for it
    own = next((box for box in boxes if box.wikitexts.get(finding.field) == finding.value), None)
    value = _phrase(finding.quote.text)
    others = (
        (name, plain(wikitext))
        for other in boxes
        for name, wikitext in other.wikitexts.items()
        if name != finding.field or (own and other is not own)
    )
    rivals = [(name, text) for name, text in others if value in _phrase(text)]
    pieces = (piece for _, text in rivals for piece in (text, *re.split("[()（）]", text)))
    return {
        "stems": _stems(finding.field),
        "rivals": [_stems(name) for name, _ in rivals],
        # Whether one of them would pass for it: the same words, but for a unit or what is in brackets.
        "repeated": any(re.fullmatch(rf"{re.escape(value)}(\S+ )?", _phrase(piece)) for piece in pieces),
    }


def _source(finding: Finding) -> str:
    """The address of what is cited for the proposed value. No spam blacklist applies to a JSON page."""
    citation = finding.proposing and finding.proposing.citation
    url = quote(citation.url, safe="%:/?#[]@!$&'()*+,;=") if citation else ""
    return url if re.match("https?://", url) and len(url) <= _MAX_URL else ""


def _mark(finding: Finding, passages: Passages, rests_on: Sequence[Excerpt], say: Wording) -> dict[str, Any]:
    value, links = markup.one_line(finding.proposed), evidence.links(finding, say)
    advice = markup.one_line(evidence.advice(finding, say), MAX_WHY)
    # A guess can be tried against a fingerprint, so wikitext that is not public has none.
    runs = passages.holding(rests_on) if finding.value else None
    return {
        "code": finding.code,
        "tier": finding.tier,
        "place": finding.place.kind,
        "field": markup.one_line(say.field(finding)),
        "value": markup.one_line(finding.quote.text),
        **_whereabouts(finding, passages.article.boxes),
        "anchors": runs and [passages.anchor(run) for run in runs],
        "why": markup.one_line(say.why(finding), MAX_WHY),
        # A card shows the advice only after something expected.
        "expected": say("expected", value=value) if value else advice,
        "advice": advice if value else "",
        "source": _source(finding),
        "diffs": [[link.revision, link.label] for link in links if not link.url],
        "links": [{"label": link.label, "url": link.url} for link in links if link.url],
        "line": ignore.line(finding, say),
    }


def data(
    findings: Sequence[Finding],
    checked: Mapping[int, CheckedRevision],
    rests_on: Mapping[str, Sequence[Excerpt]],
    ignore_page: str,
    say: Wording,
) -> tuple[dict[str, Any], list[Finding]]:
    """The content of one JSON page, and the findings that fitted in it. They come from `quoting.public`.

    `rests_on` has each one's own excerpt and its premises, by its code. They are only fingerprinted.
    """
    passages = cache(lambda page_id: Passages(checked[page_id].article))
    marks, fitted, size = {}, [], 0
    for finding, mark in isolated(
        lambda finding: _mark(finding, passages(finding.page_id), rests_on[finding.code], say), findings
    ):
        size += len(json.dumps([mark, fix.of(finding)], ensure_ascii=False).encode())
        if size > PAGE_BYTES:
            break
        marks[finding.code] = mark
        fitted.append(finding)
    pages: dict[str, Any] = {}
    for page_id, own in groups(fitted, lambda finding: finding.page_id).items():
        own.sort(key=lambda finding: marks[finding.code]["line"])  # so that a change of rank is no edit
        page = {"revision": checked[page_id].revision, "marks": [marks[finding.code] for finding in own]}
        with of_page(own[0].page):
            if edit := fix.together(own, passages(page_id), rests_on, say):
                page["fix"] = edit
        pages[str(page_id)] = page
    shared = {"ignore": ignore_page, "messages": _messages(say)}
    return ({**shared, "pages": dict(sorted(pages.items()))} if pages else {}), fitted


def dumps(content: Mapping[str, Any]) -> str:
    """The content as JSON, laid out as MediaWiki stores it."""
    return json.dumps(content, ensure_ascii=False, indent="\t")
