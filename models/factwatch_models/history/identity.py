"""Which infobox of one revision is which of the next."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ..records import Infobox

_SAME_TEMPLATE = 0.3  # worth as much as this share of equal values
_RENAMED = 0.3  # the likeness that it takes to be the same infobox under another name
_TOO_COMMON = 20  # a value that so many infoboxes of a page share tells none of them apart


def match(known: Mapping[int, Infobox], boxes: Sequence[Infobox]) -> list[int | None]:
    """For each box, the key of the known infobox that it continues, or None if it is new."""
    by_template = {old.template: key for key, old in known.items()}
    if len(known) == len(boxes) == len(by_template) and by_template.keys() == {box.template for box in boxes}:
        return [by_template[box.template] for box in boxes]
    if not known:
        return [None] * len(boxes)
    holders = defaultdict(list)
    for key, old in known.items():
        for trait in {*old.fields.items(), *old.fields.values(), (old.template,)}:
            holders[trait].append(key)
    pairs = []
    for index, box in enumerate(boxes):
        # Values count without their field too, since a new template often renames its fields.
        traits = {*box.fields.items(), *box.fields.values(), (box.template,)}
        telling = (holders[trait] for trait in traits if len(holders[trait]) < _TOO_COMMON)
        shared = Counter(key for keys in telling for key in keys)
        for key in shared.keys() | (known.keys() if len(known) < _TOO_COMMON else ()):
            old = known[key]
            size = min(len(old.fields), len(box.fields))
            same_names = len(old.fields.keys() & box.fields.keys()) / size
            score = shared[key] / (2 * size + 1) + same_names / 3
            score += _SAME_TEMPLATE * (old.template == box.template)
            if score >= _RENAMED:
                pairs.append((-score, key, index))
    keys: list[int | None] = [None] * len(boxes)
    taken = set()
    for _, key, index in sorted(pairs):
        if keys[index] is None and key not in taken:
            keys[index] = key
            taken.add(key)
    return keys
