"""The filters that see only the two values and the edit. Each is named by why it drops a swap."""

import re

from rapidfuzz.distance import OSA, LCSseq

from ..wikitext.plain import UNKNOWN
from ..wikitext.values import Comparison, Date, Quantity, compare_quantities
from ..wikitext.words import fold
from .candidates import Candidate
from .english.places import lies_in
from .english.wordnet import PERSON, WordNet
from .mentions import dates_at, figures, years
from .words import READER, content, word_list, word_pattern, word_set, words

MAX_TYPO = 2  # edits; the paper keeps entity swaps from a distance of three

_ROUND = 1000  # from which a figure that ends in 00 is taken to be rounded
_ERAS = dict(map(str.split, word_list("eras")))
_ROMAN = re.compile(r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})")
_ABUSE = word_pattern(r"\b<abuse>\b|([a-hj-wyz])\1{3}", re.I)
_PLACEHOLDER = re.compile(
    r"(?:^|[^\W\d] )(?:0\d|0$|[.,]\d)"
)  # "000" stands in for a figure that is yet to come
_NO_DAY = re.compile(r"\b(?:3[2-9]|[4-9]\d)\b")
_JEERS = word_pattern(r"(?:\W*<abuse>\b)+\W*", re.I)  # a summary that has nothing else
_BEFORE_YEAR = word_pattern(r"\b<before_year> $", re.I)
_LONG_NUMBERS = re.compile(r"\d{4,} \d{4,}")
_NOT_PROSE = word_pattern(r"^<cross_references>\b|\b<locators> ?$", re.I)
_SIGNATURE = word_pattern("<signatures>")
_ARTICLE = word_pattern("^<articles> ", re.I)


def _letters(text: str) -> str:
    return "".join(_ERAS.get(word, word) for word in words(text.replace(".", "")) if word != "s")


def differing(candidate: Candidate) -> tuple[list[str], list[str]]:
    """The words that only the old value has, and those that only the new one has."""
    old, new = content(candidate.wrong), content(candidate.right)
    return [word for word in old if word not in new], [word for word in new if word not in old]


def _is_no_claim(candidate: Candidate) -> bool:
    """Signatures, pointers to other pages, footnote marks, page numbers and placeholders."""
    before, after, values = candidate.before, candidate.after, "".join(candidate.values)
    if candidate.field and candidate.is_name and any(map(str.isdigit, values)):
        return True
    if candidate.figures and _PLACEHOLDER.search(candidate.wrong) and not before[-1:].strip():
        return True
    marked = before.endswith("[") and after.startswith("]")
    unknown = any(sign in values for sign in (UNKNOWN, "?", "\ufffd"))
    return marked or unknown or bool(_NOT_PROSE.search(before) or _SIGNATURE.search(before + after))


def _is_vandalism(candidate: Candidate) -> bool:
    """Vandalism, and its repair."""
    values, is_date = " ".join(candidate.values), candidate.is_time and not candidate.wrong.isdecimal()
    no_such_day = is_date and _NO_DAY.search(values) and years(values)
    no_such_year = _BEFORE_YEAR.search(candidate.before) and _LONG_NUMBERS.fullmatch(values)
    is_abusive = _ABUSE.search(values) or _JEERS.fullmatch(candidate.summary.text)
    return bool(
        candidate.summary.reverts or is_abusive or no_such_day or (no_such_year and candidate.is_half_time)
    )


def _same_times(candidate: Candidate) -> bool:
    """One date in more or less detail, a decade and a year in it, or 1936–39 and "1936 to 1939"."""
    old, new = (re.sub(r"\D", "", value) for value in candidate.values)
    decades = sum(value.endswith("0s") for value in candidate.values)
    if decades == 1 and len(old) == len(new) == 4:
        return old[:3] == new[:3]
    if decades == 2 and len(old) != len(new):
        return old[-2:] == new[-2:]
    was = [found.date for found in dates_at(candidate.swap.old_sentence, *candidate.old_span)]
    now = [found.date for found in dates_at(candidate.swap.new_sentence, *candidate.new_span)]
    return bool(was and now) and any(all(map(Date.agrees, was[::step], now[::step])) for step in (1, -1))


def _is_round(found: list[Quantity]) -> bool:
    return all(figure.amount >= _ROUND and figure.amount % 100 == 0 for figure in found)


def _same_amounts(candidate: Candidate) -> bool:
    if re.sub(r"\D", "", candidate.wrong) == re.sub(r"\D", "", candidate.right) != "":
        return True
    was, now = figures(candidate.wrong), figures(candidate.right)
    if len(was) != len(now):
        return True
    if not was:
        return not any(map(READER.is_number_word, words(candidate.wrong)))
    # 48,000 may be 48,213 rounded; but who calls it wrong does not mean that.
    if not candidate.summary.fixes and (_is_round(was) != _is_round(now)):
        was, now = ([figure._replace(approximate=True) for figure in side] for side in (was, now))
    return all(compare_quantities(a, b) is Comparison.SAME for a, b in zip(was, now, strict=True))


def _is_formatting(candidate: Candidate) -> bool:
    """The same value in other letters, digits or order, or with more or less detail."""
    if candidate.is_name:
        reordered = sorted(words(candidate.wrong)) == sorted(words(candidate.right))
        return reordered or _letters(candidate.wrong) == _letters(candidate.right)
    if candidate.dates:
        return Date.agrees(*candidate.dates)
    exact = [figure._replace(approximate=False) for figure in candidate.figures or ()]
    if _same_times(candidate) or (exact and compare_quantities(*exact) is Comparison.SAME):
        return True
    if candidate.is_time:
        if bool(years(candidate.wrong)) != bool(years(candidate.right)):
            return True  # "in 2006" and "in April"
        sides = differing(candidate)
        return not all(any(word[0].isdigit() or READER.month_of(word) for word in side) for side in sides)
    return not all(differing(candidate)) or _same_amounts(candidate)


def _is_wording(candidate: Candidate, wordnet: WordNet) -> bool:
    """A pronoun, or a word for a person that stands for a name, as "the senator" does."""
    values = candidate.values
    nouns = (_ARTICLE.sub("", value) for value in values if _ARTICLE.match(value))
    if any(" " not in noun and wordnet.category(noun) == PERSON for noun in nouns):
        return True
    return any(not content(value) and not (value.isupper() and len(value) > 1) for value in values)


def _is_substring(candidate: Candidate, wordnet: WordNet) -> bool:
    """One name is part of the other."""
    if candidate.field and candidate.wrong.count(",") != candidate.right.count(","):
        return True  # a list or an address grew or shrank
    return any(set(part) <= word_set("honorifics") for part in differing(candidate))


def _abbreviates(short: str, long: str) -> bool:
    letters = _letters(short)
    initials = "".join(word[0] for word in words(long))
    if len(words(long)) > len(words(short.replace(".", ""))) and len(letters) > 1:
        capitals = "".join(filter(str.isupper, short)).lower()
        if len(capitals) > 1 and LCSseq.similarity(capitals, initials) >= max(2, len(capitals) - 1):
            return True
    is_short = short.replace(".", "").isupper() and not long.isupper()
    starts_alike = is_short and letters[:1] == initials[:1]
    return starts_alike and LCSseq.similarity(letters, _letters(long)) == len(letters)


def _is_same_referent(candidate: Candidate, wordnet: WordNet) -> bool:
    """Another name for the same thing: one link target, an abbreviation, or initials."""
    targets = [fold(link.partition("#")[0]) for link in (candidate.swap.old_link, candidate.swap.new_link)]
    if targets[0] and targets[0] == targets[1]:
        return True
    if targets[0] == fold(candidate.right) or targets[1] == fold(candidate.wrong):
        return True
    old, new = differing(candidate)
    if old[0][0] == new[0][0] and min(len(old[0]), len(new[0])) == 1 and not _ROMAN.fullmatch(old[0]):
        return True
    return _abbreviates(candidate.wrong, candidate.right) or _abbreviates(candidate.right, candidate.wrong)


def _is_spelling(candidate: Candidate, wordnet: WordNet) -> bool:
    """A few letters differ, and not as they do between Iran and Iraq, or Henry II and Henry III."""
    old, new = map(" ".join, differing(candidate))
    if _ROMAN.fullmatch(old) and _ROMAN.fullmatch(new):
        return False
    distance, size = OSA.distance(old, new), max(len(old), len(new))
    if distance > max(MAX_TYPO, size // (3 if old[0] == new[0] else 5)) or 2 * distance > size:
        return False
    if size <= 4 and candidate.wrong.isupper() and candidate.right.isupper():
        return sorted(old) == sorted(new) or len(old) != len(new)
    senses = [{sense.id for sense in wordnet.named(name)} for name in candidate.values]
    return not all(senses) or not senses[0].isdisjoint(senses[1]) or candidate.summary.respells


def _is_synonym(candidate: Candidate, wordnet: WordNet) -> bool:
    """By WordNet, the two mean the same, or one is a kind of the other."""
    for pair in candidate.values, tuple(map(" ".join, differing(candidate))):
        was, now = (wordnet.named(phrase) or wordnet.senses(phrase) for phrase in pair)
        for mine, theirs in (was, now), (now, was):
            reached = {sense.id for sense in mine} | wordnet.above(mine[:1], "@", depth=1)
            if any(sense.id in reached for sense in theirs):
                return True
    return False


def _is_containment(candidate: Candidate, wordnet: WordNet) -> bool:
    """One place lies in the other."""
    old, new = (_ARTICLE.sub("", value) for value in candidate.values)
    return lies_in(old, new, wordnet) or lies_in(new, old, wordnet)


def reason(candidate: Candidate, wordnet: WordNet) -> str:
    """The name of the first filter that drops the swap, or "". The cheapest come first."""
    if _is_no_claim(candidate):
        return "no claim"
    if _is_vandalism(candidate):
        return "vandalism"
    if _is_formatting(candidate):
        return "formatting"
    filters = _NAME_FILTERS if candidate.is_name else {}
    return next((name for name, drops in filters.items() if drops(candidate, wordnet)), "")


# Those from "same referent" on rely on both names having a word of their own.
_NAME_FILTERS = {
    "wording": _is_wording,
    "substring": _is_substring,
    "same referent": _is_same_referent,
    "spelling": _is_spelling,
    "synonym": _is_synonym,
    "containment": _is_containment,
}
