"""The article disagrees with its own infobox. `stale.mirrors` finds where; this module words it."""

from collections.abc import Iterator
from dataclasses import replace

from ...document.document import Box, PageFacts, quote
from ...findings.evidence import Context, Detector, Evidence, Proposal
from ...records import Rule, Tier
from ...wikitext.values import Value, own_words
from ..dating import dating, reference_field
from . import blame, date_conflicts, figure_conflicts, holders, learning, terms
from .known import Aspect
from .restatements import KIND, KNOWN, Conflict, Form, field_key, mirrors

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


MESSAGES = {
    **{
        _name(form): f"{says[0].upper()}{says[1:]}. One of the two is wrong."
        for form, says in _PLACES.items()
    },
    **{
        _name(form, "behind"): f"This was changed from {{old}} on {{date}}, but {says}. " + _FOLLOW
        for form, says in _PLACES.items()
    },
    "contradiction-both": "The first sentence and the article's category both say {other}.",
    "contradiction-category-alone": (
        "The article's category says {other}, though the first sentence agrees with the infobox."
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


def _proposal(box: Box, conflict: Conflict, context: Context) -> Proposal | None:
    """Only for a field that holds the one value: of a span or a list, the rest would be lost."""
    own, value = box.filled[conflict.field].value, conflict.statement.value
    if conflict.mirror.aspect in (Aspect.DATE, Aspect.END):
        is_as_exact = own.date and (value.dates[0].day or not own.date.month)
        return Proposal(value=value, source=box.page.newest) if is_as_exact else None
    if own.quantity and not own.quantity.unit:  # the word after the text's figure is not the field's
        bare = Value.of_quantity(value.figures[0]._replace(unit=""))
        value = bare._replace(text=own_words(bare, box.page.reader.language), sources=value.sources)
    dated = dating(box, conflict.field, context)
    is_dated_apart = dated and dated.field != conflict.field
    return Proposal(
        value=value,
        source=box.page.newest,
        others={dated.field: Value.of_date(value.as_of)} if dated and is_dated_apart and value.as_of else {},
        reference_field=reference_field(box, conflict.field, context),
    )


def _unblamed(conflict: Conflict) -> str:
    if conflict.against >= {Form.FIRST_SENTENCE, Form.CATEGORY}:
        return "contradiction-both"
    if conflict.statement.form is Form.CATEGORY and Form.FIRST_SENTENCE in conflict.backing:
        return "contradiction-category-alone"
    return "contradiction-same-date" if conflict.statement.value.as_of else _name(conflict.statement.form)


def _evidence(box: Box, conflict: Conflict, context: Context) -> Evidence | None:
    page, name, statement = box.page, conflict.field, conflict.statement
    other = statement.value._replace(text=statement.value.text or own_words(statement.value))
    facts: dict[str, str | int] = {"trigger": statement.field} if statement.field else {}
    premises = [statement.field] if statement.field else []
    dated = dating(box, name, context) if other.as_of else None
    if dated and other.as_of:
        facts = {
            "as_of": own_words(Value.of_date(other.as_of)),
            "old_as_of": own_words(Value.of_date(dated.date)),
        }
        premises = [dated.field]
    shown = Evidence(
        box=box,
        field=name,
        rule=conflict.mirror.rule,
        message=_unblamed(conflict),
        facts=facts,
        quotes={"other": page.quote(other)},
        since=box.filled[name].steps[-1].time,
        premises=premises,
    )
    proposal = _proposal(box, conflict, context)
    if dated and other.as_of and other.as_of.start > dated.date.end:
        return replace(shown, message="contradiction-newer", since=other.as_of.start, proposal=proposal)
    if proposal and (swap := blame.text_edit(box, conflict)):
        source = page.source(swap.revision, swap.timestamp)
        return replace(
            shown,
            message="contradiction-text-changed",
            quotes={"other": quote(other, source)},
            since=swap.timestamp,
            sources=[source],
            proposal=replace(proposal, source=source),
        )
    if proposal and (step := blame.other_field_edit(box, conflict)):
        edits = page.edits(step)
        proposal = replace(proposal, source=edits[-1])
        return replace(
            shown, message="contradiction-field-changed", since=step.time, sources=edits, proposal=proposal
        )
    if (step := blame.own_edit(box, conflict)) and step.old:
        if dated:  # the infobox has the newer figure
            return None
        quotes = {**shown.quotes, "old": page.quote(step.old)}
        return replace(
            shown, message=_name(statement.form, "behind"), quotes=quotes, sources=page.edits(step)
        )
    return shown


def _rule(box: Box, name: str, form: str) -> Rule:
    return Rule(kind=KIND, template=box.family, field=name, form=form, support=KNOWN)


def _open_terms(box: Box, context: Context) -> Iterator[Evidence]:
    if not (found := terms.open_terms(box)):
        return
    outlived = dict(terms.outlived(box, found, context))
    for term in found:
        if (end := outlived.get(term)) and end.date:
            yield Evidence(
                box=box,
                field=term.field,
                rule=_rule(box, term.field, "open after the end"),
                message="contradiction-died" if end.is_death else "contradiction-ended",
                facts={"end": own_words(Value.of_date(end.date))},
                since=end.date.start,
                premises=[end.field] if end.field and end.box is box else [],
            )
        elif other := terms.closed_in_first_sentence(box, term, context):
            yield Evidence(
                box=box,
                field=term.field,
                rule=_rule(box, term.field, "closed in first sentence"),
                message="contradiction-closed",
                quotes={"other": box.page.quote(other)},
                since=other.dates[0].start,
            )


def _departures(box: Box, context: Context) -> Iterator[Evidence]:
    for one in holders.departures(box, context):
        yield Evidence(
            box=box,
            field=one.field,
            rule=_rule(box, one.field, "holder died" if one.is_death else "holder left"),
            message="contradiction-holder-died" if one.is_death else "contradiction-holder-left",
            facts={"end": own_words(Value.of_date(one.date))},
            since=one.date.start,
            sources=[one.holder.newest],
        )


def check(page: PageFacts, context: Context) -> Iterator[Evidence]:
    for box in page.boxes:
        index = mirrors(box, context.rules)
        mirrored = {name: index[key] for name in box.filled if (key := field_key(name)) in index}
        for conflict in (
            *date_conflicts.conflicts(box, mirrored, index),
            *figure_conflicts.conflicts(box, mirrored, context),
        ):
            if evidence := _evidence(box, conflict, context):
                yield evidence
        yield from _open_terms(box, context)
        yield from _departures(box, context)


DETECTOR = Detector(
    kind=KIND,
    tier=Tier.STALE,
    order=20,
    reads_text=True,
    messages=MESSAGES,
    check=check,
    threshold=learning.MIN_SUPPORT,
    audited=0.876,  # docs/contradictions.md
    learn=learning.learn,
    pool=learning.pool,
)
