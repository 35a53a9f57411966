"""The text was updated from X to Y, and the infobox still says X."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...document import Article, Box, Field, quote
from ...findings.evidence import FOLLOW, MIN_PAGES, Context, Detector, Evidence, Measured, Sample
from ...fixes import Proposal
from ...records import Rule, Swap, Tier, day
from ...wikitext.values import News, Value, ValueReader, agrees, news
from ...wikitext.values.normal_words import MONTHS

KIND = "prose"
_MAX_SWAPS = 500  # the newest of a page


class Update(NamedTuple):
    swap: Swap
    old: Value
    new: Value


def _says(value: Value | None, words: Value) -> bool:
    return value is not None and agrees(value, words)


def _may_say(wikitext: str, swaps: Iterable[Swap], reader: ValueReader) -> bool:
    """Whether it has a word of what any of the swaps replaced. That spares most values from being read."""
    shown = reader.normal.vocabulary(wikitext).difference(MONTHS)
    return any(not shown.isdisjoint(reader.normal.words(swap.old)) for swap in swaps)


def _updates(swaps: Sequence[Swap], article: Article) -> list[Update]:
    read = article.reader.read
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
        swaps = box.article.history.swaps[-_MAX_SWAPS:]
        live = sample.live.intersection(box.fields) if swaps else ()
        names = [
            name
            for name in live
            if _may_say(" ".join(one.new for one in box.fields[name].changes), swaps, box.article.reader)
        ]
        updates = _updates(swaps, box.article) if names else []
        for name in names:
            field = box.fields[name]
            for swap in (one.swap for one in updates if _concerns(field, one)):
                outcomes = followed.setdefault(name, [])
                if swap.timestamp + FOLLOW <= sample.end:
                    outcomes.append(field.moved(swap.timestamp, swap.timestamp + FOLLOW))
                    pages[name].add(box.article.id)
    for name, outcomes in sorted(followed.items()):
        counted = outcomes if len(pages[name]) >= MIN_PAGES else []
        yield sample.rule(KIND, name, form="follows the text", hits=sum(counted), trials=len(counted))


def _is_about(box: Box, name: str, update: Update) -> bool:
    """A bare year turns up everywhere: its sentence must also hold a figure from the infobox."""
    swap, read = update.swap, box.article.reader.read_text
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
    article, told = box.article, chain[-1]
    swap, edit = told.swap, article.source(told.swap.revision, told.swap.timestamp)
    value = told.new
    if swap.new_link:
        value = Value.of_entity(swap.new_link)._replace(text=swap.new)
    elif value.quantity and not value.quantity.unit and (stated := box.fields[rule.field].value.quantity):
        value = value._replace(quantity=value.quantity._replace(unit=stated.unit))
    # The old words may be any vandal's, unless they are the field's own.
    said = partial(quote, source=edit, language=article.reader.language)
    old = box.fields[rule.field].quote if len(chain) == 1 else said(told.old, until=swap.timestamp)
    return Evidence(
        part=box.fields[rule.field],
        rule=rule,
        message="prose",
        facts={"date": day(swap.timestamp)},
        quotes={"old": old, "new": said(told.new)},
        since=chain[0].swap.timestamp,
        sources=[edit],
        proposal=Proposal(value=value, source=edit),
        doubt="" if _is_about(box, rule.field, chain[0]) else "the sentence may be about something else",
    )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for box in article.boxes if article.history.swaps else ():
        swaps = article.history.swaps[-_MAX_SWAPS:]
        for rule in context.rules.of(KIND, box.family):
            if (field := box.filled.get(rule.field)) and _may_say(field.raw, swaps, article.reader):
                later = [swap for swap in swaps if swap.timestamp > field.written_at]
                if chain := _chain(field, _updates(later, article)):
                    yield _evidence(box, rule, chain)


DETECTOR = Detector(
    kind=KIND,
    description="The article's text was updated, and the infobox was not.",
    measured=Measured(true=14, judged=14, by_replay=True),
    tier=Tier.STALE,
    order=55,
    threshold=0.8,
    reads_text=True,
    learn=_learn,
    check=_check,
    messages={"prose": "On {date} the text was changed from {old} to {new}, but the infobox was not."},
)
