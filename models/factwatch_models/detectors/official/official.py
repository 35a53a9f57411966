"""A publisher of statistics has a later figure, or the page miscopied one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...document import Article, Box, quote
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...fixes import fix_for
from ...official_profile import OfficialSource, sources_for
from ...records import Tier
from ...wikitext.values import Date
from ..age.dated_fields import in_words
from ..dating import ending
from ..outside.boxes import subject_boxes
from . import own_table, telling
from .codes import candidates
from .old_figures import Cites, old_figures
from .proof import Fit, Match, names_for, proven
from .proposing import proposal
from .updates import Update, updates

KIND = "official"
CONFIDENCE = 0.98


def _evidence(new: Sequence[Update], name: str, source: OfficialSource, context: Context) -> Evidence:
    """The row is about the first, and its fix makes them all."""
    old, main, offer = new[0].match.old, telling.main_update(new), proposal(new, source)
    was, matched = old.figure.as_of, main.match.figure or main.figure
    if not was or (was.year >= main.as_of.year and matched is not main.figure):  # it may bear the new year
        was = Date(names_for(matched.end)[0])
    fields = [update.match.old.field for update in new]
    told = telling.told(new, fix_for(old.field, offer))
    return Evidence(
        part=old.field,
        message=told.message,
        case=name,
        facts={"publisher": source.publisher, "was": in_words(was), "as_of": in_words(main.as_of)}
        | told.facts,
        quotes={"expected": quote(telling.shown(main.in_field, main), offer.source)},
        since=min(offer.source.timestamp or main.figure.end.end, context.clock.now),
        sources=[own.source for own in (offer, *offer.further)],
        premises=[*fields, *(old.field.box.fields[update.match.old.dated_in] for update in new)],
        proposal=offer,
        remarks=told.remarks,
        asks_for_date=not (main.is_added or telling.seen_direction(main)),
    )


def _slip(match: Match) -> Update | None:
    """The right figure for the page's own period. Only a page that cites the source can have miscopied it."""
    if match.fit is not Fit.SLIP or match.old.cites is not Cites.PUBLISHER:
        return None
    if not (match.figure and match.record and (as_of := match.old.figure.as_of)):
        return None
    return Update(match.old.field.name, match, match.figure, None, match.record, as_of)


def _with_slips(evidence: Evidence, new: Sequence[Update]) -> Evidence:
    has_slip = any(_slip(update.match) and not update.is_added for update in new)
    return replace(evidence, remarks=[*evidence.remarks, "official-also-slip"]) if has_slip else evidence


def _rows(new: Sequence[Update], name: str, source: OfficialSource, context: Context) -> Iterator[Evidence]:
    """One row for all that one fix can make. The figures that stand in its way get another."""

    def row(own: Sequence[Update]) -> Evidence:
        return _with_slips(_evidence(own, name, source, context), own)

    def can_fix(own: Sequence[Update]) -> bool:
        return bool(own and fix_for(own[0].match.old.field, proposal(own, source)))

    if can_fix(new) or new[0].match.old.is_yearly:
        yield row(new)
        return
    added = [update._replace(name=update.or_into or update.name) for update in new]
    if added != list(new) and can_fix(added):
        yield row(added)
        return
    by_date = defaultdict(list)
    for update in new:  # an added figure goes with the one beside it, which must not be left for a later row
        by_date[update.match.old.dated_in].append(update)
    fixable = [update for own in by_date.values() if can_fix(own) for update in own]
    fixable = fixable if can_fix(fixable) else []
    rest = [update for update in new if update not in fixable]
    yield from map(row, filter(None, [fixable, rest]))


def _in_box(box: Box, name: str, source: OfficialSource, context: Context) -> Iterator[Evidence]:
    subjects = candidates(box, name, source, context.library)
    if not (proof := subjects and proven(box, old_figures(box, source, context), subjects, source)):
        return
    new = [] if ending(box, context) else updates(source, proof)
    replaced = {update.name for update in new}
    for right in filter(None, map(_slip, proof.matches)):
        if right.name not in replaced:
            found = _evidence([right], name, source, context)
            offer = found.proposal and replace(found.proposal, is_slip=True)
            facts = {name: fact for name, fact in found.facts.items() if name != "into"}
            since = right.match.old.field.written_at
            yield replace(
                found, message="official-slip", proposal=offer, since=since, facts=facts, remarks=()
            )
    if new:
        yield from _rows(new, name, source, context)


def _is_cited(evidence: Evidence) -> bool:
    cited = evidence.proposal and evidence.proposal.citation
    return bool(cited and cited.url and cited.title)


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    stored = context.library.official_sources
    if not stored:
        return
    yield from own_table.from_own_tables(article, context)
    for box in article.main_boxes.values():
        for name, source in sources_for(article.profile, box.family).items():
            if name in stored and box in subject_boxes(article):
                # A profile that was changed may ask a stored release for what it does not have.
                yield from (found for found in _in_box(box, name, source, context) if _is_cited(found))


DETECTOR = Detector(
    kind=KIND,
    description="The figure's official publisher has a later one, or another for the same period.",
    tier=Tier.STALE,
    order=5,
    messages={
        **telling.MESSAGES,
        "official-slip": "This looks like a typing error: for {was}, the {publisher} gives {expected}.",
        "official-also-slip": "An old figure also differs from the source's by a typing error.",
        **own_table.MESSAGES,
    },
    measured=Measured(true=135, judged=135),
    confidence=CONFIDENCE,
    check=_check,
)
