"""The article disagrees with its own infobox. The modules beside this one find where."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ...document import Article, Box, Category, Sentence, quote
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...fixes import Proposal
from ...records import LONG, Quote, Tier
from ...wikitext.values import Value, own_words
from .. import people
from ..age.dated_fields import in_words
from ..dating import Dating, dating, reference_field
from ..outside.basis import is_census, marks_in, marks_of
from . import (
    blame,
    counts,
    date_conflicts,
    ended,
    figure_conflicts,
    holders,
    learning,
    names,
    terms,
    votes,
)
from .mending import mending
from .restatements import KIND, Conflict, Form, Restatements, field_key, restatements
from .votes import Tally, Vote, Where

_BEHIND = "This was changed from {old} on {date}, but "
_FOLLOW = "If that edit was right, the rest of the article needs it too."
_PLACES = {
    Form.FIRST_SENTENCE: "the first sentence says {other}",
    Form.CATEGORY: "the article's category says {other}",
    Form.FIELD: "“{trigger}” says {other}",
    Form.ARGUMENT: "the template in “{trigger}” counts from {other}",
    Form.SENTENCE: "a sentence of the text says {other}",
}


_ODD = {
    Where.INFOBOX: "The infobox says {said}",
    Where.FIRST_SENTENCE: "For “{trigger}”, the first sentence says {value}",
    Where.CATEGORY: "For “{trigger}”, the category says {said}",
    Where.FIELD: "For “{trigger}”, this says {said}",
    Where.ARGUMENT: "For “{trigger}”, the template in “{field}” counts from {value}",
    Where.SENTENCE: "For “{trigger}”, a sentence of the text says {value}",
}
_OTHERS = "all other places say {agreed}: {places}."
_SPLIT = "The article is split. Places that give {value}: {ours}. Places that give {other}: {theirs}."
_UNSOURCED = "contradiction-unsourced"


def _name(form: str, case: str = "") -> str:
    return "-".join(filter(None, (KIND, form.replace("_", "-"), case)))


_MESSAGES = {
    **{_name(form): f"{says.capitalize()}. One of the two is wrong." for form, says in _PLACES.items()},
    **{_name(form, "behind"): _BEHIND + f"{says}. {_FOLLOW}" for form, says in _PLACES.items()},
    **{_name(where.name.lower(), "place"): where.value for where in Where},
    **{_name(where.name.lower(), "odd"): f"{says}, but {_OTHERS}" for where, says in _ODD.items()},
    "contradiction-split": _SPLIT,
    "contradiction-split-three": _SPLIT + " Places that give {third}: {neither}.",
    _UNSOURCED: "No source is cited for this date. Of a living person, it needs one or should go.",
    "contradiction-newer": "This figure is for {old_as_of}, but the text gives {expected} for {as_of}.",
    "contradiction-same-date": "For the same date, {as_of}, the text gives {other}. One of the two is wrong.",
    "contradiction-died": "This is left open, but the article dates its subject's death to {end}.",
    "contradiction-ended": "This is left open, but the article dates its subject's end to {end}.",
    "contradiction-closed": "This is left open, but the first sentence says that it ended ({other}).",
    "contradiction-holder-died": "The linked article dates their death to {end}.",
    "contradiction-holder-left": "The linked article says that their time in this post ended ({end}).",
}


def _newer_figure(conflict: Conflict, dated: Dating, context: Context) -> Proposal:
    box, name = conflict.field.box, conflict.field.name
    own, value = conflict.field.value, conflict.statement.value
    others = {dated.field: Value.of_date(value.as_of)} if dated.field != name and value.as_of else {}
    if own.quantity and not own.quantity.unit:  # the word after the text's figure is not the field's
        bare = Value.of_quantity(value.figures[0]._replace(unit=""))
        value = bare._replace(text=own_words(bare, box.article.reader.language), sources=value.sources)
    references = reference_field(box, name, context)
    return Proposal(value=value, source=box.article.newest, others=others, reference_field=references)


def _is_estimate_for_census(conflict: Conflict, dated: Dating) -> bool:
    box = conflict.field.box
    marks = marks_of(conflict.field) + marks_of(box.fields[dated.field])
    return is_census(marks) and not is_census(
        marks_in(box.article.profile.language, *conflict.statement.words)
    )


def _tied(conflict: Conflict) -> Evidence:
    """Shows both sides, and the edit that parted them. The side that changed last is not the truer one."""
    field, statement, article = conflict.field, conflict.statement, conflict.field.box.article
    other = statement.value._replace(text=statement.value.text or own_words(statement.value))
    shown = Evidence(
        part=field,
        rule=conflict.restatement.rule,
        message=_name(statement.form),
        facts={"trigger": statement.field.name} if statement.field else {},
        quotes={"other": article.quote(other)},
        since=field.written_at,
        premises=[statement.part or statement.field] if statement.field else [],
    )
    if swap := blame.text_edit(conflict):
        edit = article.source(swap.revision, swap.timestamp)
        return replace(shown, quotes={"other": quote(other, edit)}, since=swap.timestamp, sources=[edit])
    if step := blame.other_field_edit(conflict):
        return replace(shown, since=step.time, sources=article.edits(step))
    if (step := blame.parting(field, statement.value, conflict)) and step.old:
        quotes, message = {**shown.quotes, "old": article.quote(step.old)}, _name(statement.form, "behind")
        return replace(shown, message=message, quotes=quotes, sources=article.edits(step))
    return shown


def _of_figure(conflict: Conflict, context: Context) -> Evidence | None:
    field, as_of, shown = conflict.field, conflict.statement.value.as_of, _tied(conflict)
    if not (as_of and (dated := dating(field.box, field.name, context))):
        return shown
    facts = {"as_of": in_words(as_of), "old_as_of": in_words(dated.date)}
    shown = replace(shown, facts=facts, premises=[field.box.fields[dated.field]])
    if as_of.start > dated.date.end:
        if _is_estimate_for_census(conflict, dated):
            return None  # both are right
        newer = replace(shown, message="contradiction-newer", since=as_of.start, sources=())
        quotes = {"other": field.box.article.quote(conflict.statement.value)}
        return replace(newer, quotes=quotes, proposal=_newer_figure(conflict, dated, context))
    is_updated = "old" in shown.quotes  # the infobox has the newer figure
    return None if is_updated else replace(shown, message="contradiction-same-date", asks_for_date=True)


def _places(votes: Sequence[Vote]) -> str:
    return ", ".join(dict.fromkeys(vote.where.value for vote in votes))


def _spelled(value: Value, article: Article) -> Quote:
    return article.quote(value._replace(text=value.text or own_words(value, article.reader.language)))


def _outvoted(conflict: Conflict, odd: Vote, others: Sequence[Vote], tied: Evidence, now: int) -> Evidence:
    article, part, right = conflict.field.box.article, odd.parts[0], votes.most_exact(others).date
    proposal = mending(conflict, odd, others, right, now)
    shows = odd.value._replace(text=part.name) if isinstance(part, Category) else odd.value
    agreed = proposal.value if proposal else Value.of_date(right)
    return replace(
        tied,
        part=part,
        shows=shows if isinstance(part, Category | Sentence) else None,
        message=_name(odd.where.name.lower(), "odd"),
        facts={"trigger": conflict.field.name, "places": _places(others)},
        quotes={"said": _spelled(odd.value, article), "agreed": _spelled(agreed, article)},
        sources=[*tied.sources, *(vote.source for vote in others if vote.source)],
        premises=[other for vote in others for other in vote.parts],
        proposal=proposal,
    )


def _split(tally: Tally, tied: Evidence, article: Article) -> Evidence:
    third = [vote for vote in tally.neither if vote.date == tally.neither[0].date]
    sides = {"ours": tally.ours, "theirs": tally.theirs, "neither": third}
    return replace(
        tied,
        message="contradiction-split-three" if third else "contradiction-split",
        facts={name: _places(side) for name, side in sides.items()},
        quotes={**tied.quotes, **({"third": _spelled(third[0].value, article)} if third else {})},
        sources=[*tied.sources, *(vote.source for side in tally for vote in side if vote.source)],
    )


def _of_date(conflict: Conflict, index: Restatements, context: Context) -> Evidence | None:
    field, fact, now = conflict.field, conflict.restatement.fact, context.clock.now
    tally, subject = votes.count(conflict, index[field_key(field.name)], context), field.box.article.subject
    if subject.denies_death(field) or (fact.loose and len(tally.ours) < 2):
        return None
    found = _tied(conflict)
    # A vandal can change two places at once, so a majority that one edit made must stand for long.
    is_young = found.sources and found.since + LONG > now
    is_left_behind = "old" in found.quotes
    if (verdict := tally.verdict) and not (is_young and (verdict[1] is tally.ours) == is_left_behind):
        found = _outvoted(conflict, *verdict, found, now)
    elif sum(len({vote.where for vote in side}) for side in tally) > 2 and not is_left_behind:
        found = _split(tally, found, field.box.article)
    is_cited = any(vote.is_cited for side in tally for vote in side)
    is_unsourced = fact.private and not is_cited and subject.may_be_alive(now)
    return replace(found, remarks=[_UNSOURCED] if is_unsourced else [])


def _open_terms(box: Box, context: Context) -> Iterator[Evidence]:
    for field, start in terms.open_terms(box).items():
        end = terms.outlived(field, start, context)
        if end and end.date and (not end.is_death or box.article.subject.death(context.clock.now)):
            closing = Proposal(value=Value.of_date(end.date), source=box.article.newest)
            yield Evidence(
                part=field,
                case="open after the end",
                message="contradiction-died" if end.is_death else "contradiction-ended",
                facts={"end": in_words(end.date)},
                since=end.date.start,
                premises=[end.field] if end.field else [],
                ready_at=people.death_settles(box.article) if end.is_death else 0,
                # An office whose end was never entered may have ended long before.
                proposal=closing if end.is_death and terms.lasted_until_death(field) else None,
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
        of_dates = (_of_date(conflict, index, context) for conflict in date_conflicts.conflicts(first, index))
        of_figures = figure_conflicts.conflicts(first, index, context)
        yield from filter(None, (*of_dates, *(_of_figure(conflict, context) for conflict in of_figures)))
        if article.main_boxes.get(box.family) is box:
            yield from _open_terms(box, context)
        yield from holders.departures(box, context)
    # The text is about the first infobox.
    for box in islice(article.main_boxes.values(), 1):
        for find in counts.passed, ended.still_current, names.other_names:
            yield from find(box, context)


DETECTOR = Detector(
    kind=KIND,
    description="The infobox and the rest of the article disagree.",
    tier=Tier.STALE,
    order=20,
    reads_text=True,
    messages=_MESSAGES | counts.MESSAGES | ended.MESSAGES | names.MESSAGES,
    check=_check,
    threshold=learning.MIN_SUPPORT,
    measured=Measured(true=78, judged=89),
    learn=learning.learn,
    pool=learning.pool,
)
