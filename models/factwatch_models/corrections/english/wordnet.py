"""WordNet 3.0, read in place from its database files (the format is in wndb(5WN)).

The index files are sorted and a synset's id is its offset, so a look-up needs nothing loaded.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from mmap import mmap
from typing import NamedTuple

from ...wikitext.words import fold

_PARTS = {"n": "noun", "v": "verb", "a": "adj"}
FILES = tuple(name for part in _PARTS.values() for name in (f"index.{part}", f"data.{part}", f"{part}.exc"))

# Lexicographer files, from lexnames(5WN).
ARTIFACT, EVENT, PLACE, NATURAL_OBJECT, PERSON, QUANTITY, TIME = 6, 11, 15, 17, 18, 23, 28

# The regular endings of morphy(7WN).
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
}
_MARKER = re.compile(r"\(\w+\)$")
_COMMON_SENSES = 3  # at least, since the corpus that ranks them is small

Id = tuple[str, int]


class Synset(NamedTuple):
    """One sense: the words that have it, its links to other senses, and its definition."""

    id: Id
    category: int
    lemmas: tuple[str, ...]
    pointers: tuple[tuple[str, Id], ...]
    gloss: str


def _line_at(data: bytes | mmap, offset: int) -> bytes:
    return data[data.rfind(b"\n", 0, offset) + 1 : data.find(b"\n", offset)]


class WordNet:
    """Looks words up in the content of `FILES`, by their names."""

    def __init__(self, files: Mapping[str, bytes | mmap]) -> None:
        self._files = files
        self._fields = lru_cache(maxsize=20_000)(self._search)
        self.synset = lru_cache(maxsize=5000)(self._synset)

    def _search(self, name: str, word: str) -> list[str]:
        """What follows the word on its line of a sorted file."""
        data, key = self._files[name], word.encode() + b" "
        offset = bisect_left(range(len(data) - 1), key, key=lambda at: _line_at(data, at))
        line = _line_at(data, offset)
        return line.decode().split()[1:] if word and line.startswith(key) else []

    def _synset(self, id_: Id) -> Synset:
        head, _, gloss = _line_at(self._files[f"data.{_PARTS[id_[0]]}"], id_[1]).decode().partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        pointers = tuple(
            (fields[at], (fields[at + 2].replace("s", "a"), int(fields[at + 1])))
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            if fields[at + 2] != "r"
        )
        lemmas = tuple(_MARKER.sub("", lemma).replace("_", " ") for lemma in fields[4:end:2])
        return Synset(id_, int(fields[1]), lemmas, pointers, gloss.strip())

    def lemmas(self, phrase: str, part: str) -> list[str]:
        """The dictionary forms of a noun ("n"), verb ("v") or adjective ("a")."""
        word = "_".join(fold(phrase).split())
        forms = [word, *self._fields(f"{_PARTS[part]}.exc", word)]
        for rule in _ENDINGS[part].split():
            ending, _, base = rule.partition(":")
            if word.endswith(ending):
                forms.append(word.removesuffix(ending) + base)
        return [form for form in dict.fromkeys(forms) if self._fields(f"index.{_PARTS[part]}", form)]

    def senses(self, phrase: str, parts: str = "na", limit: int | None = None) -> list[Synset]:
        """The senses in these parts of speech, commonest first; at most `limit` for each dictionary form."""
        found = []
        for part in parts:
            for lemma in self.lemmas(phrase, part):
                fields = self._fields(f"index.{_PARTS[part]}", lemma)
                found += [self.synset((part, int(at))) for at in fields[-int(fields[1]) :][:limit]]
        return found

    def named(self, phrase: str) -> list[Synset]:
        """The senses in which the phrase is a name: "Turkey" without the bird."""
        key, senses = fold(phrase), self.senses(phrase)
        capitalised = ((sense, [name for name in sense.lemmas if name[0].isupper()]) for sense in senses)
        return [sense for sense, names in capitalised if key in map(fold, names)]

    def follow(self, synset: Synset, *symbols: str) -> Iterator[Synset]:
        """The senses that these kinds of pointer lead to."""
        return (self.synset(target) for symbol, target in synset.pointers if symbol in symbols)

    def above(self, synsets: list[Synset], *symbols: str, depth: int) -> set[Id]:
        """All that the given kinds of pointer lead to, in up to `depth` steps."""
        found: set[Id] = set()
        for _ in range(depth):
            synsets = [up for synset in synsets for up in self.follow(synset, *symbols) if up.id not in found]
            found.update(up.id for up in synsets)
        return found

    def category(self, noun: str) -> int | None:
        """The lexicographer file of a noun's commonest sense, such as PERSON; None if it is unknown."""
        return next((sense.category for sense in self.senses(noun, "n", 1)), None)

    def may_be_person(self, noun: str) -> bool:
        """Whether any common sense of a noun is a person, as one of "head" is. Famous names do not count."""
        for lemma in self.lemmas(noun, "n"):
            fields = self._fields("index.noun", lemma)
            tagged = int(fields[-int(fields[1]) - 1])  # how many senses were met in WordNet's corpus
            senses = self.senses(lemma, "n", max(tagged, _COMMON_SENSES))
            if any(sense.category == PERSON and lemma in sense.lemmas for sense in senses):
                return True
        return False
