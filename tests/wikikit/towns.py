"""Towns with enough history for the real detectors to learn from."""

import random

from dumpkit import box, dump, page, revision

from .server import BOT

NAMES = [f"Town {letter}{number}" for letter in "ABCD" for number in range(10)]
MARKS = f"User:{BOT}/factwatch/marks/0.json"


def article(fields):
    return box(**fields) + "It is a town.\n[[Category:Towns]]"


def _history(number):
    """Each year brings a population, with its year and density."""
    rng = random.Random(number)
    people, area = rng.randrange(20_000, 90_000), rng.randrange(20, 60)
    for year in range(7):
        people += rng.randrange(500, 2000)
        fields = {
            "population": f"{people:,}",
            "year": 2019 + year,
            "area": area,
            "density": round(people / area),
        }
        yield revision(number * 10 + year + 1, article(fields), day=year * 365 + number)


def load(wiki):
    wiki.server.load(dump(*(page(number + 1, name, _history(number)) for number, name in enumerate(NAMES))))


def fields_of(text):
    lines = (line[2:].partition(" = ") for line in text.split("\n") if line.startswith("| "))
    return {name: value for name, _, value in lines}


def set_fields(wiki, title, by="Ann", **fields):
    """Returns the new revision's id, or None if nothing changed."""
    text = wiki.text(title)
    new = article(fields_of(text) | fields)
    return wiki.person(by).edit(title, new) if new != text else None
