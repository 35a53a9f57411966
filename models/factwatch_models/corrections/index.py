"""Which of many claims a text may speak of, in a time that follows the text and not the claims."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from .claims import Cues
from .words import content


class Index:
    """Claims, by their ids, each filed under the rarest of its names and a word of its value.

    Titles share words all the time ("County", "season"), and a common one would find them all.
    """

    def __init__(self, cues: Mapping[int, Cues]) -> None:
        self.cues = cues
        groups = {id_: {tuple(claim.subject), tuple(claim.topic)} - {()} for id_, claim in cues.items()}
        uses = Counter(word for group in set().union(*groups.values()) for word in group)
        self._topics: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._filed: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for id_, claim in cues.items():
            self._topics[tuple(claim.topic)].append(id_)
            for name in {min(group, key=lambda word: (uses[word], -len(word))) for group in groups[id_]}:
                for value in {max(side, key=len) for side in (claim.wrong, claim.right) if side}:
                    self._filed[name][value].append(id_)

    def __bool__(self) -> bool:
        return bool(self.cues)

    def of_topic(self, name: str) -> list[int]:
        """The claims from the article on this subject."""
        return self._topics.get(tuple(content(name)), []) if content(name) else []

    def _filed_under(self, names: Set[str], values: Set[str]) -> Iterator[int]:
        for name in self._filed.keys() & names:
            by_value = self._filed[name]
            for value in by_value.keys() & values:
                yield from by_value[value]

    def find(self, names: Set[str], values: Set[str]) -> list[int]:
        """The claims whose subject or topic is among `names`, and one of whose values is among `values`."""

        def has(words: Set[str], *groups: Sequence[str]) -> bool:
            return any(group and all(word in words for word in group) for group in groups)

        found = ((id_, self.cues[id_]) for id_ in sorted(set(self._filed_under(names, values))))
        named = ((id_, cues) for id_, cues in found if has(names, cues.subject, cues.topic))
        return [id_ for id_, cues in named if has(values, cues.wrong, cues.right)]
