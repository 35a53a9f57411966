"""The filters that see only the two values and the edit. Each is named by why it drops a swap."""

import re
from collections.abc import Callable

from rapidfuzz.distance import OSA, LCSseq

from ..wikitext.plain import UNKNOWN
from ..wikitext.values import Comparison, Date, Quantity, compare_quantities
from ..wikitext.words import fold
from .candidates import Candidate
from .english.places import lies_in
from .english.wordnet import PERSON, WordNet
from .mentions import dates, figures, years
from .summaries import read_summary
from .words import ENGLISH, content, vocabulary, words

MAX_TYPO = 2  # edits; the paper keeps entity swaps from a distance of three

_ROUND = 1000  # from which a figure that ends in 00 is taken to be rounded
_ERAS = {"bce": "bc", "ce": "ad"}
_ROMAN = re.compile(r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})")
_TITLES = vocabulary(
    "mr mrs ms dr sir lord lady prof professor president general gen king queen saint st jr sr junior senior"
)
_ABUSE = re.compile(
    r"\b(?:fuck\w*|shit\w*|poo+p?\w?|penis\w*|fag(?:got)?s?|cunts?|bitch\w*|ass(?:hole)?s?|butts?|boobs?|farts?"
    r"|lol+|ha(?:ha)+|idiots?|stupid|retard\w*|sucks?|dumb\w*|losers?"
    r"|(?:your|ur|yo) m[ou]m\w*)\b|([a-hj-wyz])\1{3}",
    re.I,
)
_NO_DAY = re.compile(r"\b(?:3[2-9]|[4-9]\d)\b")
_NOT_PROSE = re.compile(r"\(UTC\)|^(?:see also|main articles?|see|for more)\b|\b(?:ISBN|ISSN|pp?\.) ?$", re.I)


def _letters(text: str) -> str:
    return "".join(_ERAS.get(word, word) for word in words(text.replace(".", "")) if word != "s")


def differing(one: Candidate) -> tuple[list[str], list[str]]:
    """The words that only the old value has, and those that only the new one has."""
    old, new = content(one.wrong), content(one.right)
    return [word for word in old if word not in new], [word for word in new if word not in old]


def no_claim(one: Candidate, wordnet: WordNet) -> bool:
    """Signatures, pointers to other pages, footnote marks, page numbers and placeholders."""
    marked = one.before.endswith("[") and one.after.startswith("]")
    unknown = any(sign in one.wrong + one.right for sign in (UNKNOWN, "?", "\ufffd"))
    if one.field and (one.swap.kind == "entity" and any(map(str.isdigit, one.wrong + one.right))):
        return True
    return marked or unknown or bool(_NOT_PROSE.search(one.before) or "(UTC)" in one.after)


def vandalism(one: Candidate, wordnet: WordNet) -> bool:
    """Vandalism, and its repair."""
    values = f"{one.wrong} {one.right}"
    no_such_day = one.is_time and not one.wrong.isdecimal() and _NO_DAY.search(values) and years(values)
    return bool(read_summary(one.edit.comment).reverts or _ABUSE.search(values) or no_such_day)


def _same_times(one: Candidate) -> bool:
    """One date in more or less detail, a decade and a year in it, or 1936–39 and "1936 to 1939"."""
    old, new = (re.sub(r"\D", "", value) for value in (one.wrong, one.right))
    if one.wrong.endswith("0s") != one.right.endswith("0s") and len(old) == len(new) == 4:
        return old[:3] == new[:3]
    if one.wrong.endswith("0s") and one.right.endswith("0s") and len(old) != len(new):
        return old[-2:] == new[-2:]
    sides = (one.swap.old_sentence, one.old_span), (one.swap.new_sentence, one.new_span)
    was, now = (
        [found.date for found in dates(sentence) if found.start < end and start < found.end]
        for sentence, (start, end) in sides
    )
    return bool(was and now) and (
        all(map(Date.agrees, was, now)) or all(map(Date.agrees, was[::-1], now[::-1]))
    )


def _is_round(found: list[Quantity]) -> bool:
    return all(figure.amount >= _ROUND and figure.amount % 100 == 0 for figure in found)


def _same_amounts(one: Candidate) -> bool:
    if re.sub(r"\D", "", one.wrong) == re.sub(r"\D", "", one.right) != "":
        return True
    was, now = figures(one.wrong), figures(one.right)
    if len(was) != len(now):
        return True
    if not was:
        return not any(map(ENGLISH.is_number_word, words(one.wrong)))
    # 48,000 may be 48,213 rounded; but who calls it wrong does not mean that.
    if not read_summary(one.edit.comment).fixes and (_is_round(was) != _is_round(now)):
        was, now = ([figure._replace(approximate=True) for figure in side] for side in (was, now))
    return all(compare_quantities(a, b) is Comparison.SAME for a, b in zip(was, now, strict=True))


def formatting(one: Candidate, wordnet: WordNet) -> bool:
    """The same value in other letters, digits or order, or with more or less detail."""
    if one.swap.kind != "number":
        reordered = sorted(words(one.wrong)) == sorted(words(one.right))
        return reordered or _letters(one.wrong) == _letters(one.right)
    if _same_times(one):
        return True
    if one.is_time:
        old, new = (
            [word for word in side if word[0].isdigit() or ENGLISH.month_of(word)] for side in differing(one)
        )
        return not old or not new
    return not all(differing(one)) or _same_amounts(one)


def wording(one: Candidate, wordnet: WordNet) -> bool:
    """A pronoun, or a word for a person that stands for a name, as "the senator" does."""
    values = one.wrong, one.right
    if one.swap.kind == "number":
        return False
    if any(re.fullmatch(r"[Tt]he \w+", value) and wordnet.category(value[4:]) == PERSON for value in values):
        return True
    return any(not content(value) and not (value.isupper() and len(value) > 1) for value in values)


def substring(one: Candidate, wordnet: WordNet) -> bool:
    """One name is part of the other."""
    if one.field and one.wrong.count(",") != one.right.count(",") and one.swap.kind == "entity":
        return True  # a list or an address grew or shrank
    return one.swap.kind == "entity" and any(set(part) <= _TITLES for part in differing(one))


def _abbreviates(short: str, long: str) -> bool:
    letters = _letters(short)
    initials = "".join(word[0] for word in words(long))
    if len(words(long)) > len(words(short.replace(".", ""))) and len(letters) > 1:
        capitals = "".join(filter(str.isupper, short)).lower()
        if len(capitals) > 1 and LCSseq.similarity(capitals, initials) >= max(2, len(capitals) - 1):
            return True
    is_short = short.replace(".", "").isupper() and not long.isupper()
    return (
        is_short
        and letters[:1] == initials[:1]
        and LCSseq.similarity(letters, _letters(long)) == len(letters)
    )


def same_referent(one: Candidate, wordnet: WordNet) -> bool:
    """Another name for the same thing: one link target, an abbreviation, or initials."""
    swap = one.swap
    if swap.kind == "number":
        return False
    targets = [fold(link.partition("#")[0]) for link in (swap.old_link, swap.new_link)]
    if targets[0] and targets[0] == targets[1]:
        return True
    if targets[0] == fold(one.right) or targets[1] == fold(one.wrong):
        return True
    old, new = differing(one)
    initialled = (
        old[0][0] == new[0][0] and min(len(old[0]), len(new[0])) == 1 and not _ROMAN.fullmatch(old[0])
    )
    return initialled or _abbreviates(one.wrong, one.right) or _abbreviates(one.right, one.wrong)


def spelling(one: Candidate, wordnet: WordNet) -> bool:
    """A few letters differ, and not as they do between Iran and Iraq, or Henry II and Henry III."""
    if one.swap.kind == "number":
        return False
    old, new = map(" ".join, differing(one))
    if _ROMAN.fullmatch(old) and _ROMAN.fullmatch(new):
        return False
    distance, size = OSA.distance(old, new), max(len(old), len(new))
    if distance > max(MAX_TYPO, size // (3 if old[0] == new[0] else 5)) or 2 * distance > size:
        return False
    if size <= 4 and one.wrong.isupper() and one.right.isupper():
        return sorted(old) == sorted(new) or len(old) != len(new)
    senses = [{sense.id for sense in wordnet.named(name)} for name in (one.wrong, one.right)]
    return not all(senses) or not senses[0].isdisjoint(senses[1]) or read_summary(one.edit.comment).respells


def synonym(one: Candidate, wordnet: WordNet) -> bool:
    """By WordNet, the two mean the same, or one is a kind of the other."""
    if one.swap.kind == "number":
        return False
    for pair in (one.wrong, one.right), tuple(map(" ".join, differing(one))):
        was, now = (wordnet.named(phrase) or wordnet.senses(phrase) for phrase in pair)
        for mine, theirs in (was, now), (now, was):
            reached = {sense.id for sense in mine} | wordnet.above(mine[:1], "@", depth=1)
            if any(sense.id in reached for sense in theirs):
                return True
    return False


def containment(one: Candidate, wordnet: WordNet) -> bool:
    """One place lies in the other."""
    old, new = (value.removeprefix("The ") for value in (one.wrong, one.right))
    return one.swap.kind == "entity" and (lies_in(old, new, wordnet) or lies_in(new, old, wordnet))


# The cheapest first. Those from `same_referent` on rely on both names having a word of their own.
FILTERS: dict[str, Callable[[Candidate, WordNet], bool]] = {
    "no claim": no_claim,
    "vandalism": vandalism,
    "formatting": formatting,
    "wording": wording,
    "substring": substring,
    "same referent": same_referent,
    "spelling": spelling,
    "synonym": synonym,
    "containment": containment,
}
