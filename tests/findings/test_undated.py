"""Figures that the infobox does not date, on made-up pages."""

import pytest

from factwatch_models.detectors import detectors
from factwatch_models.document import Article
from factwatch_models.findings.evidence import Clock, Context
from made_up import facts, history

from .test_due import ENGLISH, article, day, due

CITED = "<ref>{{cite web|url=https://a.example/2001|title=Facts|date=2009|access-date=4 May %d}}</ref>"
BRITAIN = "Infobox UK place"


def reason(fields, text="", template="Infobox school", written=2024):
    found = due([article(1, fields, template, text, ENGLISH, written)])
    return next((reasons["aged"] for reasons in found.values()), None)


@pytest.mark.parametrize(
    "sentence",
    [
        "It has 1,234 pupils (2006).",
        "As of 2006, it had 1,234 pupils.",
        "In the fall of 2006 it taught 1,234.",
        "Founded in 1995, it had 1,234 pupils in 2006.",
    ],
)
def test_the_text_dates_a_figure(sentence):
    found = reason({"enrollment": "1,234"}, f"'''Elm''' is a school. {sentence}")
    assert found.sentence.startswith("The text dates this figure to 2006.")
    assert not found.expected


@pytest.mark.parametrize(
    ("figure", "sentence"),
    [
        ("1,234", "Founded in 1995, it has 1,234 pupils."),
        ("1,234", "It had 1,234 pupils in 2006. As of 2024, it has 1,234 again."),
        ("1,234", "It had 11,234 books in 2006."),
        ("1,200", "It had 1,200 books in 2006."),
    ],
)
def test_another_date_or_figure_of_the_text_does_not(figure, sentence):
    assert not reason({"enrollment": figure}, f"'''Elm''' is a school. {sentence}")


def test_a_reference_dates_a_figure_by_when_it_was_last_read():
    assert "its reference is from 2012" in reason({"enrollment": "1,234" + CITED % 2012}).sentence
    assert not reason({"enrollment": "1,234" + CITED % 2022})
    assert not reason({"enrollment": "1,234" + CITED % 2012 + "<ref>Its own site</ref>"})


def test_a_named_reference_is_looked_up():
    text = "'''Elm''' is a school." + (CITED % 2012).replace("<ref>", "<ref name=a>")
    assert "from 2012" in reason({"enrollment": "1,234<ref name=a/>"}, text).sentence


def test_a_figure_that_was_updated_is_not_dated_by_its_old_reference():
    edits = {
        day(2016): {"enrollment": "1,234" + CITED % 2012},
        day(2023): {"enrollment": "1,301" + CITED % 2012},
    }
    assert not due([facts(history(1, edits, "Infobox school"), "", ENGLISH)])


def test_the_edit_dates_a_figure_after_three_years():
    found = reason({"enrollment": "1,234", "faculty": "80"}, written=2018)
    assert "has not changed since 2018 or earlier" in found.sentence
    assert "“faculty”" in found.sentence
    assert not reason({"enrollment": "1,234"}, written=2022)


def test_a_recent_reference_does_not_hide_an_old_edit():
    assert (
        "has not changed since 2020" in reason({"enrollment": "1,234" + CITED % 2020}, written=2020).sentence
    )


def test_a_universitys_ranks_make_one_row():
    found = reason({"Forbes": "28", "USNWR_NU": "17"}, template="Infobox US university ranking", written=2018)
    assert found.sentence.endswith("Also old: “Forbes”.")


@pytest.mark.parametrize(
    "fields",
    [
        {"enrollment": "1,234 (2024)", "faculty": "80"},
        {"enrollment": "1,234", "closed": "2015"},
        {"enrollment": "1,234", "enrollment_as_of": "{{school data|year}}"},
        {"faculty": "12"},
    ],
)
def test_an_old_edit_is_no_fault_of_these(fields):
    assert not reason(fields, written=2016)


@pytest.mark.parametrize(
    ("template", "fields", "says"),
    [
        (BRITAIN, {"population": "564", "population_ref": "([[Census|2001 Census]])"}, "is for 2001"),
        (BRITAIN, {"population": "564", "population_ref": "<ref>ONS Census 2011</ref>"}, "is from 2011"),
        ("Infobox Australian place", {"pop": "5,120 ({{CensusAU|2011}})"}, "is for 2011"),
        ("Infobox Australian place", {"pop": "5,120", "pop_year": "{{CensusAU|2011}}"}, "is for 2011"),
        (
            "Infobox town",
            {"country": "Peru", "population_city": "5,120", "population_as_of": "2007"},
            "for 2007",
        ),
        ("Infobox newspaper", {"circulation": "23,492 (Dec 2010-Jun 2011)"}, "June 2011"),
    ],
)
def test_a_date_beside_the_figure_is_read(template, fields, says):
    assert says in reason(fields, template=template).sentence


def test_a_figure_written_before_a_census_is_due_but_the_latest_census_is_not():
    assert "census in 2021" in reason({"population": "564"}, template=BRITAIN, written=2018).sentence
    india = {"population_total": "5,120", "subdivision_name": "India"}
    assert not reason(india, template="Infobox settlement", written=2015)


def test_an_unsaved_text_is_not_dated_by_its_edit():
    draft = Article.of_text("Elm", "{{Infobox school|name=Elm|type=Day|enrollment=1,234}}", ENGLISH)
    assert draft.boxes
    assert not list(detectors()["aged"].check(draft, Context(clock=Clock(2 * 10**9, 2 * 10**9))))
