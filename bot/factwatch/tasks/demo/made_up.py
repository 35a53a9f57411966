"""The made-up wiki of the demo: towns, footballers and councils of two lands that do not exist.

Its editors are careful, but for one slip of each kind that factwatch can find.
"""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, product
from typing import NamedTuple
from xml.sax.saxutils import escape

YEARS = range(2019, 2026)
_LANDS = "Examplia", "Madeupland"
_PLACES = [
    start + end
    for start, end in product(
        ("Fable", "Fib", "Mock", "Myth", "Sham", "Yarn"), ("ton", "ford", "by", "wick", "mouth")
    )
]
_PLAYERS = [
    f"{first} {last}"
    for first, last in product(("Ada", "Bo", "Cleo", "Dov"), ("Figment", "Phantom", "Placeholder", "Dummy"))
]
_MAYORS = [
    " ".join(name)
    for name in product(("Una", "Ivo", "Mia", "Otto", "Pia"), ("Real", "Nobody", "Mirage", "Pretend"))
]


class _Edit(NamedTuple):
    when: datetime
    comment: str
    text: str


def _infobox(template: str, **fields: object) -> str:
    return (
        "{{Infobox "
        + template
        + "".join(f"\n| {name} = {value}" for name, value in fields.items())
        + "\n}}\n"
    )


def _day(year: int, month: int, rng: random.Random) -> datetime:
    return datetime(year, month, 1, 12, tzinfo=UTC) + timedelta(days=rng.randrange(25))


def _town(number: int, name: str, rng: random.Random) -> Iterator[_Edit]:
    land, area, people = _LANDS[number % 2], rng.randrange(8, 90), rng.randrange(4_000, 90_000)
    founded, river = rng.randrange(1200, 1700), "Lethe"
    box: dict[str, object] = {"name": name, "country": f"[[{land}]]", "area_km2": area}
    for year in YEARS:
        last = year == YEARS[-1]
        if name == "Fibby" and year > 2021:  # forgotten by everyone
            return
        people += rng.randrange(people // 40, people // 20)
        comment = f"Estimate for {year - 1}"
        fresh: dict[str, object] = {
            "population": f"{people:,}",
            "population_year": year - 1,
            "density": round(people / area),
        }
        slips = {"Mockford": ["population_year"], "Shamwick": ["density"], "Yarnton": list(fresh)}
        box |= {key: value for key, value in fresh.items() if not (last and key in slips.get(name, ()))}
        if year % 3 == 0 or year == YEARS[0]:
            box["mayor"] = rng.choice(_MAYORS)
        for mending in (False, True):
            if mending and (year != 2022 or number % 10):
                break
            if mending and number:
                founded, comment = founded + 27, "Wrong year, corrected per the town charter"
            elif mending:
                river, comment = "Styx", "Fixed an error: that is the wrong river"
            prose = (
                f"'''{name}''' is a made-up town in [[{land}]]. {name} was founded in {founded} by "
                f"wool traders. {name} lies on the banks of the [[{river}]].\n\n== People ==\n"
                f"The town had {people:,} inhabitants in {year - 1}.\n"
            )
            yield _Edit(_day(year, 8 if mending else 3, rng), comment, _infobox("town", **box) + prose)


def _player(name: str, rng: random.Random) -> Iterator[_Edit]:
    matches, goals = rng.randrange(20, 90), rng.randrange(3, 15)
    for year, month in product(YEARS[-3:], (2, 5, 9)):
        slip = name == "Cleo Phantom" and (year, month) == (YEARS[-1], 9)
        goals += rng.randrange(1, 4) if slip or rng.random() < 0.6 else 0
        matches += 0 if slip else rng.randrange(4, 12)
        box = _infobox("footballer", name=name, position="Forward", matches=matches, goals=goals)
        yield _Edit(_day(year, month, rng), "Statistics", f"{box}'''{name}''' is a made-up footballer.\n")


def _council(place: str, rng: random.Random) -> Iterator[_Edit]:
    for year in YEARS[: -1 if place == "Fableford" else None : 2]:
        box = _infobox("council", name=f"{place} Council", seats=9, next_election=f"4 May {year + 2}")
        yield _Edit(_day(year, 6, rng), "After the election", f"{box}The council governs [[{place}]].\n")


def dump() -> Iterator[str]:
    """The history as a MediaWiki XML dump; the same on every call."""
    rng, ids = random.Random(1), count(1)
    pages = {name: _town(number, name, rng) for number, name in enumerate(_PLACES)}
    pages |= {name: _player(name, rng) for name in _PLAYERS}
    pages |= {f"{place} Council": _council(place, rng) for place in _PLACES[:10]}
    pages["Made-up Wiki"] = iter([_Edit(datetime(YEARS[-1], 12, 1, tzinfo=UTC), "", "Nothing here is true.")])
    trade = "The wool trade made Examplia rich. Mockton was established in 1619."  # corrected on its own page
    pages["Wool trade"] = iter([_Edit(datetime(YEARS[2], 5, 1, tzinfo=UTC), "", trade)])
    yield (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n'
        "<siteinfo><sitename>Made-up Wiki</sitename><base>https://made-up.example/wiki/Main_Page</base>"
        "</siteinfo>\n"
    )
    for page_id, (title, edits) in enumerate(pages.items(), 1):
        yield f"<page><title>{title}</title><ns>0</ns><id>{page_id}</id>\n"
        for when, comment, text in edits:
            yield (
                f"<revision><id>{next(ids)}</id><timestamp>{when:%Y-%m-%dT%H:%M:%SZ}</timestamp><contributor>"
                f"<username>Editor {rng.randrange(1, 7)}</username><id>1</id></contributor>"
                f"<comment>{comment}</comment><model>wikitext</model><format>text/x-wiki</format>"
                f"<text>{escape(text)}</text></revision>\n"
            )
        yield "</page>\n"
    yield "</mediawiki>\n"
