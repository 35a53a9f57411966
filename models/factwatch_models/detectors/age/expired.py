"""A sentence or a field still looks forward to a time that has passed."""

from collections.abc import Iterator

from ...document import Article, Box, Field, Part, Sentence
from ...document.promises import Basis, Promise, field_promises, outcome, promises
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...records import DAY, Tier
from ..dating import ending, latest_date
from .dated_fields import in_words
from .sentence_rows import against, shown, why_unsayable

KIND = "expired"
# Editors get some time to write of an event. A season that is named by its year may run on.
_GRACE, _GRACE_OF_YEAR = 7 * DAY, 30 * DAY
# A bare promise misleads readers, while a reported one is only badly worded. A stated year is surest.
_BARE, _REPORTED, _INFERRED = 0.9, 0.8, 0.05
_MESSAGES = {Basis.STATED: "expired-date", Basis.CONTEXT: "expired-context", Basis.EDIT: "expired-edit"}
_OUTCOME = " A later sentence may tell what happened: “{outcome}”"
_WORDING = {
    "expired-date": "This still looks forward to a time that was over by the end of {due}.",
    "expired-context": "This looks ahead, but it seems to date from {written}, so that time has passed.",
    "expired-edit": "This looks ahead, but it was written by {written}, so that time has passed.",
    "expired-day": "This still looks forward to {due}, which has passed.",
}


def _has_passed(promise: Promise, context: Context) -> bool:
    return promise.due.end + (_GRACE if promise.due.month else _GRACE_OF_YEAR) < context.clock.end


def _evidence(part: Part, promise: Promise, later: Sentence | None = None) -> Evidence:
    is_stated = promise.basis is Basis.STATED
    message = "expired-day" if is_stated and promise.due.day else _MESSAGES[promise.basis]
    written = promise.written and in_words(promise.written._replace(day=0))
    return Evidence(
        part=part,
        message=f"{message}-outcome" if later else message,
        case=f"{'reported' if promise.is_reported else 'bare'}, {promise.basis.name.lower()}",
        confidence=round((_REPORTED if promise.is_reported else _BARE) - _INFERRED * (not is_stated), 2),
        facts={"due": in_words(promise.due), "written": written or ""},
        quotes={"outcome": later.article.quote(shown(later))} if later else {},
        premises=[later] if later else [],
        since=promise.due.end,
    )


def _in_prose(article: Article, context: Context) -> Iterator[Evidence]:
    for sentence, promise in promises(article):
        if _has_passed(promise, context) and not sentence.update_after:
            later = outcome(sentence, promise)
            later = None if later and why_unsayable(later) else later
            yield against(sentence, promise.start, _evidence(sentence, promise, later))


def _upcoming(field: Field) -> Promise | None:
    """The date of a field that is for what lies ahead: its own, or that of the field which dates it."""
    if not ((profile := field.profile) and profile.upcoming) or field.box.named(profile.settled_by):
        return None
    if profile.only_if and field.value.text.lower() not in profile.only_if:
        return None
    dating = field.box.fields[next(iter(field.box.named(profile.dated_by)), field.name)]
    if dating is not field and dating.value.words:  # they may tell why it did not begin
        return None
    date = latest_date(dating.value)
    return Promise(date) if date else None


def _in_box(box: Box, context: Context) -> Iterator[Evidence]:
    for field in box.filled.values():
        if (promise := _upcoming(field)) and _has_passed(promise, context):
            facts = {"as_of": in_words(promise.due)}
            message = "passed-start" if field.profile and field.profile.dated_by else "passed"
            yield Evidence(part=field, message=message, facts=facts, since=promise.due.end)
    for field, promise in field_promises(box):
        if _has_passed(promise, context):
            yield _evidence(field, promise)


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes:
        # The ending comes last, since it reads the text.
        yield from (evidence for evidence in _in_box(box, context) if not ending(box, context))
    yield from _in_prose(article, context)


def _why_not_listed(box: Box, name: str, context: Context) -> str:
    promise = _upcoming(field := box.fields[name]) or dict(field_promises(box)).get(field)
    if promise and not _has_passed(promise, context):
        return f"Its date, {in_words(promise.due)}, lies ahead or has only just passed."
    return ""


DETECTOR = Detector(
    kind=KIND,
    description="The text still looks forward to a date that has passed.",
    tier=Tier.STALE,
    order=35,
    messages={
        **_WORDING,
        **{f"{name}-outcome": wording + _OUTCOME for name, wording in _WORDING.items()},
        "passed-start": "With this value, the infobox shows {as_of} as still to come, but that has passed.",
        "passed": "This should lie ahead, but {as_of} has passed.",
    },
    check=_check,
    measured=Measured(true=148, judged=157),
    why_not_listed=_why_not_listed,
)
