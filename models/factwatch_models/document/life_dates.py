"""The dates in the bracket after a name: "Ann Lee (1902–1971)", "Bo Ames (born 3 May 1950)"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..languages import Language
from ..wikitext.values import FoundDate
from ..wikitext.words import written_words

_CAREER = 45  # years; a shorter span after a name may be a reign, a marriage or a career
_BRACKET = re.compile(r"[(（](?:[^()（）]|\([^()]*\))*[)）]")
_LAST_WORD = re.compile(r"\b([^\W\d]+)\.? *\Z")
_DASH = re.compile("[–—-]")


class LifeDates(NamedTuple):
    """A bracket and its dates. A lone date without a word such as "born" is neither a birth nor a death."""

    dates: Sequence[FoundDate] = ()
    born: FoundDate | None = None
    died: FoundDate | None = None
    is_labelled: bool = False  # by a word such as "born" or "died"

    @property
    def years(self) -> int:
        """From the birth to the death; 0 unless it has both."""
        return self.died.date.year - self.born.date.year if self.born and self.died else 0

    @property
    def is_whole_life(self) -> bool:
        """Whether it tells of a death, and cannot be a term of office."""
        return bool(self.died) and (self.is_labelled or self.years > _CAREER)


def in_bracket(text: str, bracket: range, dates: Sequence[FoundDate], language: Language) -> LifeDates:
    """What a bracket of the text says. `dates` are those of the whole text."""
    inside = [found for found in dates if found.start in bracket]
    events: dict[str, FoundDate] = {}
    for found, start in zip(inside, [bracket.start, *(found.end for found in inside)], strict=False):
        before = text[start : found.start].rpartition(";")[2].lower()
        labels = {*written_words(before), *before.strip("( ").split()}
        events |= {event: found for event in ("born", "died") if labels.intersection(language.listed(event))}
    is_labelled = bool(events)
    if len(inside) == 2 and _DASH.search(text, inside[0].end, inside[1].start):
        # "(active 1950–2005)" and "(r. 1950–2005)" are spans of something else.
        word = _LAST_WORD.search(text, bracket.start, inside[0].start)
        if is_labelled or not (word and word[1].islower()) or word[1] in language.listed("about"):
            events = {"born": inside[0], "died": inside[1]}
    return LifeDates(inside, events.get("born"), events.get("died"), is_labelled)


def after_name(text: str, dates: Sequence[FoundDate], language: Language) -> LifeDates:
    """The bracket with the text's first date, if nothing but a name stands before it."""
    end = 0
    for bracket in _BRACKET.finditer(text) if dates else ():
        between = [word for word in written_words(text[end : bracket.start()]) if word[0].isalpha()]
        # A name has few small words, such as "van". In a script without capitals, it is at least short.
        if sum(word.islower() for word in between) > 2 or sum(not word[0].isupper() for word in between) > 5:
            break
        if bracket.start() < dates[0].start < bracket.end():
            return in_bracket(text, range(*bracket.span()), dates, language)
        end = bracket.end()
    return LifeDates()
