"""A notice on an article's talk page."""

import re
from collections.abc import Sequence

from factwatch_models.records import Finding

from . import lists, markup
from .wording import Wording

MAX_FINDINGS = 5
_START, _END = "<!-- factwatch:notice -->", "<!-- factwatch:notice-end -->"
_CLOSED = "<!-- factwatch:closed -->"
_BODY = re.compile(f"({_START}.*?\n|{_CLOSED}.*?\n)(.*?){_END}", re.S)


def added(talk: str, findings: Sequence[Finding], list_page: str, ignore_page: str, say: Wording) -> str:
    """The talk page with a signed section at its end."""
    items = [
        "* "
        + say(
            "notice_item",
            field=markup.text(finding.field),
            value=markup.text(lists.value(finding)),
            why=lists.why(finding, say),
            links=" · ".join(
                [*lists.diff_links(finding, say), *lists.action_links(finding, ignore_page, say)]
            ),
        )
        for finding in findings
    ]
    lines = [
        f"== {say('notice_heading')} ==",
        _START,
        f'<div class="plainlinks">{say("notice_intro")}',
        *items,
        "</div>",
        f"{say('notice_outro', list_page=markup.link(list_page))} ~~~~{_END}",
    ]
    return (talk and talk + "\n\n") + "\n".join(lines)


def is_on(talk: str) -> bool:
    return _START in talk or _CLOSED in talk


def closed(talk: str, verdict: str) -> str:
    """With a signed line at the head of the notice. Replies stay where they are."""
    return talk.replace(_START, f"{_CLOSED}{verdict} ~~~~\n", 1)


def without_quotes(talk: str) -> str:
    """Without the notice's items, which quote the article."""

    def strip(body: re.Match[str]) -> str:
        return body[1] + re.sub(r"(?m)^\*.*fw\d+-[0-9a-f]{8}.*\n", "", body[2]) + _END

    return _BODY.sub(strip, talk, count=1)
