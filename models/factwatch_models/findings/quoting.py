"""What a public page may quote. Every list, notice, mark, log, report and CSV asks here.

Anyone can write anything into a wiki, and the wiki may hide it later. So a reason gives figures and dates in
the bot's own words. Other words are quoted only from a revision that was just seen to be visible, and only if
they have settled and still stand, or stood for long. Otherwise they leave a gap.

Another wiki's words come here only once they have stood for long, as `Standing` tells. They are quoted while
`compare` goes on seeing them there.
"""

from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from ..records import CITED, DAY, LONG, WITHHELD, Correction, Finding, Quote, Reason, Source

UNSEEN = 3 * DAY  # for so long another wiki may be out of reach, before what it said comes down
GAP = "[…]"  # in place of words that may not be quoted


@dataclass(frozen=True, kw_only=True)
class Rechecked:
    """What the wiki said a moment ago. Where None is given in its place, the wiki was not asked."""

    settled_before: int  # a later edit may yet be reverted
    visible: Container[int]  # revisions
    titles: Mapping[int, str]  # of the pages that are still articles, and were not just moved
    unchanged: Container[int]  # the pages that nobody has edited since they were read
    fresh_fields: Mapping[int, Collection[str]]  # by page: those whose wikitext has not settled
    blocked_links: Collection[str] = ()  # parts of addresses, in lower case, for which it refused a save
    # Pages of other wikis, by `Source.wiki` and title: those that `compare` saw within `UNSEEN`,
    seen_outside: Container[tuple[str, str]] = ()
    from_files: Container[tuple[str, str]] = ()  # and those from files, whose sites cannot be asked


def local_sources(finding: Finding) -> set[Source]:
    """The revisions of this wiki that a finding may quote or tell of in public: those to recheck."""
    sources = {finding.quote.source, *(source for reason in finding.shown for source in reason.rests_on)}
    return {source for source in sources if not source.wiki}


def _is_visible(source: Source, rechecked: Rechecked) -> bool:
    """Of another wiki only a page's newest revision is kept, and MediaWiki cannot hide that one."""
    if source.wiki:
        page = source.wiki, source.title
        return source.is_official or page in rechecked.seen_outside or page in rechecked.from_files
    return not source.revision or source.revision in rechecked.visible


def _has_settled(source: Source, rechecked: Rechecked) -> bool:
    """A file cannot show that its words were left to stand."""
    if source.wiki:
        return source.is_official or (source.wiki, source.title) in rechecked.seen_outside
    return source.timestamp <= rechecked.settled_before


def _are_sound(sources: Iterable[Source], rechecked: Rechecked) -> bool:
    """Whether all are visible, and on articles whose titles may be said."""
    return all(
        _is_visible(source, rechecked) and (source.wiki or source.page_id in rechecked.titles)
        for source in sources
    )


def words(quote: Quote, rechecked: Rechecked | None, *, is_the_value: bool = False) -> str:
    """What may be said in public for a quote: the bot's own words for it, its text, or "".

    A finding's own value was seen on the live page, and editors must know it there, so it keeps its spelling.
    """
    if quote.source.is_official:
        return quote.own_words or quote.text
    if rechecked is None:
        return quote.own_words
    if not _is_visible(quote.source, rechecked):
        return ""  # a figure can be a secret too
    if not _has_settled(quote.source, rechecked):
        return quote.own_words
    if is_the_value:
        return quote.text
    stood = (quote.until or rechecked.settled_before) - quote.source.timestamp
    stands = quote.until is None and (quote.source.wiki or quote.source.page_id in rechecked.unchanged)
    return quote.own_words or (quote.text if stands or stood >= LONG else "")


def _is_blocked(url: str, rechecked: Rechecked | None) -> bool:
    return bool(rechecked and any(part in url.lower() for part in rechecked.blocked_links))


def _named(source: Source, finding: Finding, rechecked: Rechecked | None) -> Source:
    """A title is free text too. Without one, a link can still go by the revision's id."""
    if rechecked is None or source.wiki:
        return source._replace(title=finding.page if source.page_id == finding.page_id else "")
    return source._replace(title=rechecked.titles.get(source.page_id, ""))


def address(source: Source) -> str:
    """The address of another wiki's revision, or else of its page, or else of the wiki or the publication."""
    page = {"oldid": source.revision} if source.revision else {"title": source.title}
    return f"{source.wiki}?{urlencode(page)}" if source.revision or source.title else source.wiki


def _quote(quote: Quote, finding: Finding, rechecked: Rechecked | None) -> Quote:
    text = words(quote, rechecked, is_the_value=quote == finding.quote)
    return quote._replace(text=text, source=_named(quote.source, finding, rechecked))


def _reason(reason: Reason, finding: Finding, rechecked: Rechecked | None, *, verbatim: bool) -> Reason:
    quotes = {name: _quote(quote, finding, rechecked) for name, quote in reason.quotes.items()}
    if _is_blocked(reason.cited_page, rechecked):
        quotes.pop(CITED, None)
    # A fix is the article's own wikitext, around the proposed value and what its source cites.
    fresh = rechecked.fresh_fields.get(finding.page_id, ()) if rechecked else ()
    # What a fix replaces outside the fields is as new as the article's last edit, which a reason rests on.
    verbatim = verbatim and not any(part.place.field in fresh for part in reason.fix)
    unsettled = [source for source in reason.rests_on if not (rechecked and _has_settled(source, rechecked))]
    citation = reason.citation and (WITHHELD if unsettled and not reason.is_official else reason.citation)
    citation = WITHHELD if citation and _is_blocked(citation.url, rechecked) else citation
    is_sayable = citation != WITHHELD and ("expected" not in quotes or quotes["expected"].text)
    offered = verbatim and is_sayable and all(source.wiki for source in unsettled)
    return replace(
        reason,
        facts={**reason.facts, **{name: GAP for name, quote in quotes.items() if not quote.text}},
        quotes={name: quote for name, quote in quotes.items() if quote.text},
        sources=tuple(_named(source, finding, rechecked) for source in reason.sources),
        premises=tuple(premise._replace(text="") for premise in reason.premises),
        fix=reason.fix if offered else (),
        url=reason.url and address(_named(reason.quotes["expected"].source, finding, rechecked)),
        citation=citation,
    )


def public(finding: Finding, rechecked: Rechecked | None) -> Finding | None:
    """The finding with nothing in it that a public page may not show, or None if that leaves too little.

    It keeps only the reasons that editors see. Its `value` is "" unless the wikitext may be quoted, and
    premises have only their places.
    With `rechecked`, the caller has seen that the live page still has the value.
    """
    reasons = [reason for reason in finding.shown if not reason.hold]
    if rechecked:
        if not _are_sound([finding.quote.source], rechecked):
            return None
        reasons = [reason for reason in reasons if _are_sound(reason.rests_on, rechecked)]
        reasons = [own for own in reasons if not (own.is_official and _is_blocked(own.url, rechecked))]
    verbatim = rechecked is not None and finding.quote.source.timestamp <= rechecked.settled_before
    # A sentence or a category has no name but what it says.
    if not reasons or not (finding.field or verbatim or finding.quote.own_words):
        return None
    quote = _quote(finding.quote, finding, rechecked)
    return replace(
        finding,
        page=quote.source.title or finding.page,
        value=finding.value if verbatim else "",
        quote=quote._replace(text=quote.text or GAP),
        reasons=tuple(_reason(reason, finding, rechecked, verbatim=verbatim) for reason in reasons),
    )


def without_past(finding: Finding) -> Finding:
    """The finding without the values that edits replaced: the wiki may have hidden any of them since."""

    def standing(quote: Quote) -> Quote:
        return quote if quote.until is None else quote._replace(text="", own_words="")

    reasons = (
        replace(reason, quotes={name: standing(quote) for name, quote in reason.quotes.items()})
        for reason in finding.reasons
    )
    return replace(finding, reasons=tuple(reasons))


def public_correction(
    entry: Correction, rechecked: Rechecked | None, *, living: bool = False
) -> Correction | None:
    """The entry's public form under its article's present title, or None if no public page may show it.

    Even a figure can be a secret, so none is shown without a recheck. `living` admits living people.
    """
    shown = entry if living and entry.settled else entry.public_form
    if (
        shown
        and rechecked
        and entry.timestamp <= rechecked.settled_before
        and entry.page_id in rechecked.titles
        and all(revision in rechecked.visible for revision in entry.revisions)
    ):
        return replace(shown, page=rechecked.titles[entry.page_id])
    return None
