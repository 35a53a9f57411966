"""Which infobox fields hold a fixed fact. In any other, a new value is an update."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

from ..profile import Profile, key
from .candidates import Candidate, field_words
from .mentions import dates
from .words import word_pattern

DATED_FACTS = ("birth", "death", "founding", "release", "opening", "term_start", "term_end", "start")
_MIN_PAGES = 30
_SELDOM = 0.1  # the share of its pages on which a fixed field's figure was ever replaced
_DIGIT = re.compile(r"\d")

FieldName = tuple[str, str]  # the template, and the field
IsSteady = Callable[[FieldName], bool]


def dated_fact(field: str) -> str:
    """Which of `DATED_FACTS` a field's name stands for, or ""."""
    label = field_words(field)
    return next((fact for fact in DATED_FACTS if word_pattern(f"<fields_{fact}>").fullmatch(label)), "")


def is_named_fixed(field: str) -> bool:
    """Whether a field's name stands for a fixed fact other than a date."""
    return bool(word_pattern("<fields_fixed>").fullmatch(field_words(field)))


def by_profile(candidate: Candidate, profile: Profile) -> bool | None:
    """Whether the swapped part of a field is fixed; None if nothing is known of the field."""
    if fact := dated_fact(candidate.field):
        # The end of a span moves, and so does what is noted beside a date.
        is_alone = all(len(dates(value, candidate.reader)) == 1 for value in candidate.values)
        is_first = is_alone and not _DIGIT.search(candidate.before)
        return not candidate.is_name and (is_first or fact != "start")
    if is_named_fixed(candidate.field):
        return True
    known = profile.field(profile.family(candidate.template), key(candidate.field))
    return None if known is None else not known.varies


def steady(pages: Mapping[FieldName, int], edits: Iterable[tuple[str, str, int, str, str]]) -> set[FieldName]:
    """The fields that many pages have, and whose digits few of these ever saw changed.

    `edits` gives each replacement's template, field, page, old wikitext and new wikitext.
    """
    changed = defaultdict(set)
    for template, field, page_id, *sides in edits:
        old, new = (Counter(map(int, _DIGIT.findall(side))) for side in sides)
        if old - new and new - old:
            changed[template, field].add(page_id)
    return {
        name for name, count in pages.items() if count >= _MIN_PAGES and len(changed[name]) <= _SELDOM * count
    }
