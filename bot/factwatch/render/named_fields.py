"""Which fields the words of a line on the ignore page name, and whether they call the bot wrong.

A line is: the fields, if any; then "wrong" or "hide", if either; then a remark, which is not interpreted.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby, takewhile
from typing import NamedTuple

from .ignore import Reply
from .typed_lines import ASIDE, BRACKET, BREAK, Words, words
from .wording import Wording

_SHORTEST_WORD = 4  # letters; a shorter word that starts a sentence may be "no" or "as", and not a field
_BREAKS = {BREAK, BRACKET}
_MAX_WORDS = 100  # of a line that are read for fields


class Meaning(NamedTuple):
    """What a line's words say."""

    fields: Collection[str] = ()  # none: the whole article
    wrong: bool = False
    problem: Reply | None = None


def _clauses(said: Words) -> list[Words]:
    return [tuple(clause) for is_break, clause in groupby(said, _BREAKS.__contains__) if not is_break]


def _start(said: Words, phrases: Iterable[Words]) -> int:
    """The length of the longest phrase that the words start with."""
    return max((len(phrase) for phrase in phrases if said[: len(phrase)] == phrase), default=0)


def _ends_clause(said: Words, length: int) -> bool:
    return _BREAKS.issuperset(said[length : length + 1])


def _after(said: Words, length: int) -> Words:
    return said[length + _ends_clause(said, length) :]


def _plain(said: Words) -> Words:
    return tuple(word for word in said if word not in _BREAKS)


def _vocabulary(names: Iterable[Words]) -> set[str]:
    return {word for name in names for word in name} - _BREAKS


def _part(said: Words, known: set[str]) -> Words:
    """The first words that are all `known`, with a bracket that holds only such, as in "GDP (nominal)"."""
    part = tuple(takewhile(known.__contains__, said))
    if part and said[len(part) : len(part) + 1] == (BRACKET,):
        inner = _clauses(said[len(part) :])[:1]
        if inner and known.issuperset(inner[0]):
            return (*part, BRACKET, *inner[0])
    return part


def _points_elsewhere(
    remark: Words, meant: set[str], fitting: set[str], names: Mapping[str, set[Words]]
) -> bool:
    """Whether a word of the remark picks another of the fitting fields, as in "GDP, the nominal one"."""
    own, other = (
        _vocabulary(name for field in fields for name in names[field]) for fields in (meant, fitting)
    )
    return bool(meant) and any(len(word) > 2 for word in (other - own).intersection(remark))


class Grammar:
    """The few words that have a meaning in a line, in English and as the operator translated them."""

    def __init__(self, say: Wording) -> None:
        def phrases(name: str) -> set[Words]:
            return {words(phrase) for own in (Wording(), say) for phrase in own(name).split(";")} - {()}

        self._wrong, self._hide = phrases("wrong") | phrases("ignore_bot_erred"), phrases("hide")
        self._and = phrases("ignore_and")
        self._neutral = self._wrong | self._hide | phrases("ignore_remarks")

    def calls_wrong(self, rest: Words) -> bool:
        """Whether the first clause after a code or a field is "wrong" alone, and no other is "hide"."""
        clauses = _clauses(rest)
        return bool(clauses) and clauses[0] in self._wrong and self._hide.isdisjoint(clauses)

    def _ends(self, rest: Words) -> bool:
        """Whether no word follows that could change what a name means."""
        return _ends_clause(rest, 0) or bool(_start(rest, self._neutral | self._and))

    def _name(self, said: Words, names: Mapping[str, set[Words]]) -> tuple[int, set[str]]:
        """How many of the first words name a field, and the fields that they fit: whole, or else in part."""
        fits = {}
        for field, own in names.items():
            part = _part(said, _vocabulary(own))
            is_name = any(len(word) >= _SHORTEST_WORD for word in part) or self._ends(said[len(part) :])
            fits[field] = max((_start(said, own), True), (len(part) if is_name else 0, _plain(part) in own))
        best = max(fits.values(), default=(0, False))
        return best[0], {field for field in fits if best[0] and fits[field] == best}

    def _without_opening(self, said: Words) -> Words:
        """Without the clauses at the start that say nothing of fields, and without a verdict before one."""
        while (length := _start(said, self._neutral)) and _ends_clause(said, length):
            said = _after(said, length)
        return said[_start(said, self._wrong | self._hide) :]

    def meaning(
        self, said: Words, names: Mapping[str, Iterable[str]], listed: Collection[str], held: Collection[str]
    ) -> Meaning:
        """`names` has those of all the article's fields. The `listed` have rows; the `held` only findings."""
        spelled = {field: set(map(words, own)) - {()} for field, own in names.items()}
        for own in spelled.values():  # "Area (km2)" may be typed without its brackets
            own |= set(map(_plain, own))
        rest, wrong = self._without_opening(said[:_MAX_WORDS]), self.calls_wrong(said)
        length, fitting = self._name(rest, spelled)
        if not length:
            others = [name for field in spelled.keys() - set(listed) for name in spelled[field]]
            names_other = ASIDE in said or any(_start(rest[at:], others) for at in range(len(rest)))
            # A remark cannot be told from an unknown name for a field, which matters if there is a choice.
            if rest and (len(listed) != 1 or names_other):
                return Meaning(wrong=wrong, problem=Reply.UNCLEAR)
            return Meaning(wrong=wrong)
        named = [fitting]
        rest, is_clear = self._more(rest[length:], spelled, listed, named)
        meaning, fields = Meaning(wrong=wrong or self.calls_wrong(rest)), set[str]()
        for fitting in named:
            fields |= (meant := fitting.intersection(listed) or fitting.intersection(held))
            if not is_clear or len(meant) > 1 or _points_elsewhere(rest, meant, fitting, spelled):
                return meaning._replace(problem=Reply.UNCLEAR)
        return meaning._replace(fields=fields) if fields else meaning._replace(problem=Reply.NO_FIELD)

    def _more(
        self, rest: Words, names: Mapping[str, set[Words]], listed: Collection[str], named: list[set[str]]
    ) -> tuple[Words, bool]:
        """Add the fields of "year, area and density". Returns what is left, and whether that is a remark."""
        while True:
            following = _after(rest, 0)
            following = following[(joined := _start(following, self._and)) :]
            length, fitting = self._name(following, names)
            # "population year" may be one field or two, and "year, area is disputed" one or both.
            is_field = following != rest and length and self._ends(following[length:])
            if _start(following, self._neutral):
                return rest, True
            if not is_field:
                return rest, not joined and fitting.isdisjoint(listed)
            named.append(fitting)
            rest = following[length:]
