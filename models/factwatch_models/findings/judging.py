"""Asks every detector about an article, and weighs what they say into one finding for each place."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..document import Article, Part, quote
from ..fixes import NoFix, whole_fix
from ..fixes.new_fact import Refusal
from ..records import CITED, Excerpt, Finding, Hold, Quote, Reason, Replacement, Rule, day
from ..wikitext.values import Kind, own_words
from . import policy
from .evidence import Context, Detector, Evidence


class Settling(NamedTuple):
    """An edit may be vandalism or half done, so nothing rests on it until it has stood for `wait`."""

    now: int
    wait: int


def _is_reportable(part: Part) -> bool:
    """Not if a template fills it, it is a picture or an address, or an editor has already tagged it."""
    value = part.value
    source_only = not value.text and bool(value.sources)
    return (value.kind is not Kind.UNREAD or source_only) and not (value.filled_by_template or value.tagged)


def _shown(evidence: Evidence, article: Article) -> Quote:
    return article.quote(evidence.shows) if evidence.shows else evidence.part.quote


def _fix(evidence: Evidence) -> tuple[tuple[Replacement, ...], str]:
    """The fix, or why there is none."""
    if evidence.doubt or not evidence.proposal:
        return (), Refusal.MARKUP if "expected" in evidence.quotes and not evidence.doubt else ""
    try:
        return whole_fix(evidence.part, evidence.proposal), ""
    except NoFix as refusal:
        return (), refusal.why


def _weigh(
    evidence: Evidence, detector: Detector, article: Article, family: str, settling: Settling
) -> Reason:
    """The evidence as a reason, held back for what is wrong with it alone."""
    part, proposal, field = evidence.part, evidence.proposal, evidence.part.excerpt.place.field
    rule = evidence.rule or Rule(
        kind=detector.kind, template=family, field=field, form=evidence.case, support=detector.confidence
    )
    facts = {"field": field, "date": day(evidence.since), "hits": rule.hits, "trials": rule.trials}
    quotes, sources = dict(evidence.quotes), set(evidence.sources)
    if proposal:
        language = article.reader.language
        value = proposal.value._replace(text=proposal.value.text or own_words(proposal.value, language))
        quotes = {"expected": quote(value, proposal.source, language=language)} | quotes
    told = (
        *sources,
        *(said.source for name, said in quotes.items() if name != CITED),
    )  # a link can come later
    edits = [source.timestamp for source in told if not source.wiki]
    edits += (own.written_at for own in (part, *evidence.premises))
    ready_at = max(max(edits) + settling.wait, evidence.ready_at)
    fix, no_fix = _fix(evidence)
    return Reason(
        kind=detector.kind,
        tier=detector.tier,
        rule=rule.name,
        message=evidence.message,
        wording=detector.messages[evidence.message],
        facts={name: str(fact) for name, fact in (facts | dict(evidence.facts)).items()},
        quotes={"value": _shown(evidence, article)} | quotes,
        confidence=rule.support if evidence.confidence is None else evidence.confidence,
        since=evidence.since,
        sources=tuple(sorted(sources, key=lambda source: (source.timestamp, source))),
        premises=tuple(dict.fromkeys(other.excerpt for other in evidence.premises if other is not part)),
        fix=fix,
        no_fix=no_fix,
        url=proposal.url if proposal else "",
        citation=proposal.citation if proposal else None,
        remarks={name: detector.messages[name] for name in evidence.remarks},
        overdue=round(evidence.overdue, 2),
        asks_for_date=evidence.asks_for_date,
        ready_at=ready_at if ready_at > settling.now else 0,
        hold=Hold.DOUBTED if evidence.doubt else None,
        held=evidence.doubt,
        order=detector.order,
        group=detector.group,
        reads_text=detector.reads_text,
        audited=0 if detector.measured.by_replay else round(detector.measured.share, 3),
    )


def find(
    article: Article, detectors: Iterable[Detector], context: Context, settling: Settling
) -> list[Finding]:
    """One finding for each place with evidence against it, also if that is too weak to publish."""
    cases: dict[Excerpt, list[tuple[Evidence, Detector]]] = defaultdict(list)
    for detector in detectors:
        for evidence in detector.check(article, context):
            if _is_reportable(evidence.part):
                cases[evidence.part.excerpt].append((evidence, detector))
    found = []
    for (place, value), own in cases.items():
        box = article.box(place.box) if place.field else None
        template, family = (box.template, box.family) if box else ("", "")
        weighed = [(_weigh(evidence, kind, article, family, settling), kind) for evidence, kind in own]
        finding = Finding(
            code=policy.code(article.id, place.name, value),
            page_id=article.id,
            page=article.title,
            place=place,
            template=template,
            value=value,
            quote=_shown(own[0][0], article),
            reasons=policy.judged(weighed),
        )
        found.append(finding)
    return policy.one_row_for_each_fix(found)
