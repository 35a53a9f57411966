"""What backs a finding, and what the editor must check. Lists, notices and marks all say it alike."""

from typing import NamedTuple
from urllib.parse import urlsplit

from factwatch_models.findings.quoting import address
from factwatch_models.records import WITHHELD, Finding, Source, day

from . import ignore, markup
from .wording import Wording

MAX_LINKS = 6


class Link(NamedTuple):
    """A link to a revision or page that backs a finding."""

    label: str  # plain text
    revision: int
    url: str  # "" on this wiki, where Special:Diff opens the revision


def _site(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _link(source: Source, number: int, finding: Finding, say: Wording) -> Link:
    date = day(source.timestamp) if source.timestamp else ""
    if source.wiki:
        url = address(source)
        return Link(label=", ".join(filter(None, [_site(url), date])), revision=source.revision, url=url)
    elsewhere = source.title if source.page_id != finding.page_id else ""
    # Of another article, a reason tells what it says, unless it names an edit by its date.
    is_edit = source.page_id == finding.page_id or source.timestamp in (why.since for why in finding.shown)
    label = say("diff", number=number, date=date) if is_edit else say("version", date=date)
    parts = elsewhere, label, "" if date in label else date
    return Link(label=", ".join(filter(None, parts)), revision=source.revision, url="")


def links(finding: Finding, say: Wording) -> list[Link]:
    """What the shown reasons tell of, oldest first. The edits that they name by date are never cut."""
    named = {reason.since for reason in finding.shown}
    sources = [source for source in finding.sources if source.wiki or source.revision]
    kept = sorted(sources, key=lambda source: (source.timestamp in named, source.timestamp))[-MAX_LINKS:]
    kept.sort(key=sources.index)
    found = [_link(source, number, finding, say) for number, source in enumerate(kept, 1)]
    if url := finding.best.cited_page:
        found.append(Link(label=say("cited_page", site=_site(url)), revision=0, url=url))
    return found


def advice(finding: Finding, say: Wording) -> str:
    """Plain text to go with a proposed value: its date, its origin and what to check. "" without one."""
    if not (reason := finding.proposing):
        return ""
    if not finding.proposed:  # a list only moves to another field, so no source is needed
        into = next((field for field, wikitext in reason.patch.items() if wikitext), "")
        return say("proposal_move", field=markup.one_line(into)) if into else say("proposal_move_by_hand")
    date = reason.facts.get("as_of", "")
    sentences = [say("proposal_date", date=date)] if date and date not in say.why(finding) else []
    sentences += [say(reason.no_fix)] if reason.no_fix and reason.citation != WITHHELD else []
    if not reason.url:
        return " ".join([*sentences, say("proposal_check")])
    if reason.is_official and reason.citation:
        title = markup.one_line(reason.citation.title, 150)
        return " ".join([*sentences, say("proposal_official", title=title, site=_site(reason.url))])
    if reason.citation == WITHHELD:
        return " ".join([*sentences, say("proposal_withheld", site=_site(reason.url))])
    if reason.citation and (cited := _site(reason.citation.url) or reason.citation.title):
        title = markup.one_line(reason.citation.title, 100)
        source = f"“{title}” ({cited})" if title and reason.citation.url else markup.one_line(cited, 100)
        return " ".join([*sentences, say("proposal_cited", site=_site(reason.url), source=source)])
    return " ".join([*sentences, say("proposal_uncited", site=_site(reason.url))])


def proposal(finding: Finding, say: Wording) -> str:
    """The proposed value and the `advice`, for where nothing else shows that value. "" without one."""
    value = markup.one_line(finding.proposed)
    expected = "" if not value or value in say.why(finding) else say("expected", value=value)
    return f"{expected} {advice(finding, say)}".strip()


def wikitext_links(finding: Finding, say: Wording) -> list[str]:
    """The `links`, as wikitext."""
    safe = ((markup.text(label), revision, url) for label, revision, url in links(finding, say))
    return [markup.outside_link(url, text) if url else markup.diff_link(id_, text) for text, id_, url in safe]


def action_links(finding: Finding, ignore_page: str, say: Wording) -> list[str]:
    """Wikitext links to edit the article, and to dismiss the finding."""
    edit = markup.link(f"Special:EditPage/{finding.page}", say("edit"))
    return [edit, *ignore.dismiss_links(finding, ignore_page, say)]
