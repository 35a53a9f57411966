"""Whether a subject has ended, and what dates a value."""

import pytest

from factwatch import profiles
from factwatch_models.detectors.dating import Dating, dating, ending, reference_field, varies
from factwatch_models.document.subject import Sign
from factwatch_models.findings.evidence import Clock, Context
from factwatch_models.wikitext.values import Date
from made_up import at, facts, history

CONTEXT = Context(clock=Clock(now=at(3800), end=at(3800)))


def box(template="company", text="", language="en", **fields):
    past = history(1, {0: {"name": "Acme", **fields}}, f"Infobox {template}")
    return facts(past, text, profiles.load(language)).box(0)


@pytest.mark.parametrize(
    ("ended", "sign", "year"),
    [
        (box(fate="Acquired"), Sign.FIELD, None),
        (box(defunct="{{End date|2019|5|1}}"), Sign.FIELD, 2019),
        (box("website", current_status="Shut down in 2016"), Sign.FIELD, 2016),
        (box("country", life_span="1922–1991"), Sign.SPAN, 1991),
        (box("former country"), Sign.TEMPLATE, None),
        (box(text="[[Category:Defunct companies of Ohio]]"), Sign.CATEGORY, None),
        (box(fate="Sold", text="[[Category:Companies disestablished in 2008]]"), Sign.CATEGORY, 2008),
        (box(text="'''Acme''' (it is also ACME) was a company that is remembered."), Sign.PAST_TENSE, None),
        (box("golfer", text="'''Al''' is a South African former golfer."), Sign.FORMER, None),
        (box(text="'''Acme''' war ein Unternehmen.", language="de"), Sign.PAST_TENSE, None),
    ],
)
def test_what_shows_an_ending(ended, sign, year):
    found = ending(ended, CONTEXT)
    assert (found.sign, found.date and found.date.year, found.is_death) == (sign, year, False)


@pytest.mark.parametrize(
    "dead", [box("person", death_date="3 May 2001"), box(text="[[Category:2001 deaths]]")]
)
def test_a_death_is_told_from_other_endings(dead):
    found = ending(dead, CONTEXT)
    assert (found.is_death, found.date.year) == (True, 2001)


@pytest.mark.parametrize(
    "going",
    [
        box(founded="4 April 1975", revenue_year="2012", assets_year="2012"),
        box("country", established_date1="1 July 1867", established_date2="17 April 1982"),
        box(text="'''Acme''' is a company that was a bakery."),
        box(text="'''Acme''' was founded in 1975."),
        box(text="'''Ely''' is a town and former capital.\n[[Category:Former national capitals]]"),
        box(fate="Active", defunct="–"),
        box("station", closed="May 2040"),
        box("television", last_aired="present"),
        box(
            "musical artist",
            "[[Category:Bands disestablished in 1999]]\n[[Category:Bands reestablished in 2005]]",
            years_active="1990–1999, 2005–present",
        ),
    ],
)
def test_what_goes_on(going):
    assert ending(going, CONTEXT) is None


def test_a_value_is_dated_by_itself_before_its_sibling():
    firm = box(
        revenue="$5 million (2021)", revenue_year="2019", assets="$9 million", assets_year="2020", equity="$1"
    )
    assert dating(firm, "revenue", CONTEXT) == Dating(Date(2021), "revenue")
    assert dating(firm, "assets", CONTEXT) == Dating(Date(2020), "assets_year")
    assert dating(firm, "equity", CONTEXT) is None


def test_references_may_stand_in_another_field():
    cited = {"population_footnotes": "<ref>Census</ref>", "founded": "1900"}
    town = box("settlement", population_total="500", **cited)
    assert reference_field(town, "population_total", CONTEXT) == "population_footnotes"
    assert not reference_field(
        box("settlement", population_total="500<ref>A</ref>", **cited), "population_total", CONTEXT
    )
    assert [name for name in town.filled if varies(town, name, CONTEXT)] == ["population_total"]
