"""The user script that marks findings in articles, and the JSON pages that it reads."""

import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from factwatch_models.records import Finding

from . import ignore, lists, markup
from .wording import Wording

PAGE_BYTES = 64_000  # of a JSON page's findings; the least useful are left out
_MESSAGES = ("mark_label", "mark_note", "mark_dismiss", "edit", "wrong", "hide")


class CheckedRevision(NamedTuple):
    revision: int  # in which the findings were confirmed
    repeated: frozenset[str]  # the values, as plain text, that more than one field has


def title(prefix: str, number: int) -> str:
    return f"{prefix}/{number}.json"


def script(prefix: str, pages: int) -> str:
    settings = json.dumps({"prefix": prefix, "pages": pages})
    source = files(__package__).joinpath("marks.js").read_text("utf-8")
    return source.replace("/* settings */ {}", settings)


def _mark(finding: Finding, article: CheckedRevision, say: Wording) -> dict[str, Any]:
    value, expected = lists.value(finding), markup.one_line(lists.expected(finding))
    return {
        "field": markup.one_line(finding.field),
        "value": markup.one_line(value),
        "repeated": value in article.repeated,
        "why": markup.one_line(say.why(finding), lists.MAX_WHY),
        "expected": expected and say("expected", value=expected),
        "diffs": [[id_, say("diff", number=number)] for number, id_ in enumerate(lists.diffs(finding), 1)],
        "line": ignore.line(finding, say),
    }


def data(
    findings: Iterable[Finding], articles: Mapping[int, CheckedRevision], ignore_page: str, say: Wording
) -> tuple[dict[str, Any], list[Finding]]:
    """The content of one JSON page, and the findings that fitted in it."""
    pages: dict[str, Any] = {}
    fitted, size = [], 0
    for finding in findings:
        article = articles[finding.page_id]
        mark = _mark(finding, article, say)
        if (size := size + len(json.dumps(mark, ensure_ascii=False).encode())) > PAGE_BYTES:
            break
        pages.setdefault(str(finding.page_id), {"revision": article.revision, "marks": []})["marks"].append(
            mark
        )
        fitted.append(finding)
    for page in pages.values():
        page["marks"].sort(key=lambda mark: mark["line"])  # so that a change of rank is no edit
    shared = {"ignore": ignore_page, "messages": {name: say(name) for name in _MESSAGES}}
    return ({**shared, "pages": dict(sorted(pages.items()))} if pages else {}), fitted


def dumps(content: Mapping[str, Any]) -> str:
    """As MediaWiki stores JSON."""
    return json.dumps(content, ensure_ascii=False, indent="\t")
