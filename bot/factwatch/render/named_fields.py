"""Which fields the words of a line on the ignore page name, and whether they call the bot wrong.

A line is: the fields, if any; then "wrong" or "hide", if either; then a remark, which is not interpreted.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby, takewhile
from typing import NamedTuple

from .ignore import Reply
from .typed_lines import BREAK, Words, words
from .wording import Wording

_SHORTEST_WORD = 4  # letters; a shorter word that starts a sentence may be "no" or "as", and not a field
_MAX_WORDS = 100  # of a line that are read for fields


class Meaning(NamedTuple):
    """What a line's words say."""

    fields: Collection[str] = ()  # none: the whole article
    wrong: bool = False
    problem: Reply | None = None


def _clauses(said: Words) -> list[Words]:
    return [tuple(clause) for is_break, clause in groupby(said, BREAK.__eq__) if not is_break]


def _start(said: Words, phrases: Iterable[Words]) -> int:
    """The length of the longest phrase that the words start with."""
    return max((len(phrase) for phrase in phrases if said[: len(phrase)] == phrase), default=0)


def _after(said: Words, length: int) -> Words:
    return said[length + (said[length : length + 1] == (BREAK,)) :]


class Grammar:
    """The few words that have a meaning in a line, in English and as the operator translated them."""

    def __init__(self, say: Wording) -> None:
        def phrases(name: str) -> set[Words]:
            return {words(phrase) for own in (Wording(), say) for phrase in own(name).split(";")} - {()}

        self._wrong, self._hide = phrases("wrong") | phrases("ignore_bot_erred"), phrases("hide")
        self._and = phrases("ignore_and")
        self._neutral = self._wrong | self._hide | phrases("ignore_remarks")

    def calls_wrong(self, rest: Words) -> bool:
        """Whether what follows a code or a field starts with "wrong", or ends with it as a clause."""
        clauses = _clauses(rest)
        if not clauses or _start(rest, self._hide) or self._hide.intersection(clauses):
            return False
        return bool(_start(rest, self._wrong)) or clauses[-1] in self._wrong

    def _ends(self, rest: Words) -> bool:
        """Whether no word follows that could change what a name means."""
        return rest[:1] in ((), (BREAK,)) or bool(_start(rest, self._neutral | self._and))

    def _name(self, said: Words, names: Mapping[str, set[Words]]) -> tuple[int, set[str]]:
        """How many of the first words name a field, and the fields that they fit: whole, or else in part."""
        fits = {}
        for field, own in names.items():
            known = {word for name in own for word in name} - {BREAK}
            part = tuple(takewhile(known.__contains__, said))
            is_name = any(len(word) >= _SHORTEST_WORD for word in part) or self._ends(said[len(part) :])
            fits[field] = max((_start(said, own), True), (len(part) if is_name else 0, False))
        best = max(fits.values(), default=(0, False))
        return best[0], {field for field in fits if best[0] and fits[field] == best}

    def _without_opening(self, said: Words) -> Words:
        """Without the clauses at the start that say nothing of fields, and without a verdict before one."""
        while (length := _start(said, self._neutral)) and said[length : length + 1] in ((), (BREAK,)):
            said = _after(said, length)
        return said[_start(said, self._wrong | self._hide) :]

    def meaning(
        self, said: Words, names: Mapping[str, Iterable[str]], listed: Collection[str], held: Collection[str]
    ) -> Meaning:
        """`names` has those of all the article's fields. The `listed` have rows; the `held` only findings."""
        spelled = {field: set(map(words, own)) - {()} for field, own in names.items()}
        for own in spelled.values():  # "Area (km2)" may be typed without its brackets
            own |= {tuple(word for word in name if word != BREAK) for name in own}
        rest, clauses = self._without_opening(said[:_MAX_WORDS]), _clauses(said)
        # Before a field, as in "wrong year", the word may tell of the article.
        opens_wrong = bool(clauses) and clauses[0] in self._wrong and self._hide.isdisjoint(clauses)
        length, fitting = self._name(rest, spelled)
        if not length:
            wrong = opens_wrong or (self.calls_wrong(said) and clauses[-1] in self._wrong)
            others = [name for field in spelled.keys() - set(listed) for name in spelled[field]]
            # A remark cannot be told from an unknown name for a field, which matters if there is a choice.
            if rest and (len(listed) != 1 or any(_start(rest[at:], others) for at in range(len(rest)))):
                return Meaning(wrong=wrong, problem=Reply.UNCLEAR)
            return Meaning(wrong=wrong)
        choices = [fitting.intersection(listed) or fitting.intersection(held)]
        rest, is_clear = self._more(rest[length:], spelled, listed, choices)
        meaning = Meaning(wrong=opens_wrong or self.calls_wrong(rest))
        if not is_clear or any(len(fields) > 1 for fields in choices):
            return meaning._replace(problem=Reply.UNCLEAR)
        if not all(choices):
            return meaning._replace(problem=Reply.NO_FIELD)
        return meaning._replace(fields=set().union(*choices))

    def _more(
        self, rest: Words, names: Mapping[str, set[Words]], listed: Collection[str], choices: list[set[str]]
    ) -> tuple[Words, bool]:
        """Add the fields of "year, area and density". Returns what is left, and whether that is a remark."""
        while True:
            following = _after(rest, 0)
            following = following[(joined := _start(following, self._and)) :]
            length, fitting = self._name(following, names)
            if _start(following, self._neutral) or not (joined or fitting.intersection(listed)):
                return rest, True
            # "population year" may be one field or two, and "year, area is disputed" one or both.
            if following == rest or not length or not self._ends(following[length:]):
                return rest, False
            choices.append(fitting.intersection(listed))
            rest = following[length:]
