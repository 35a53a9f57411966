"""The text was updated from X to Y, and the infobox still says X."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...records import Rule, Swap
from ...wikitext.news import News, news
from ...wikitext.old_values import Value, read_value
from ..timeline import Box, Field
from .base import FOLLOW, MIN_PAGES, Clock, Evidence, Sample

NAME = "prose"
THRESHOLD = 0.8
_MAX_SWAPS = 500  # the newest of a page


def _says(value: Value | None, words: Value) -> bool:
    """Whether the value is these words, give or take a unit or an aside."""
    if not value or not value.readable:
        return False
    if words.date and value.date:
        return value.date.agrees(words.date)
    if words.quantity:
        return value.quantity is not None and value.quantity.equals(words.quantity)
    return value.text.replace("(", "\n").partition("\n")[0].strip().casefold() == words.text.casefold()


def _updates(box: Box) -> list[tuple[Swap, Value, Value]]:
    swaps = [(swap, read_value(swap.old), read_value(swap.new)) for swap in box.page.swaps[-_MAX_SWAPS:]]
    # A sentence whose date went back now tells of the past, and rightly differs from the infobox.
    past = {swap.new_sentence for swap, old, new in swaps if old.dates and news(old, new) is News.EARLIER}
    return [(swap, old, new) for swap, old, new in swaps if news(old, new) and swap.new_sentence not in past]


def _concerns(field: Field, swap: Swap, old: Value) -> bool:
    # Where the old words stay in the sentence, it was extended and not updated.
    return _says(field.at(swap.timestamp - 1), old) and swap.old not in swap.new_sentence


def learn(sample: Sample) -> Iterator[Rule]:
    followed: dict[str, list[bool]] = {}
    pages = defaultdict(set)
    for box in sample.boxes:
        updates = _updates(box)
        for name in sample.live.intersection(box.fields) if updates else ():
            field = box.fields[name]
            for swap in (swap for swap, old, _ in updates if _concerns(field, swap, old)):
                outcomes = followed.setdefault(name, [])
                if swap.timestamp + FOLLOW <= sample.end:
                    outcomes.append(field.moved(swap.timestamp, swap.timestamp + FOLLOW))
                    pages[name].add(box.page.id)
    for name, outcomes in sorted(followed.items()):
        counted = outcomes if len(pages[name]) >= MIN_PAGES else []
        yield sample.rule(NAME, name, "", "follows the text", sum(counted), len(counted))


def _is_about(box: Box, name: str, swap: Swap) -> bool:
    """A bare year turns up everywhere: its sentence must also hold a figure from the infobox."""
    if not read_value(swap.old).date or not swap.old.isdecimal():
        return True
    numbers = read_value(swap.old_sentence).numbers + read_value(swap.new_sentence).numbers
    others = [field.value.quantity for other, field in box.filled().items() if other != name]
    return any(figure and figure.equals(number) for figure in others for number in numbers)


def check(box: Box, rules: Sequence[Rule], clock: Clock) -> Iterator[Evidence]:
    updates, filled = _updates(box), box.filled()
    for rule in rules:
        if not (field := filled.get(rule.field)):
            continue
        chain: list[Swap] = []
        for swap, old, new in updates:
            if swap.timestamp <= field.steps[-1].time:
                continue
            if _says(field.value, new):
                chain = []  # the text went back
            elif (chain and swap.old == chain[-1].new) or (not chain and _concerns(field, swap, old)):
                chain.append(swap)
        if chain:
            facts = {"old": chain[0].old, "new": chain[-1].new, "sentence": chain[-1].new_sentence}
            revisions = [swap.revision for swap in chain]
            doubt = "" if _is_about(box, rule.field, chain[0]) else "the sentence may be about something else"
            yield Evidence(rule, "prose", facts, chain[0].timestamp, revisions, chain[-1].new, doubt=doubt)
