"""The article disagrees with its own infobox. The modules beside this one find where."""

from collections.abc import Iterator
from dataclasses import replace

from ...document import Article, Box, quote
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...fixes import Proposal
from ...profile import Aspect
from ...records import Tier
from ...wikitext.values import Value, own_words
from .. import people
from ..age.dated_fields import in_words
from ..dating import dating, reference_field
from . import blame, date_conflicts, figure_conflicts, holders, learning, terms
from .restatements import KIND, Conflict, Form, field_key, restatements

_BEHIND = "This was changed from {old} on {date}, but "
_FOLLOW = "If that edit was right, the rest of the article needs it too."
_PLACES = {
    Form.FIRST_SENTENCE: "the first sentence says {other}",
    Form.CATEGORY: "the article's category says {other}",
    Form.FIELD: "“{trigger}” says {other}",
    Form.ARGUMENT: "the template in “{trigger}” counts from {other}",
    Form.SENTENCE: "a sentence of the text says {other}",
}


def _name(form: Form, case: str = "") -> str:
    return "-".join(filter(None, (KIND, form.replace("_", "-"), case)))


_MESSAGES = {
    **{_name(form): f"{says.capitalize()}. One of the two is wrong." for form, says in _PLACES.items()},
    **{_name(form, "behind"): _BEHIND + f"{says}. {_FOLLOW}" for form, says in _PLACES.items()},
    "contradiction-both": "The first sentence and the article's category both say {other}.",
    "contradiction-category-alone": (
        "The article's category says {other}, though the first sentence agrees with the infobox."
    ),
    "contradiction-first-sentence-alone": (
        "The first sentence says {other}, though the article's category agrees with the infobox."
    ),
    "contradiction-text-changed": "The text was changed to {expected} on {date}, but this was not.",
    "contradiction-field-changed": "“{trigger}” was changed to {expected} on {date}, but this was not.",
    "contradiction-newer": "This figure is for {old_as_of}, but the text gives {expected} for {as_of}.",
    "contradiction-same-date": "For the same date, {as_of}, the text gives {other}. One of the two is wrong.",
    "contradiction-died": "This is left open, but the article dates its subject's death to {end}.",
    "contradiction-ended": "This is left open, but the article dates its subject's end to {end}.",
    "contradiction-closed": "This is left open, but the first sentence says that it ended ({other}).",
    "contradiction-holder-died": "The linked article dates their death to {end}.",
    "contradiction-holder-left": "The linked article says that their time in this post ended ({end}).",
}


def _proposal(conflict: Conflict, context: Context) -> Proposal | None:
    """Only for a field that holds the one value: of a span or a list, the rest would be lost."""
    box, name = conflict.field.box, conflict.field.name
    own, value = conflict.field.value, conflict.statement.value
    if conflict.restatement.aspect in (Aspect.DATE, Aspect.END):
        is_as_exact = own.date and (value.dates[0].day or not own.date.month)
        return Proposal(value=value, source=box.article.newest) if is_as_exact else None
    if own.quantity and not own.quantity.unit:  # the word after the text's figure is not the field's
        bare = Value.of_quantity(value.figures[0]._replace(unit=""))
        value = bare._replace(text=own_words(bare, box.article.reader.language), sources=value.sources)
    dated = dating(box, name, context)
    others = {}
    if dated and dated.field != name and value.as_of:
        others[dated.field] = Value.of_date(value.as_of)
    references = reference_field(box, name, context)
    return Proposal(value=value, source=box.article.newest, others=others, reference_field=references)


def _unblamed(conflict: Conflict) -> str:
    if conflict.against >= {Form.FIRST_SENTENCE, Form.CATEGORY}:
        return "contradiction-both"
    if conflict.statement.form is Form.CATEGORY and Form.FIRST_SENTENCE in conflict.backing:
        return "contradiction-category-alone"
    if conflict.statement.form is Form.FIRST_SENTENCE and Form.CATEGORY in conflict.backing:
        return "contradiction-first-sentence-alone"
    return "contradiction-same-date" if conflict.statement.value.as_of else _name(conflict.statement.form)


def _evidence(conflict: Conflict, context: Context) -> Evidence | None:
    field, statement, article = conflict.field, conflict.statement, conflict.field.box.article
    other = statement.value._replace(text=statement.value.text or own_words(statement.value))
    shown = Evidence(
        part=field,
        rule=conflict.restatement.rule,
        message=_unblamed(conflict),
        facts={"trigger": statement.field.name} if statement.field else {},
        quotes={"other": article.quote(other)},
        since=field.written_at,
        premises=[statement.field] if statement.field else [],
    )
    proposal, dated = _proposal(conflict, context), other.as_of and dating(field.box, field.name, context)
    if dated and other.as_of:
        facts = {"as_of": in_words(other.as_of), "old_as_of": in_words(dated.date)}
        shown = replace(shown, facts=facts, premises=[field.box.fields[dated.field]])
        if other.as_of.start > dated.date.end:
            return replace(shown, message="contradiction-newer", since=other.as_of.start, proposal=proposal)
        shown = replace(shown, asks_for_date=True)
    # The side that changed last is not the truer one: only two places outvote one.
    proposal = proposal if len(conflict.against) > 1 and not conflict.backing else None
    if swap := blame.text_edit(conflict):
        edit = article.source(swap.revision, swap.timestamp)
        shown = replace(shown, quotes={"other": quote(other, edit)}, since=swap.timestamp, sources=[edit])
        if proposal:
            shown = replace(shown, message="contradiction-text-changed")
        return replace(shown, proposal=proposal and replace(proposal, source=edit))
    if step := blame.other_field_edit(conflict):
        shown = replace(shown, since=step.time, sources=(edits := article.edits(step)))
        if proposal:
            shown = replace(shown, message="contradiction-field-changed")
        return replace(shown, proposal=proposal and replace(proposal, source=edits[-1]))
    if not ((step := blame.parting(field, statement.value, conflict)) and step.old):
        return shown
    if dated:  # the infobox has the newer figure
        return None
    quotes = {**shown.quotes, "old": article.quote(step.old)}
    return replace(shown, message=_name(statement.form, "behind"), quotes=quotes, sources=article.edits(step))


def _open_terms(box: Box, context: Context) -> Iterator[Evidence]:
    for field, start in terms.open_terms(box).items():
        end = terms.outlived(field, start, context)
        if end and end.date and (not end.is_death or box.article.subject.death(context.clock.now)):
            yield Evidence(
                part=field,
                case="open after the end",
                message="contradiction-died" if end.is_death else "contradiction-ended",
                facts={"end": in_words(end.date)},
                since=end.date.start,
                premises=[end.field] if end.field else [],
                ready_at=people.death_settles(box.article) if end.is_death else 0,
            )
        elif other := terms.closed_in_first_sentence(field, start, context):
            yield Evidence(
                part=field,
                case="closed in first sentence",
                message="contradiction-closed",
                quotes={"other": box.article.quote(other)},
                since=other.dates[0].start,
            )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    above: set[str] = set()
    for box in article.boxes:
        index = restatements(box, context.rules)
        restated = [field for name, field in box.filled.items() if field_key(name) in index]
        # The text is about the first infobox: a later one with the same field is of a remake or a member.
        first = [field for field in restated if field_key(field.name) not in above]
        above.update(map(field_key, box.filled))
        found = date_conflicts.conflicts(first, index)
        of_dates = (conflict for conflict in found if not article.subject.denies_death(conflict.field))
        conflicts = (*of_dates, *figure_conflicts.conflicts(first, index, context))
        yield from filter(None, (_evidence(conflict, context) for conflict in conflicts))
        if article.main_boxes.get(box.family) is box:
            yield from _open_terms(box, context)
        yield from holders.departures(box, context)


DETECTOR = Detector(
    kind=KIND,
    description="The infobox and the rest of the article disagree.",
    tier=Tier.STALE,
    order=20,
    reads_text=True,
    messages=_MESSAGES,
    check=_check,
    threshold=learning.MIN_SUPPORT,
    measured=Measured(true=78, judged=89),
    learn=learning.learn,
    pool=learning.pool,
)
