"""What a row says of its figures and of its fix, so that nothing in the diff comes as a surprise."""

from collections.abc import Sequence
from typing import NamedTuple

from ...document import Box
from ...fixes.dependents import filled, how_to_fix
from ...fixes.new_figure import arrows_in
from ...records import Replacement
from ...wikitext.values import Quantity, Value, own_words
from ..age.dated_fields import in_words
from .old_figures import Cites
from .proof import names_for
from .updates import Update

_LATER = "This figure is for {was}; the {publisher} has one for {as_of}."
_CHANGES = {
    "official": _LATER,
    "official-together": _LATER + " The same goes for {others}.",
    "official-added": _LATER + " This one stays, and {expected} belongs beside it in “{into}”.",
    "official-added-years": _LATER
    + " This one stays, and {count} later years belong below it, up to {expected} in “{into}”.",
}
_TREND = " The trend shown is against the publisher's previous figure, not the page's: {trends}."

MESSAGES = {
    **_CHANGES,
    **{f"{name}-trend": text + _TREND for name, text in _CHANGES.items()},
    "official-same": "The figure is the same in both years.",
    "official-ranks": "The fix removes ranks that it cannot update.",
    "official-recited": "The page cites another source for the old figure; the fix cites this one.",
}


class Told(NamedTuple):
    """The parts of `Evidence` that tell of a change."""

    message: str
    facts: dict[str, str]
    remarks: list[str]


def shown(figure: Quantity, update: Update) -> Value:
    """A figure for an update's field, with the bot's words for it."""
    value = Value.of_quantity(figure)
    return value._replace(text=own_words(value, update.match.old.field.box.article.reader.language))


def main_update(new: Sequence[Update]) -> Update:
    """The one whose figure the row proposes."""
    return new[-1] if new[0].match.old.is_yearly else new[0]


def _direction(move: float) -> int:
    return (move > 0) - (move < 0)


def seen_direction(update: Update) -> int:
    """Whether the diff shows a rise (1), a fall (-1) or the same figure (0)."""
    return _direction(round((update.quantity.amount - update.match.old.figure.amount), 6))


def _trend(update: Update, fix: Sequence[Replacement]) -> str:
    """The figure that its arrow or its word for the change compares with, if the diff suggests another."""
    old, patch = update.match.old, {part.place.field: part.new for part in fix}
    text = patch.get(update.name, old.field.box.wikitexts.get(update.name, ""))
    has_trend = arrows_in(text) or filled(old.field.box, (old.how.change_in,))
    if not (fix and has_trend and update.previous) or _direction(update.move) == seen_direction(update):
        return ""
    # The page may name a period after the year before its end.
    year = names_for(update.previous.end)[0] + update.as_of.year - names_for(update.figure.end)[0]
    figure = shown(update._replace(figure=update.previous).in_field, update).text
    return f"“{update.name}” was {figure} in {year}"


def ranks_removed(box: Box, fix: Sequence[Replacement]) -> list[str]:
    """The remark for a fix that empties ranks, if this one does."""
    dropped = {name for part in fix for name in filled(box, how_to_fix(box, part.place.field).drops)}
    emptied = (box.fields[part.place.field] for part in fix if part.place.field in dropped and not part.new)
    return ["official-ranks"] * any(any(map(str.isdigit, field.value.text)) for field in emptied)


def _other(update: Update, main: Update) -> str:
    year = "" if update.as_of == main.as_of else f" for {in_words(update.as_of)}"
    return f"“{update.name}” ({shown(update.in_field, update).text}{year})"


def told(new: Sequence[Update], fix: Sequence[Replacement]) -> Told:
    """Of some updates and their fix, which may be empty. The fact `into` is there if the old figure stays."""
    old, main = new[0].match.old, main_update(new)
    trends = "; ".join(filter(None, (_trend(update, fix) for update in (new[:1] if old.is_yearly else new))))
    facts, stays = {"trends": trends} if trends else {}, main.is_added or old.is_yearly
    if stays:
        message = "official-added-years" if old.is_yearly and new[1:] else "official-added"
        facts |= {"into": main.name, "count": str(len(new))}
    else:
        message = "official-together" if new[1:] else "official"
        facts |= {"others": ", ".join(_other(update, main) for update in new[1:])}
    is_recited = any(update.match.old.cites is Cites.ANOTHER and not update.is_added for update in new)
    remarks = ["official-same"] * (not stays and not seen_direction(main))
    remarks += ranks_removed(old.field.box, fix) + ["official-recited"] * is_recited
    return Told(message + "-trend" * bool(trends), facts, remarks)
