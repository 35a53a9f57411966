"""A value or a sentence carries its own date, and that is too long ago."""

from collections.abc import Iterator
from dataclasses import replace

from ...document import Article, Box
from ...document.dated_facts import dated_facts, update_requests
from ...document.plans import plans
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...records import DAY, YEAR, Tier, year_of
from ...wikitext.values import Date
from ..dating import KIND, dating, ending, known
from . import cohorts, learning, undated
from .cited_page import cited_page
from .dated_fields import (
    GRACE,
    DatedField,
    aging_fields,
    doubt,
    excuse,
    figure,
    figures,
    in_words,
    old_groups,
)
from .sentence_rows import against

_AGED = "This value is for {as_of}, over {years} years ago, so a newer one probably exists."
_TOO_RECENT = "it is too recent to be due"
_PROSE_KEEPS = 5  # years
_COUNT_KEEPS = 12  # for a number of inhabitants, which may be a latest census


def _still_good(old: DatedField, context: Context) -> str:
    """Why no newer value can be expected yet, as a clause for editors; or ""."""
    keeps = old.profile.keeps
    if not keeps:
        return "nothing tells how long it keeps"
    if old.age <= undated.KEEPS.get(old.clue, 0):
        return _TOO_RECENT
    if not old.profile.census:
        return "" if old.age > keeps + GRACE else _TOO_RECENT
    if cohorts.is_latest_count(old, context):
        return "its country has published no later census"
    counted = cohorts.country(old, context)
    if cohorts.later_census(old, context) or (counted and counted.keeps and old.age > counted.keeps + GRACE):
        return ""
    # A country can skip a census. And a year that is only a bound cannot be compared with others.
    if old.clue.is_bound or not (peers := cohorts.cohort(old, context)):
        is_outlived = old.age > 2 * keeps and not (old.clue.is_bound and counted)
        return "" if is_outlived else "no later count is known to have been made"
    if peers.has_moved_on(old):
        return ""
    return "few comparable pages have a newer figure, so it may be the latest count"


def _evidence(old: DatedField, due: list[DatedField], context: Context) -> Evidence:
    """One source updates all that are due together, so the first is listed and names the others."""
    keeps, message = old.profile.keeps, "aged-date" if old.profile.stamp else "aged"
    facts: dict[str, str | int] = {"as_of": in_words(old.date), "years": int(old.age)}
    since = old.date.end + int(min(keeps, old.age) * YEAR)
    if old.profile.stamp and old.profile.covers:
        message, facts["covers"] = "aged-covered", old.profile.covers
        facts["as_of"] = in_words(old.date._replace(day=0))
    if census := cohorts.later_census(old, context):
        message, facts["census"], since = "aged-census", census, Date(census).end
    if message == "aged" and old is due[0] and len(due) > 1:
        message, facts["others"] = "aged-together", ", ".join(f"“{other.field.name}”" for other in due[1:])
    listed_with = f"it is due too, and is listed with “{due[0].field.name}”"
    return Evidence(
        part=old.field,
        message=undated.message(old.clue, message),
        case=old.clue.value,
        facts=facts,
        since=since,
        quotes=cited_page(old.field, context) if old is due[0] else {},
        premises=[old.dated_by],
        overdue=old.age / keeps,
        doubt=doubt(old, context) if old is due[0] else listed_with,
    )


def _in_box(box: Box, context: Context) -> Iterator[Evidence]:
    if not aging_fields(box, context):
        return
    dated = list(figures(box, context))
    for group in old_groups([*dated, *undated.figures(box, dated, context)]):
        due = [old for old in group if not _still_good(old, context)]
        yield from (_evidence(old, due, context) for old in due)


def _in_prose(article: Article, context: Context) -> Iterator[Evidence]:
    end = context.clock.end
    for sentence, date in update_requests(article):
        # The template takes a missing month or day for the first.
        if date.start + DAY < end:
            facts: dict[str, str | int] = {"as_of": in_words(date)}
            asked = Evidence(
                part=sentence, message="aged-request", case="request", facts=facts, since=date.start
            )
            yield against(sentence, 0, replace(asked, overdue=1 + (end - date.start) / YEAR))
    for sentence, date, start, counts_people, outlasts in dated_facts(article, year_of(end) - _PROSE_KEEPS):
        age, keeps = (end - date.end) / YEAR, _COUNT_KEEPS if counts_people else _PROSE_KEEPS
        if age > keeps and not sentence.update_after and (outlasts or not article.subject.ending(None, end)):
            facts, since = {"as_of": in_words(date), "years": int(age)}, date.end + keeps * YEAR
            old = Evidence(part=sentence, message="aged-sentence", case="as of", facts=facts, since=since)
            yield against(sentence, start, replace(old, overdue=age / keeps))


def _old_plans(article: Article, context: Context) -> Iterator[Evidence]:
    for sentence, written, start in plans(article):
        if (age := (context.clock.end - written.end) / YEAR) > _PROSE_KEEPS and not sentence.update_after:
            facts: dict[str, str | int] = {"as_of": written.year, "years": int(age)}
            since = written.end + _PROSE_KEEPS * YEAR
            old = Evidence(part=sentence, message="aged-plan", case="plan", facts=facts, since=since)
            yield against(sentence, start, replace(old, overdue=age / _PROSE_KEEPS))


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes:
        # The ending comes last, since it reads the text.
        yield from (evidence for evidence in _in_box(box, context) if not ending(box, context))
    yield from _in_prose(article, context)
    yield from _old_plans(article, context)


def _why_not_listed(box: Box, name: str, context: Context) -> str:
    if not (profile := known(box, name, context)):
        return ""
    if profile.record:
        return "It is a best-ever or historical figure, so its age means nothing."
    field = box.fields[name]
    if dated := figure(field, context):
        ended = ending(box, context)
        why = ended.words if ended else excuse(dated) or _still_good(dated, context) or _TOO_RECENT
        return f"It is for {in_words(dated.date)}, and {why}."
    for old in undated.figures(box, list(figures(box, context)), context):
        if old.field is field:
            why = excuse(old) or _still_good(old, context) or _TOO_RECENT
            return f"{undated.told(old)}, and {why}."
    if profile.keeps and not dating(box, name, context):
        return "It has no date, so its age cannot be told."
    return ""


DETECTOR = Detector(
    kind=KIND,
    description="A figure or a changing fact is dated longer ago than such things keep.",
    tier=Tier.DUE,
    order=70,
    messages={
        "aged": _AGED,
        "aged-together": _AGED + " Also old: {others}.",
        "aged-census": "This is for {as_of}, but the country held a census in {census}.",
        "aged-date": "This still shows {as_of}. Update it, and the details that go with it.",
        "aged-covered": "{covers} were last updated in {as_of}. Update them, and this date.",
        "aged-sentence": "This is as of {as_of}, over {years} years ago, so it has probably changed.",
        "aged-plan": "This still looks ahead, but it dates from about {as_of}, over {years} years ago.",
        "aged-request": "An editor asked for this to be updated after {as_of}.",
        **undated.MESSAGES,
    },
    check=_check,
    measured=Measured(true=219 + 108, judged=232 + 120),  # fields, and sentences
    learn=learning.learn,
    learns_first=True,
    why_not_listed=_why_not_listed,
)
