"""The made-up wiki of the demo: towns, footballers, councils and firms of two lands that do not exist.

Its editors are careful, but for one slip of each kind that factwatch can find.
"""

import random
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from itertools import count, product
from typing import NamedTuple
from xml.sax.saxutils import escape

WIKI = "madeupwiki"
YEARS = range(2019, 2026)
_LANDS = "Examplia", "Madeupland"
_EDITORS = 6
_STEMS, _ENDINGS = ("Fable", "Fib", "Mock", "Myth", "Sham", "Yarn"), ("ton", "ford", "by", "wick", "mouth")
PLACES = [stem + ending for stem, ending in product(_STEMS, _ENDINGS)]
FIRMS = PLACES[:12]
FILER = FIRMS[0]
_PLAYER_NAMES = ("Ada", "Bo", "Cleo", "Dov"), ("Figment", "Phantom", "Placeholder", "Dummy")
_MAYOR_NAMES = ("Una", "Ivo", "Mia", "Otto", "Pia"), ("Real", "Nobody", "Mirage", "Pretend")
_PLAYERS, _MAYORS = (list(map(" ".join, product(*names))) for names in (_PLAYER_NAMES, _MAYOR_NAMES))


class MadeUpEdit(NamedTuple):
    """A made-up revision."""

    when: datetime
    comment: str
    text: str


def infobox(template: str, **fields: object) -> str:
    """The wikitext of an infobox with these fields."""
    rows = "".join(f"\n| {name} = {value}" for name, value in fields.items())
    return f"{{{{Infobox {template}{rows}\n}}}}\n"


def export(pages: Mapping[str, Iterable[MadeUpEdit]], dbname: str, language: str) -> Iterator[str]:
    """The parts of a MediaWiki XML dump of the pages, which are given by title."""
    host = "made-up.example" if language == "en" else f"{language}.made-up.example"
    yield (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" '
        f'xml:lang="{language}">\n'
        f"<siteinfo><sitename>Made-up Wiki</sitename><dbname>{dbname}</dbname>"
        f"<base>https://{host}/wiki/Main_Page</base></siteinfo>\n"
    )
    ids = count(1)
    for page_id, (title, edits) in enumerate(pages.items(), 1):
        yield f"<page><title>{title}</title><ns>0</ns><id>{page_id}</id>\n"
        for edit, id_ in zip(edits, ids, strict=False):
            yield (
                f"<revision><id>{id_}</id><timestamp>{edit.when:%Y-%m-%dT%H:%M:%SZ}</timestamp><contributor>"
                f"<username>Editor {id_ % _EDITORS + 1}</username><id>1</id></contributor>"
                f"<comment>{edit.comment}</comment><model>wikitext</model><format>text/x-wiki</format>"
                f"<text>{escape(edit.text)}</text></revision>\n"
            )
        yield "</page>\n"
    yield "</mediawiki>\n"


def _day(year: int, month: int, rng: random.Random) -> datetime:
    return datetime(year, month, 1, 12, tzinfo=UTC) + timedelta(days=rng.randrange(25))


def population(town: int, year: int) -> int:
    """The true population of the town with this index in `PLACES`."""
    return round((4_000 + town * 7_919 % 86_000) * (1.025 + town % 5 / 200) ** (year - YEARS[0]))


def _founded(town: int) -> int:
    return 1200 + town * 167 % 500


def _town(number: int, name: str, rng: random.Random) -> Iterator[MadeUpEdit]:
    land, area = _LANDS[number % 2], rng.randrange(8, 90)
    founded, river = _founded(number), "Lethe"
    box: dict[str, object] = {"name": name, "country": f"[[{land}]]", "area_km2": area}
    for year in YEARS:
        last = year == YEARS[-1]
        if name in ("Fibby", "Mythwick") and year > 2021:  # forgotten by everyone
            return
        people = population(number, year - 1)
        comment = f"Estimate for {year - 1}"
        fresh = {"population": f"{people:,}", "population_year": year - 1, "density": round(people / area)}
        slips = {"Mockford": ["population_year"], "Shamwick": ["density"], "Yarnton": list(fresh)}
        box |= {key: value for key, value in fresh.items() if not (last and key in slips.get(name, ()))}
        if year % 3 == 0 or year == YEARS[0]:
            box["mayor"] = rng.choice(_MAYORS)
        for mending in (False, True) if year == 2022 and number % 10 == 0 else (False,):
            if mending and number:
                founded, comment = founded + 27, "Wrong year, corrected per the town charter"
            elif mending:
                river, comment = "Styx", "Fixed an error: that is the wrong river"
            prose = (
                f"'''{name}''' is a made-up town in [[{land}]]. {name} was founded in {founded} by "
                f"wool traders. {name} lies on the banks of the [[{river}]].\n\n== People ==\n"
                f"The town had {people:,} inhabitants in {year - 1}.\n"
            )
            yield MadeUpEdit(_day(year, 8 if mending else 3, rng), comment, infobox("town", **box) + prose)


def _player(number: int, name: str, rng: random.Random) -> Iterator[MadeUpEdit]:
    matches, goals, born = rng.randrange(20, 90), rng.randrange(3, 15), 1988 + number
    for year, month in product(YEARS[-3:], (2, 5, 9)):
        slip = name == "Cleo Phantom" and (year, month) == (YEARS[-1], 9)
        goals += rng.randrange(1, 4) if slip or rng.random() < 0.6 else 0
        matches += 0 if slip else rng.randrange(4, 12)
        birth_date = f"{{{{birth date and age|{born + (name == 'Bo Dummy')}|3|{number + 1}}}}}"
        box = infobox("footballer", name=name, birth_date=birth_date, matches=matches, goals=goals)
        lead = f"'''{name}''' (born {number + 1} March {born}) is a made-up footballer."
        yield MadeUpEdit(_day(year, month, rng), "Statistics", f"{box}{lead}\n\n[[Category:{born} births]]")


def _council(place: str, rng: random.Random) -> Iterator[MadeUpEdit]:
    for year in YEARS[: -1 if place == "Fableford" else None : 2]:
        box = infobox("council", name=f"{place} Council", seats=9, next_election=f"4 May {year + 2}")
        yield MadeUpEdit(_day(year, 6, rng), "After the election", f"{box}The council governs [[{place}]].\n")


def _firm(number: int, place: str) -> Iterator[MadeUpEdit]:
    """Three were left with old figures. One of them files reports, and one has a sister page."""
    year = YEARS[-2] if place in FIRMS[1:-2] else YEARS[1]
    shown = list(accounts(number, year).items())[: None if place == FILER else 1]
    figures = {field: f"{{{{increase}}}} US${amount} million ({year})" for field, amount in shown}
    box = infobox("company", name=f"{place} Mills", **figures)
    text = f"{box}'''{place} Mills''' is a made-up company that spins wool in [[{place}]].\n"
    yield MadeUpEdit(datetime(year + 1, 4, 1, tzinfo=UTC), "Annual report", text)


def revenue(firm: int, year: int) -> int:
    """The true revenue, in millions, of the firm with this index in `FIRMS`."""
    return 210 + 37 * firm + 9 * (year - YEARS[0])


def accounts(firm: int, year: int) -> dict[str, int]:
    """Its main figures, in millions, by their fields."""
    sales = revenue(firm, year)
    return {"revenue": sales, "net_income": 300 - sales // 2, "assets": 3 * sales + 11}


def dump() -> Iterator[str]:
    """The history as a MediaWiki XML dump; the same on every call."""
    rng = random.Random(1)
    pages: dict[str, Iterable[MadeUpEdit]]
    pages = {name: _town(number, name, rng) for number, name in enumerate(PLACES)}
    pages |= {name: _player(number, name, rng) for number, name in enumerate(_PLAYERS)}
    pages |= {f"{place} Council": _council(place, rng) for place in PLACES[:10]}
    pages |= {f"{place} Mills": _firm(number, place) for number, place in enumerate(FIRMS)}
    pages["Made-up Wiki"] = [MadeUpEdit(datetime(YEARS[-1], 12, 1, tzinfo=UTC), "", "Nothing here is true.")]
    founded = _founded(PLACES.index("Mockton"))  # the year is corrected on the town's own page
    trade = f"The wool trade made Examplia rich. Mockton was established in {founded}."
    pages["Wool trade"] = [MadeUpEdit(datetime(YEARS[2], 5, 1, tzinfo=UTC), "", trade)]
    return export(pages, WIKI, "en")
