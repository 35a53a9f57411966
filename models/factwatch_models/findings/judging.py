"""Asks every detector about a page, and weighs what they say into one finding for each field."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..detectors import detectors
from ..document.document import Box, PageFacts, quote
from ..history.timeline import Field
from ..records import Finding, Hold, Reason, day
from ..wikitext.values import Kind, own_words
from . import policy
from .evidence import Context, Detector, Evidence
from .patches import patch

PROSE = -1  # the `box` of a finding in an article's text


class Settling(NamedTuple):
    """An edit may be vandalism or half done, so nothing rests on it until it has stood for `wait`."""

    now: int
    wait: int


def is_reportable(field: Field) -> bool:
    """Not if a template fills it, it is a picture or an address, or an editor has already tagged it."""
    value = field.value
    source_only = not value.text and bool(value.sources)
    return (value.kind is not Kind.UNREAD or source_only) and not (value.filled_by_template or value.tagged)


def _last_edit(evidence: Evidence, page: PageFacts) -> int:
    """When the newest edit on this wiki was made that the evidence rests on. A respelling is none."""
    box, proposal = evidence.box, evidence.proposal
    sources = [*evidence.sources, *(one.source for one in evidence.quotes.values())]
    sources += [proposal.source] if proposal else []
    names = [evidence.field, *evidence.premises]
    own = [box.fields[name].steps[-1].time for name in names] if box else [page.newest.timestamp]
    return max([*own, *(source.timestamp for source in sources if not source.wiki)])


def _weigh(evidence: Evidence, page: PageFacts, detector: Detector, settling: Settling) -> Reason:
    """The evidence as a reason, held back for what is wrong with it alone."""
    box, rule, proposal = evidence.box, evidence.rule, evidence.proposal
    facts = {"field": evidence.field, "date": day(evidence.since), "hits": rule.hits, "trials": rule.trials}
    quotes = {"value": box.quote(evidence.field) if box else page.quote(evidence.sentence)}
    if proposal:
        language = page.reader.language
        value = proposal.value._replace(text=proposal.value.text or own_words(proposal.value, language))
        quotes["expected"] = quote(value, proposal.source, language=language)
    ready_at = max(_last_edit(evidence, page) + settling.wait, evidence.ready_at)
    return Reason(
        kind=detector.kind,
        tier=detector.tier,
        rule=rule.name,
        message=evidence.message,
        wording=detector.messages[evidence.message],
        facts={name: str(fact) for name, fact in (facts | dict(evidence.facts)).items()},
        quotes=quotes | dict(evidence.quotes),
        confidence=rule.support,
        since=evidence.since,
        sources=tuple(sorted(set(evidence.sources), key=lambda source: (source.timestamp, source))),
        premises={name: box.fields[name].raw for name in evidence.premises if name != evidence.field}
        if box
        else {},
        patch=patch(box, evidence.field, proposal) if box and proposal and not evidence.doubt else {},
        url=proposal.url if proposal else "",
        citation=proposal.citation if proposal else None,
        overdue=round(evidence.overdue, 2),
        ready_at=ready_at if ready_at > settling.now else 0,
        hold=Hold.DOUBTED if evidence.doubt else None,
        held=evidence.doubt,
    )


def _each_field(page: PageFacts, context: Context, settling: Settling) -> Iterator[Finding]:
    reasons: dict[tuple[Box | None, str], list[Reason]] = defaultdict(list)
    for detector in detectors().values():
        for evidence in detector.check(page, context):
            box = evidence.box
            if not box or is_reportable(box.fields[evidence.field]):
                place = evidence.field if box else evidence.sentence
                reasons[box, place].append(_weigh(evidence, page, detector, settling))
    for (box, place), own in reasons.items():
        field, value = (place, box.fields[place].raw) if box else ("", place)
        yield Finding(
            code=policy.code(page.id, field, value),
            page_id=page.id,
            page=page.title,
            box=box.key if box else PROSE,
            template=box.template if box else "",
            field=field,
            value=value,
            quote=box.quote(field) if box else page.quote(value),
            reasons=policy.judged(own),
        )


def find(page: PageFacts, context: Context, settling: Settling) -> list[Finding]:
    """One finding for each field with evidence against it, also if that is too weak to publish."""
    return policy.one_row_for_each_fix(list(_each_field(page, context, settling)))
