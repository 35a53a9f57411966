"""The text was updated from X to Y, and the infobox still says X."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple

from ...document import Article, Field, quote
from ...document.mentions import states
from ...findings.evidence import FOLLOW, LEAPT, MIN_PAGES, Context, Detector, Evidence, Measured, Sample
from ...fixes import Proposal
from ...records import LONG, YEAR, Rule, Swap, Tier, day
from ...wikitext.values import News, Value, agrees, news
from ...wikitext.values.normal_words import MONTHS
from ...wikitext.values.plausibility import is_leap

KIND = "prose"
_MAX_SWAPS = 500  # the newest of a page


class _Update(NamedTuple):
    swap: Swap
    old: Value
    new: Value


@lru_cache(maxsize=4)
def _replaced_words(article: Article) -> set[str]:
    swaps = article.history.swaps[-_MAX_SWAPS:]
    return {word for swap in swaps for word in article.reader.normal.words(swap.old)}.difference(MONTHS)


def _may_say(article: Article, wikitext: str) -> bool:
    """Whether it has a word that an edit of the text replaced. That spares most values from being read."""
    return not _replaced_words(article).isdisjoint(article.reader.normal.vocabulary(wikitext))


@lru_cache(maxsize=4)
def _updates(article: Article, since: float = -inf) -> list[_Update]:
    read, swaps = article.reader.read, article.history.swaps[-_MAX_SWAPS:]
    updates = (_Update(swap, read(swap.old), read(swap.new)) for swap in swaps if swap.timestamp > since)
    told = [(update, news(update.old, update.new)) for update in updates]
    # A sentence whose date went back now tells of the past, and rightly differs from the infobox.
    past = {update.swap.new_sentence for update, moved in told if moved is News.EARLIER}
    return [update for update, moved in told if moved and update.swap.new_sentence not in past]


def _is_copy(value: Value, words: Value) -> bool:
    """Whether the text repeats a value. A figure that only rounds to it may be any other."""
    own, stated = value.quantity, words.quantity
    return agrees(value, words) and (
        not (own and stated) or own.amount in (stated.amount, stated.alternative)
    )


def _concerns(field: Field, update: _Update) -> bool:
    # Where the old words stay in the sentence, it was extended and not updated.
    was = None if update.swap.old in update.swap.new_sentence else field.at(update.swap.timestamp - 1)
    return was is not None and _is_copy(was, update.old)


def _learn(sample: Sample) -> Iterator[Rule]:
    followed: dict[str, list[bool]] = {}
    pages = defaultdict(set)
    for box in sample.boxes if sample.live else ():
        for name in sample.live.intersection(box.fields) if box.article.history.swaps else ():
            field = box.fields[name]
            if not _may_say(box.article, " ".join(change.new for change in field.changes)):
                continue
            for update in filter(partial(_concerns, field), _updates(box.article)):
                outcomes = followed.setdefault(name, [])
                if (time := update.swap.timestamp) + FOLLOW <= sample.end:
                    outcomes.append(field.moved(time, time + FOLLOW))
                    pages[name].add(box.article.id)
    for name, outcomes in sorted(followed.items()):
        counted = outcomes if len(pages[name]) >= MIN_PAGES else []
        yield sample.rule(KIND, name, form="follows the text", hits=sum(counted), trials=len(counted))


def _is_about(field: Field, update: _Update) -> bool:
    """A bare year turns up everywhere: its sentence must also hold a figure from the infobox."""
    swap, read = update.swap, field.box.article.reader.read_text
    if not update.old.date or not swap.old.isdecimal():
        return True
    figures = list(map(Value.of_quantity, read(swap.old_sentence).figures + read(swap.new_sentence).figures))
    others = (other.value for other in field.box.filled.values() if other is not field)
    return any(_is_copy(value, figure) for value in others if value.quantity for figure in figures)


def _chain(field: Field, updates: Sequence[_Update]) -> list[_Update]:
    """Those of the text's updates that lead away from the field's value."""
    chain: list[_Update] = []
    for update in updates:
        if agrees(field.value, update.new):
            chain = []  # the text went back
        elif update.swap.old == chain[-1].swap.new if chain else _concerns(field, update):
            chain.append(update)
    return chain


def _doubt(field: Field, chain: Sequence[_Update]) -> str:
    article, first, last = field.box.article, chain[0], chain[-1]
    if not _is_about(field, first):
        return "the sentence may be about something else"
    if is_leap(first.old, last.new, (last.swap.timestamp - field.written_at) // YEAR):
        return LEAPT
    if field.profile and not field.profile.varies:
        return "this fact does not change with time, so either side may be the wrong one"
    is_backed = any(states(article.reader, category.name, first.old) for category in article.categories)
    return "a category agrees with the infobox, so the text may be the wrong one" if is_backed else ""


def _evidence(field: Field, rule: Rule, chain: Sequence[_Update]) -> Evidence:
    article, told = field.box.article, chain[-1]
    swap, edit = told.swap, article.source(told.swap.revision, told.swap.timestamp)
    value = told.new
    if swap.new_link:
        value = Value.of_entity(swap.new_link)._replace(text=swap.new)
    elif value.quantity and not value.quantity.unit and (stated := field.value.quantity):
        value = value._replace(quantity=value.quantity._replace(unit=stated.unit))
    # The old words may be any vandal's, unless they are the field's own.
    said = partial(quote, source=edit, language=article.reader.language)
    old = field.quote if len(chain) == 1 else said(told.old, until=swap.timestamp)
    return Evidence(
        part=field,
        rule=rule,
        message="prose",
        facts={"date": day(swap.timestamp)},
        quotes={"old": old, "new": said(told.new)},
        since=chain[0].swap.timestamp,
        sources=[edit],
        proposal=Proposal(value=value, source=edit),
        doubt=_doubt(field, chain),
        # Nothing but time tells a new name from a vandal's.
        ready_at=0 if value.quantity or value.date else swap.timestamp + LONG,
    )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    for field, rule in context.fields_with_rules(article.boxes, KIND) if article.history.swaps else ():
        if _may_say(article, field.raw) and (chain := _chain(field, _updates(article, field.written_at))):
            yield _evidence(field, rule, chain)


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
