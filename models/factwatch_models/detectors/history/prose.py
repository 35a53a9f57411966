"""The text was updated from X to Y, and the infobox still says X."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...document.document import Box, PageFacts, quote
from ...findings.evidence import FOLLOW, MIN_PAGES, Context, Detector, Evidence, Proposal, Sample
from ...history.timeline import Field
from ...records import Rule, Swap, Tier, day
from ...wikitext.values import Comparison, News, Value, compare_quantities, news

KIND = "prose"
_MAX_SWAPS = 500  # the newest of a page
_NOT_WORD = re.compile(r"\W+")
_YEAR = re.compile(r"\b\d{4}\b")


class Update(NamedTuple):
    swap: Swap
    old: Value
    new: Value


def _says(value: Value | None, words: Value) -> bool:
    """Whether the value is these words, give or take a unit or an aside."""
    if not value or not value.text:
        return False
    if words.date and value.date:
        return value.date.agrees(words.date)
    if words.quantity and value.quantity:
        stated = value.quantity if words.quantity.unit else value.quantity._replace(unit="")
        return compare_quantities(stated, words.quantity) is Comparison.SAME
    return value.text.replace("(", "\n").partition("\n")[0].strip().casefold() == words.text.casefold()


def _outline(text: str) -> str:
    return _NOT_WORD.sub("", text).casefold()


def _cues(swaps: Sequence[Swap]) -> set[str]:
    """A field that said what one of the swaps replaced has one of these in its outline."""
    return {year[0] if (year := _YEAR.search(swap.old)) else _outline(swap.old) for swap in swaps}


def _may_say(wikitext: str, cues: Iterable[str]) -> bool:
    """A quick test, which spares most values and swaps from being read."""
    outline = _outline(wikitext)
    return any(cue in outline for cue in cues)


def _updates(swaps: Sequence[Swap], page: PageFacts) -> list[Update]:
    read = page.reader.read
    told = [(one := Update(swap, read(swap.old), read(swap.new)), news(one.old, one.new)) for swap in swaps]
    # A sentence whose date went back now tells of the past, and rightly differs from the infobox.
    past = {one.swap.new_sentence for one, moved in told if moved is News.EARLIER}
    return [one for one, moved in told if moved and one.swap.new_sentence not in past]


def _concerns(field: Field, update: Update) -> bool:
    # Where the old words stay in the sentence, it was extended and not updated.
    swap = update.swap
    return swap.old not in swap.new_sentence and _says(field.at(swap.timestamp - 1), update.old)


def _learn(sample: Sample) -> Iterator[Rule]:
    followed: dict[str, list[bool]] = {}
    pages = defaultdict(set)
    for box in sample.boxes if sample.live else ():
        swaps = box.page.history.swaps[-_MAX_SWAPS:]
        cues = _cues(swaps)
        live = sample.live.intersection(box.fields) if swaps else ()
        names = [
            name for name in live if _may_say(" ".join(one.new for one in box.fields[name].changes), cues)
        ]
        updates = _updates(swaps, box.page) if names else []
        for name in names:
            field = box.fields[name]
            for swap in (one.swap for one in updates if _concerns(field, one)):
                outcomes = followed.setdefault(name, [])
                if swap.timestamp + FOLLOW <= sample.end:
                    outcomes.append(field.moved(swap.timestamp, swap.timestamp + FOLLOW))
                    pages[name].add(box.page.id)
    for name, outcomes in sorted(followed.items()):
        counted = outcomes if len(pages[name]) >= MIN_PAGES else []
        yield sample.rule(KIND, name, form="follows the text", hits=sum(counted), trials=len(counted))


def _is_about(box: Box, name: str, update: Update) -> bool:
    """A bare year turns up everywhere: its sentence must also hold a figure from the infobox."""
    swap, read = update.swap, box.page.reader.read_text
    if not update.old.date or not swap.old.isdecimal():
        return True
    figures = [
        Value.of_quantity(one)
        for text in (swap.old_sentence, swap.new_sentence)
        for one in read(text).figures
    ]
    others = [field.value for other, field in box.filled.items() if other != name and field.value.quantity]
    return any(_says(value, figure) for value in others for figure in figures)


def _chain(field: Field, updates: Sequence[Update]) -> list[Update]:
    """Those of the text's updates that lead away from the field's value."""
    chain: list[Update] = []
    for update in updates:
        if _says(field.value, update.new):
            chain = []  # the text went back
        elif update.swap.old == chain[-1].swap.new if chain else _concerns(field, update):
            chain.append(update)
    return chain


def _evidence(box: Box, rule: Rule, chain: Sequence[Update]) -> Evidence:
    page, told = box.page, chain[-1]
    swap, edit = told.swap, page.source(told.swap.revision, told.swap.timestamp)
    value = told.new
    if swap.new_link:
        value = Value.of_entity(swap.new_link)._replace(text=swap.new)
    elif value.quantity and not value.quantity.unit and (stated := box.fields[rule.field].value.quantity):
        value = value._replace(quantity=value.quantity._replace(unit=stated.unit))
    # The old words may be any vandal's, unless they are the field's own.
    said = partial(quote, source=edit, language=page.reader.language)
    old = box.quote(rule.field) if len(chain) == 1 else said(told.old, until=swap.timestamp)
    return Evidence(
        box=box,
        field=rule.field,
        rule=rule,
        message="prose",
        facts={"date": day(swap.timestamp)},
        quotes={"old": old, "new": said(told.new)},
        since=chain[0].swap.timestamp,
        sources=[edit],
        proposal=Proposal(value=value, source=edit),
        doubt="" if _is_about(box, rule.field, chain[0]) else "the sentence may be about something else",
    )


def _check(page: PageFacts, context: Context) -> Iterator[Evidence]:
    for box in page.boxes if page.history.swaps else ():
        swaps = page.history.swaps[-_MAX_SWAPS:]
        cues = _cues(swaps)
        for rule in context.rules.of(KIND, box.family):
            if (field := box.filled.get(rule.field)) and _may_say(field.raw, cues):
                later = [swap for swap in swaps if swap.timestamp > field.steps[-1].time]
                if chain := _chain(field, _updates(later, page)):
                    yield _evidence(box, rule, chain)


DETECTOR = Detector(
    kind=KIND,
    tier=Tier.STALE,
    order=55,
    threshold=0.8,
    reads_text=True,
    learn=_learn,
    check=_check,
    messages={"prose": "On {date} the text was changed from {old} to {new}, but the infobox was not."},
)
