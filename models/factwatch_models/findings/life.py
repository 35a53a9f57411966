"""A finding's life. It is a place and the meaning of what stands there, and only a settled edit ends it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from ..document import Article, Box, same_meaning
from ..document.mentions import states
from ..records import CITED, EMPTIED, Case, Excerpt, Finding, Hold, Outcome, Place, PlaceKind, Reason, Tier
from ..wikitext.values import Value, agrees, news
from ..wikitext.values.plausibility import is_leap
from . import policy
from .judging import Settling

_REWORDED = 0.6  # the likeness from which a sentence or a category is taken for an edit of an earlier one


def holds(finding: Finding, article: Article) -> bool:
    """Whether all that it rests on still stands. A text alone does not tell which infobox is which."""
    by_box = defaultdict(list)
    for excerpt in (finding.excerpt, *(premise for reason in finding.shown for premise in reason.premises)):
        if excerpt.place.field:
            by_box[excerpt.place.box].append(excerpt)
        elif not ((part := article.find(excerpt)) and part.excerpt == excerpt):
            return False
    boxes = article.boxes
    return all(any(all(_has(box, *excerpt) for excerpt in own) for box in boxes) for own in by_box.values())


def _has(box: Box, place: Place, text: str) -> bool:
    wikitext = box.wikitexts.get(place.field, "")
    return text == wikitext if place.kind is PlaceKind.FIELD else text in wikitext


def _take_same(cases: list[Case], new: Finding, article: Article) -> Case | None:
    """Of the cases with its place's name, take out the one that it continues. Its infobox may have moved."""
    for index, (old, *_) in enumerate(cases):
        if old.place == new.place and same_meaning(article.reader, new.place.kind, old.value, new.value):
            return cases.pop(index)
    moved = (at for at, (old, *_) in enumerate(cases) if old.code == new.code or old.value == new.value)
    return None if (index := next(moved, -1)) < 0 else cases.pop(index)


def _gist(reason: Reason) -> object:
    told = {name: quote for name, quote in reason.quotes.items() if name not in ("value", CITED)}
    said = {name: quote.own_words or quote.text for name, quote in told.items()}
    return reason.kind, reason.message, said


def _carried(new: Reason, old: Finding, now: int) -> Reason:
    """The text has no history, so its evidence seems as new as the page's last edit. But if the same was
    seen before, it has stood since then.
    """
    before = next((reason for reason in old.reasons if _gist(reason) == _gist(new)), None)
    # Only `compare` can settle what another wiki says, so that no wait for it runs out here.
    sound = (None,) if new.is_outside else (None, Hold.UNSETTLED, Hold.LAPSING)
    if not (before and before.hold in sound and new.hold is Hold.UNSETTLED):
        return new
    ready_at = min(new.ready_at, before.ready_at)
    new = replace(new, quotes=before.quotes, sources=before.sources, since=before.since, ready_at=ready_at)
    return replace(new, hold=None, held="", ready_at=0) if ready_at <= now else new


def _continued(case: Case, new: Finding, now: int) -> Case:
    is_open = case.outcome is Outcome.OPEN
    reasons = [_carried(reason, case.finding, now) if is_open else reason for reason in new.reasons]
    finding = replace(new, code=case.finding.code, reasons=policy.best_first(reasons))
    if not new.field and new.value == case.finding.value:  # so its words too have stood since then
        finding = replace(finding, quote=finding.best.quotes.get("value", new.quote))
    return Case(finding, review_at=_review_at([*new.reasons, *reasons]), id=case.id)


def _review_at(reasons: Sequence[Reason]) -> int | None:
    return min((reason.ready_at for reason in reasons if reason.ready_at), default=None)


def _changed_at(excerpt: Excerpt, article: Article) -> int:
    """When an editor changed what stood at a place; 0 if it means the same, or went with its infobox."""
    place, was = excerpt
    if place.kind is not PlaceKind.FIELD:
        return 0 if article.find(excerpt) or not article.wikitext else article.newest.timestamp
    box = article.box(place.box)
    if not (box and box.filled and (field := box.fields.get(place.field))) or field.raw == was:
        return 0
    if not field.raw or not field.value.text:
        return field.changes[-1].timestamp
    is_changed = not was or news(article.reader.read(was), field.value) or field.value.filled_by_template
    return field.written_at if is_changed else 0


def _is_edit_of(text: str, old: Finding) -> bool:
    return bool(old.field) or Indel.normalized_similarity(old.value, text) >= _REWORDED


def _is_only_reworded(old: Finding, article: Article) -> bool:
    """Whether a sentence or a category was edited, and still does not say what was proposed."""
    if old.field or not (old.reasons and old.best.expected) or article.find(old.excerpt):
        return False
    expected, texts = article.reader.read_text(old.best.expected), article.parts_at(old.excerpt)
    edited = [part.excerpt.text for part in texts if _is_edit_of(part.excerpt.text, old)]
    return bool(edited) and not any(states(article.reader, text, expected) for text in edited)


def _is_only_redated(old: Finding, article: Article) -> bool:
    """Whether the old figure still stands, and nothing changed but its date."""
    field = box.filled.get(old.field) if (box := article.box(old.place.box)) else None
    was, now = article.reader.read(old.value), field.value.quantity if field else None
    if not (old.reasons and was.quantity and now and was.quantity.amount == now.amount) or was.date:
        return False
    changed = [premise for premise in old.best.premises if _changed_at(premise, article)]
    is_redated = bool(changed) or was.quantity.as_of != now.as_of
    are_dates = all(article.reader.read(premise.text).dates for premise in changed)
    return is_redated and are_dates and not old.best.asks_for_date


def _fields(finding: Finding) -> set[Place]:
    """Those that it is about, that it sets against the text, or that one release updates with it."""
    premises = (premise for reason in finding.reasons[:1] if reason.reads_text for premise in reason.premises)
    group = (premise for reason in finding.reasons[:1] if reason.is_official for premise in reason.premises)
    return {place for place, _ in (finding.excerpt, *premises, *group) if place.kind is PlaceKind.FIELD}


def _addition(finding: Finding) -> Excerpt | None:
    """The empty field that its proposed value belongs in, if the old value is to stay."""
    into = finding.best.facts.get("into", finding.field) if finding.reasons else finding.field
    return Excerpt(finding.place._replace(field=into), "") if into != finding.field else None


def _is_spoilt(old: Finding, proposed: Sequence[Value], article: Article) -> bool:
    """Whether a field for which a value was proposed is now empty, or far from that value."""
    if old.place.kind is not PlaceKind.FIELD or not proposed or not (box := article.box(old.place.box)):
        return False
    is_to_be_empty = old.best.patch.get(old.field) == "" or any(
        reason.expected == EMPTIED for reason in old.reasons
    )
    for excerpt in filter(None, (old.excerpt, _addition(old))):
        if _changed_at(excerpt, article):
            field = box.filled.get(excerpt.place.field)
            if is_leap(proposed[0], field.value, years=0) if field else not is_to_be_empty:
                return True
    return False


def _is_still_wrong(old: Finding, article: Article, found: Sequence[Finding]) -> bool:
    """Whether an edit left the fault, or made another. That the new value is due in its turn is none."""
    proposed = [article.reader.read_text(reason.expected) for reason in old.reasons if reason.expected]
    if (
        _is_only_redated(old, article)
        or _is_only_reworded(old, article)
        or _is_spoilt(old, proposed, article)
    ):
        return True
    for new in (new for new in found if new.tier is Tier.STALE):
        if new.best.is_official and old.reasons and new.best.citation == old.best.citation:
            return True  # that release still has something to mend here
        if new.place == old.place and _is_edit_of(new.value, old):
            if not any(agrees(article.reader.read(new.value), value) for value in proposed):
                return True
        elif _fields(old) & _fields(new) and not new.best.is_official:  # the dispute has only moved
            return True
    return False


def _ended(
    case: Case, article: Article, found: Sequence[Finding], edited_at: int, settling: Settling
) -> Case:
    """A case whose evidence is gone. `found` is what is found now at its place, or about its fields."""
    finding, best = case.finding, case.finding.reasons[:1]
    stood = (finding.excerpt, *(premise for reason in best for premise in reason.premises))
    added = [Excerpt(part.place, "") for reason in best for part in reason.fix if not part.old]
    answers = (*(excerpt for excerpt in stood if excerpt.text), *added, *filter(None, [_addition(finding)]))
    answered_at = max((_changed_at(excerpt, article) for excerpt in answers), default=0)
    # Only a field's change has a time of its own. A later edit of the text must not restart the wait.
    lapsed_at = (finding.field and answered_at) or case.lapsed_at or edited_at
    if lapsed_at + settling.wait > settling.now:
        why = "an edit that may yet be reverted took its evidence away"
        reasons = (old if old.hold else policy.held(old, Hold.LAPSING, why) for old in finding.reasons)
        waiting = replace(finding, reasons=tuple(reasons))
        return case._replace(finding=waiting, lapsed_at=lapsed_at, review_at=lapsed_at + settling.wait)
    box = article.box(finding.place.box) if finding.field else None
    was_edited = case.seen_in not in (None, article.newest.revision)
    is_text_mended = box and box.filled and was_edited and any(reason.reads_text for reason in best)
    is_fixed = (answered_at or is_text_mended) and not _is_still_wrong(finding, article, found)
    return Case(finding, Outcome.FIXED if is_fixed else Outcome.WITHDRAWN, id=case.id)


def _is_answered_beside(case: Case, new: Finding, article: Article) -> bool:
    """Whether the figure that it asked for was added, and only other kinds object to the one that stays."""
    added = _addition(case.finding) if case.outcome is Outcome.OPEN else None
    if not (added and _changed_at(added, article)):
        return False
    return all(reason.kind != case.finding.best.kind for reason in new.reasons)


def advance(
    cases: Sequence[Case], found: Sequence[Finding], article: Article, edited_at: int, settling: Settling
) -> Iterator[Case]:
    """An article's cases that are open, or were until now, given all its stored ones and what is found now.

    `edited_at` is the newest edit of it and of the pages that it looks up.
    """
    left: dict[str, list[Case]] = defaultdict(list)
    for case in sorted(cases, key=lambda case: (case.outcome is not Outcome.OPEN, -(case.id or 0))):
        left[case.finding.place.name].append(case)
    by_place = defaultdict(list)
    for new in found:
        for place in {new.place, *_fields(new)}:
            by_place[place].append(new)
        same = _take_same(left[new.place.name], new, article)
        if same and _is_answered_beside(same, new, article):
            yield (ended := _ended(same, article, (), edited_at, settling))
            if ended.outcome is Outcome.OPEN:
                continue
            # What is still found there is another finding, so posts about the old one can call it fixed.
            new = replace(new, code=policy.code(new.page_id, same.finding.code, new.value))
            same = None
        case = _continued(same, new, settling.now) if same else Case(new, review_at=_review_at(new.reasons))
        yield case._replace(seen_in=article.newest.revision)
    for case in (case for own in left.values() for case in own if case.outcome is Outcome.OPEN):
        near = [new for place in {case.finding.place, *_fields(case.finding)} for new in by_place[place]]
        yield _ended(case, article, near, edited_at, settling)
