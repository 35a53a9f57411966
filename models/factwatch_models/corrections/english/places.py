"""Which place lies in which, by WordNet and ISO 3166."""

from collections import defaultdict
from functools import cache

from ...wikitext.words import fold
from .wordnet import NATURAL_OBJECT, PLACE, Synset, WordNet


@cache
def _regions() -> dict[str, set[str]]:
    """For each subdivision's name, the names of the subdivisions and countries that it lies in."""
    import pycountry

    around: dict[str, set[str]] = defaultdict(set)
    for region in pycountry.subdivisions:
        outer = [region.country, region.parent]
        names = (getattr(area, key, "") for area in outer for key in ("name", "common_name"))
        own, *others = (fold(name.partition(" [")[0]) for name in (region.name, *names) if name)
        around[own].update(others)
    return dict(around)


def _is_in_space(sense: Synset, wordnet: WordNet) -> bool:
    bodies = {body.id for body in wordnet.senses("celestial_body", "n")}
    return not bodies.isdisjoint(wordnet.above([sense], "@i", "@", depth=4))


def _places(name: str, wordnet: WordNet) -> list[Synset]:
    """The places on Earth that a name, or an adjective such as "English", can mean."""
    found = []
    for sense in wordnet.named(name):
        nouns = wordnet.follow(sense, "\\") if sense.id[0] == "a" else ()
        # "British" points to the island of Great Britain, whose name the country has too.
        found += [sense, *(namesake for noun in nouns for namesake in wordnet.named(noun.lemmas[0]))]
        found += wordnet.follow(sense, "+") if sense.id[0] == "a" else ()
    # As the Soviet Union, "Russia" would hold Ukraine.
    existing = (sense for sense in found if not sense.gloss.startswith("a former"))
    places = (sense for sense in existing if sense.category in (PLACE, NATURAL_OBJECT))
    return [sense for sense in places if sense.category == PLACE or not _is_in_space(sense, wordnet)]


def is_place(name: str, wordnet: WordNet) -> bool:
    """Whether WordNet or ISO 3166 knows a place of this name or adjective."""
    return bool(_places(name, wordnet)) or fold(name) in _regions()


def lies_in(inner: str, outer: str, wordnet: WordNet) -> bool:
    """Whether `inner` is part of `outer`, or the same place."""
    small, large = _places(inner, wordnet), _places(outer, wordnet)
    reached = wordnet.above(small, "#p", depth=5) | {place.id for place in small}
    if any(place.id in reached for place in large):
        return True
    spellings = {fold(outer), *(fold(lemma) for place in large for lemma in place.lemmas)}
    return not spellings.isdisjoint(_regions().get(fold(inner), ()))
