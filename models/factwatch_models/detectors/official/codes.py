"""The codes and names that lead from an infobox to a source's records. They only find candidates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from ...document import Box
from ...findings.evidence import Library
from ...findings.official_facts import Record
from ...languages import cldr
from ...official_profile import OfficialSource, filled_in, placeholders
from ...profile import key
from ...wikitext.words import fold

MAX_CODES = 20  # of one page for one source
_MAX_TEXT = 2000  # characters of a field that a pattern is tried on
_QUALIFIER = re.compile(r" ?\([^()]*\)$")
_STATE_OF_FILER = re.compile(r" ?[/\\]\w{0,3}[/\\]?$")  # "APPLIED MATERIALS INC /DE"
_NOT_IN_CODES = re.compile(r"^the |&| and |[\W_]")
_NO_FIELD = ("title", "title_start", "title_end")


def code(text: str) -> str:
    """A code or a name without case, accents and marks. A number loses its leading zeros."""
    return _NOT_IN_CODES.sub("", fold(text.strip())).lstrip("0")


def without_state(name: str) -> str:
    """A name without what a register adds to tell namesakes apart."""
    return _STATE_OF_FILER.sub("", name)


@cache
def _fillers(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<=..)(?:{'|'.join(map(code, words))}){{1,5}}$")


@cache
def _countries() -> Mapping[str, str]:
    """ISO codes by the `code` of each English name."""
    import pycountry

    return {
        code(name): country.alpha_3
        for country in pycountry.countries
        for name in (country.name, getattr(country, "common_name", ""), cldr.country(country.alpha_3, "en"))
        if name
    }


def name_code(name: str, source: OfficialSource) -> str:
    """What the spellings of a name share: a country's code, or else the name without its fillers."""
    bare = code(without_state(name))
    if source.of_countries:
        spellings = {code(spelling): iso for spelling, iso in source.country_names.items()}
        return code(spellings.get(bare) or _countries().get(bare, bare))
    return _fillers(source.fillers).sub("", bare) if source.fillers else bare


def _texts(box: Box, wanted: Sequence[str]) -> dict[str, str]:
    title = _QUALIFIER.sub("", box.article.title)
    start, _, end = title.partition(", ")
    texts = dict(zip(_NO_FIELD, (title, start, end.rpartition(", ")[2]), strict=True))
    for name in set(wanted) - texts.keys():
        for found in box.named([name])[:1]:
            value = box.fields[found].value
            texts[name] = _QUALIFIER.sub("", value.entity or value.text.partition("\n")[0])
    return texts


def _codes(box: Box, source: OfficialSource, library: Library) -> Iterator[str]:
    facts = library.outside(box.article.id) if source.property else None
    yield from map(code, facts.statements.codes.get(source.property, ()) if facts else ())
    for wanted, expression in source.patterns.items():
        for name in box.named([key(wanted)]):
            for match in re.finditer(expression, box.wikitexts[name][:_MAX_TEXT]):
                yield code("".join(filter(None, match.groups())) or match[0])
    texts = _texts(box, [name for text in source.find for name in placeholders(text)])
    for text in (filled_in(text, texts) for text in source.find):
        yield from (code(text), name_code(text, source))


def page_codes(box: Box, source: OfficialSource, library: Library) -> list[str]:
    """All that an infobox, its title and its item call the subject."""
    return list(dict.fromkeys(filter(None, _codes(box, source, library))))[:MAX_CODES]


def is_named(box: Box, record: Record, source: OfficialSource) -> bool:
    """Whether the page and the record give their subject the same name."""
    # A subsidiary's infobox may be headed by its parent's name.
    has_parent = box.named(map(key, source.owner_in))
    own = _texts(box, () if has_parent else box.article.profile.template(box.family).named_by)
    own.pop("title_end")
    names = {record.name, record.name.partition(", ")[0], record.key if source.of_countries else ""}
    theirs = {name_code(name, source) for name in names if name}
    return any(name_code(name, source) in theirs for name in own.values() if name)


def candidates(box: Box, name: str, source: OfficialSource, library: Library) -> list[list[Record]]:
    """Each subject that the infobox may be about, as its records with the newest release first."""
    found = library.official(name, page_codes(box, source, library))
    if found and source.tables:  # a release that has no codes is reached through the name in one that has
        found = library.official(name, {own for record in found for own in record.codes})
    keyed = [record for record in found if record.key != code(record.name)]
    subjects = defaultdict(list)
    for record in found:
        keys = {other.key for other in keyed if record.key in other.codes}
        subjects[keys.pop() if len(keys) == 1 else record.key].append(record)
    return list(subjects.values())
