"""Training and judging must not cost the square of a page's size. Cost is counted in calls, never in time."""

import cProfile
import pstats
from itertools import product

import pytest

from factwatch import profiles
from factwatch_models.records import FieldChange, PageHistory, Swap
from made_up import at, facts, judge

pytestmark = pytest.mark.slow

ENGLISH = profiles.load("en")
END = 2000  # mid-2020
HISTORY = range(2014, 2020)
NAMES = ["".join(letters) for letters in product("bcdfghk", "aeiou", "lmnprst", "aeiou")]


def count(number, year):
    return f"{20_011 + 101 * number + 307 * (year - 2010):,}"


def towns(size, year, dated):
    """Many infoboxes, each with a count that the text restates."""
    as_of = {"population_as_of": f"{year}" * dated}
    return [{"population_total": count(n, year), "founded": f"{1700 + n}"} | as_of for n in range(size)]


def slips(size, year, dated):
    """The same, but the last update left the years as they were."""
    as_of = {"population_as_of": f"{min(year, HISTORY[-2])}" * dated}
    return [fields | as_of for fields in towns(size, year, dated)]


def people(size, year, dated):
    """Many infoboxes with open terms, and with dates that the text gives otherwise."""
    fields = {"birth_date": "4 March 1920", "term_start": "1990", "years_active": "1990–present"}
    return [fields | {"net_worth": f"${count(n, year)}" + f" ({year})" * dated} for n in range(size)]


def figures(size, year, dated):
    """One infobox with many figures, which date themselves or have no date."""
    return [{name: count(n, year) + f" ({year})" * dated for n, name in enumerate(NAMES[:size])}]


def pairs(size, year, dated):
    """One infobox with many figures, each beside a field for its year."""
    return [figures(size, year, False)[0] | {f"{name}_year": f"{year}" * dated for name in NAMES[:size]}]


def both(size, year, dated):
    """A few such infoboxes, which are enough to learn from."""
    return [pairs(size, year + n % 3, dated)[0] for n in range(6)]


def spellings(size, year, dated):
    """One infobox with many spellings of a field whose restatement the profile knows."""
    names = map("".join, product(*zip("population", "POPULATION", strict=True)))
    return [{next(names): count(n, year) for n in range(size)} | {"population_as_of": f"{year}" * dated}]


def page(page_id, shape, size, dated, years):
    changes, swaps, values = [], [], {}
    for year in years:
        time = at(365 * (year - 2014))
        for key, fields in enumerate(shape(size, year, dated)):
            for name, new in fields.items():
                if new != (old := values.get((key, name), "")):
                    changes.append(FieldChange(year, time, key, "Infobox settlement", name, old, new))
                    values[key, name] = new
        for n in range(size) if year != years[0] else ():
            old, new = count(n + 500, year - 1), count(n + 500, year)
            said = [f"In {HISTORY[-2]} it had {figure} cows." for figure in (old, new)]
            swaps.append(Swap(year, time, "number", old, new, *said, 15, "", "", 0, ""))
    sentences = "\n\n".join(
        f"In {years[-1]} it had a population of {count(n, years[-1] + 1)}. She was born on 5 March 1920. "
        f"In {HISTORY[-2]} the {name} was {count(n + 500, years[-1])}."
        for n, name in enumerate(NAMES[:size])
    )
    text = f"'''Vale''' (born 4 March 1921) is a town.\n\n{sentences}\n\n[[Category:1921 births]]"
    return facts(PageHistory(page_id, f"Vale {NAMES[page_id]}", changes, swaps), text, ENGLISH)


def calls(shape, size, dated, years):
    """Of learning from one large page and a few ordinary ones, and of judging them."""
    pages = [page(0, shape, size, dated, years), *(page(n, towns, 1, dated, years) for n in range(1, 7))]
    with cProfile.Profile() as profile:
        judge(pages, END)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("years", [[2010], HISTORY], ids=["snapshot", "history"])
@pytest.mark.parametrize("dated", [True, False], ids=["dated", "undated"])
@pytest.mark.parametrize("shape", [towns, slips, people, figures, pairs, both, spellings])
def test_each_further_infobox_or_field_costs_about_the_same(shape, dated, years):
    calls(shape, 100, dated, years)  # fills the caches of parsed values, for all sizes alike
    small, middle, large = (calls(shape, size, dated, years) for size in (40, 70, 100))
    assert large - middle <= 1.15 * (middle - small)
