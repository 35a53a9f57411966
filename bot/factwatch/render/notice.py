"""A notice on an article's talk page."""

from collections.abc import Sequence

from factwatch_models.records import Finding

from . import ignore, lists, markup
from .wording import Wording

MAX_FINDINGS = 5
_START, _CLOSED = "<!-- factwatch:notice -->", "<!-- factwatch:closed -->"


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
        f"{say('notice_outro', list_page=markup.link(list_page))} ~~~~",
    ]
    return (talk and talk + "\n\n") + "\n".join(lines)


def is_on(talk: str) -> bool:
    return _START in talk or _CLOSED in talk


def closed(talk: str, verdict: str) -> str:
    """With a signed line at the head of the notice. Replies stay where they are."""
    return talk.replace(_START, f"{_CLOSED}{verdict} ~~~~\n", 1)


def without_quotes(talk: str) -> str:
    """Without the notice's items, which quote the article. Only they have links that dismiss."""
    lines = talk.split("\n")
    return "\n".join(one for one in lines if not (one.startswith("*") and ignore.codes(one)))
