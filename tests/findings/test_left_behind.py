"""Counts, names, ends and ratios that the rest of the article has left behind, on made-up pages."""

import re

import pytest

from factwatch_models.detectors.consistency.formulas import Formula
from factwatch_models.wikitext.values import Quantity
from made_up import judge

from .test_contradiction import END, page

BAND, SHOW, TOWN = "Infobox musical artist", "Infobox television", "Infobox settlement"
FORMER = "\n== Members ==\n=== Former members ===\n* [[Bo Reed]] – bass <small>(2001–2009)</small>\n"
LINEUP = {"current_members": "Al Hart<br>[[Bo Reed]]"}
IS, WAS = "'''Elm''' is a rock band.", "'''Elm''' was a rock band."
PLAYER = "Infobox football biography", {"currentclub": "[[Elmby Town F.C.|Elmby Town]]"}
ADA = "'''Ada Vale''' is a poet.\n\n== Life ==\n"


def found(template, fields, text, title="Elm"):
    """By field, the listed or held reasons of the kinds that compare."""
    findings = judge([page(fields, text, template, title=title)], END)
    kinds = "contradiction", "relation"
    return {one.field: reason for one in findings for reason in one.reasons if reason.kind in kinds}


@pytest.mark.parametrize(
    "text",
    [
        "\n=== Series 2 (2012) ===\n=== Series 3 (2013) ===\n",
        "\n== Season three: The return (2013–14) ==\n",
        "The third series premiered on 4 May 2013.",
    ],
)
def test_a_count_that_the_body_has_passed(text):
    reason = found(SHOW, {"num_series": "2", "last_aired": "present"}, f"'''Elm''' is a sitcom.\n\n{text}")[
        "num_series"
    ]
    assert re.search(r"already has (series|season) 3 \(.*2013\)", reason.sentence)
    assert not reason.patch


@pytest.mark.parametrize(
    "text",
    [
        "\n=== Series 2 (2012) ===\n",
        "\n=== Series 3 ===\n",
        "\n=== Series 3 (2020) ===\n",
        "\n=== Series 3 (cancelled, 2013) ===\n",
        "\n=== Series 3 (2013) ===\nThe third series was cancelled before filming.",
        "\n== American remake ==\n=== Season 3 (2013) ===\n",
        "\n== Spin-off ==\nThe third series premiered on 4 May 2013.",
        "The third series was announced on 4 May 2013.",
        "The third series of ''Oak'' premiered on 4 May 2013.",
    ],
)
def test_a_series_that_may_not_have_come_is_not_counted(text):
    assert not found(SHOW, {"num_series": "2"}, f"'''Elm''' is a sitcom.\n\n{text}")


@pytest.mark.parametrize(
    ("template", "fields", "text", "field"),
    [
        (BAND, {**LINEUP, "years_active": "2007–present"}, WAS, "years_active"),
        (BAND, {"years_active": "2007–present"}, WAS, "years_active"),
        (BAND, {"years_active": "2007–present"}, "'''Elm''' were an English rock band.", "years_active"),
        (BAND, {**LINEUP, "years_active": "2007–2012"}, WAS, "current_members"),
        (BAND, {**LINEUP, "years_active": "1984–1996, 2007"}, WAS, "current_members"),
        (SHOW, {"name": "Elm", "last_aired": "present"}, "'''Elm''' was a sitcom.", "last_aired"),
    ],
)
def test_ended_but_still_current(template, fields, text, field):
    assert list(found(template, fields, text)) == [field]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({**LINEUP, "years_active": "2007–2012"}, IS),
        ({**LINEUP, "years_active": "2007–2012 (on hiatus)"}, WAS),
        ({**LINEUP, "years_active": "2007–2012, 2019"}, WAS),
        ({"years_active": "2007–present"}, "'''Elm''' was a singer."),
        ({"years_active": "2007–2012", "current_members": "None"}, WAS),
        ({"years_active": "2007–2012", "current_members": "Disbanded"}, WAS),
        ({**LINEUP, "years_active": "2007–2012"}, WAS + " They reunited in 2019 and are touring."),
    ],
)
def test_a_pause_is_no_end_and_a_tense_is_no_death(fields, text):
    assert not found(BAND, fields, text)


def test_a_dated_end_is_told_with_its_date():
    text = WAS + "\n[[Category:Musical groups disestablished in 2012]]"
    assert "2012" in found(BAND, {**LINEUP, "years_active": "2007–present"}, text)["years_active"].sentence


def test_a_member_who_is_listed_as_former():
    reason = found(BAND, LINEUP, IS + FORMER)["current_members"]
    assert reason.sentence.startswith("Bo Reed is named here")
    assert not reason.hold
    assert found(BAND, {**LINEUP, "past_members": "Bo Reed"}, IS).keys() == {"current_members"}


@pytest.mark.parametrize(
    "text",
    [
        FORMER + "'''Touring'''\n* Bo Reed – bass\n",
        FORMER.replace("2001–2009", "2001–2009, 2015–present"),
        FORMER.replace("Bo Reed", "Jo Reed"),
    ],
)
def test_a_member_who_came_back_is_not_former(text):
    assert not found(BAND, LINEUP, IS + text)


@pytest.mark.parametrize(
    ("template", "fields", "text"),
    [
        ("Infobox person", {"birth_name": "Thomas Paul Latham"}, "'''Ada May Vale''' (born 1950) is a poet."),
        (
            "Infobox person",
            {"spouse": "Tom Hill (m. 1990)"},
            ADA + "In 2012, Vale married the actor Sam Oak.",
        ),
        ("Infobox person", {"spouse": "Tom Hill"}, ADA + "She is married to Sam Oak."),
        ("Infobox school", {"principal": "Tom Hill"}, ADA + "The current principal is Dr. Sam Oak."),
        ("Infobox company", {"key_people": "Tom Hill (CEO)"}, ADA + "The current CEO is Sam Oak."),
        (TOWN, {"leader_name": "Tom Hill", "leader_title": "Mayor"}, ADA + "The current mayor is Sam Oak."),
        (*PLAYER, "'''Ada Vale''' is a footballer who plays as a winger for [[Oakham United]]."),
        (*PLAYER, "'''Ada Vale''' is a footballer who is a free agent."),
    ],
)
def test_the_text_gives_another_name(template, fields, text):
    [(field, reason)] = found(template, fields, text, "Ada Vale").items()
    assert (field, reason.expected, reason.patch) == (next(iter(fields)), "", {})
    assert "too few" in reason.held


@pytest.mark.parametrize(
    ("template", "fields", "text"),
    [
        ("Infobox person", {"birth_name": "Jo Latham"}, ADA),
        (
            "Infobox person",
            {"birth_name": "Jo Latham"},
            "'''Ada May Vale''' is a poet. She was born a Latham.",
        ),
        ("Infobox person", {"spouse": "Tom Hill (m. 1990)"}, ADA + "In 1980, Vale married Sam Oak."),
        ("Infobox person", {"spouse": "Tom Hill"}, ADA + "She is married to Canadian actor Thomas Hill."),
        ("Infobox person", {"spouse": "Tom Hill"}, ADA + "Her daughter sings. She is married to Sam Oak."),
        ("Infobox school", {"principal": "Tom Oak"}, ADA + "The current principal is The Hon. Thomas Oak."),
        ("Infobox company", {"key_people": "Tom Hill (founder)"}, ADA + "The current CEO is Sam Oak."),
        (*PLAYER, "'''Ada Vale''' is a footballer who plays for [[Elmby Town F.C.|Elmby]]."),
        (*PLAYER, "'''Ada Vale''' is a footballer who plays for the [[Wales national team]]."),
    ],
)
def test_a_name_that_can_be_right_is_left_alone(template, fields, text):
    assert not found(template, fields, text, "Ada Vale")


DENSE = {"population_total": "798,000", "area_total_km2": "2,235", "population_density_km2": "275"}


def test_a_density_is_checked_without_history():
    reason = found(TOWN, DENSE, "")["population_density_km2"]
    assert "gives 357" in reason.sentence
    assert (reason.hold, reason.patch) == (None, {})


@pytest.mark.parametrize(
    "more",
    [
        {"population_density_km2": "340"},
        {"population_density_km2": "auto"},
        {"population_urban": "615,000"},
        {"population_total": "8 myriad"},
        {"area_metro_km2": "2,900"},
        {"population_total": "{{Population data|Elm}}"},
        {"population_density_km2": "480", "area_water_percent": "26"},
        {"population_total": "130", "area_total_km2": "0.4", "population_density_km2": "371"},
    ],
)
def test_a_density_that_some_figures_may_give_is_left_alone(more):
    assert not found(TOWN, DENSE | more, "")


@pytest.mark.parametrize(("density", "amounts"), [(45, [502_197, 26.64]), (20, [502.197, 26.64])])
def test_a_less_likely_reading_counts_only_if_it_explains_the_result(density, amounts):
    count = Quantity(502_197, alternative=502.197)
    figures = {"density": Quantity(density), "count": count, "area": Quantity(26.64)}
    meant = Formula("density", "ratio", ("count", "area")).as_meant(figures)
    assert [meant["count"].amount, meant["area"].amount] == amounts


def test_one_row_names_the_density_in_both_units():
    areas = {"area_total_km2": "2,235", "area_total_sq_mi": "863", "population_total": "798,000"}
    wrong = {"population_density_km2": "275", "population_density_sq_mi": "712"}
    [reason] = found(TOWN, areas | wrong, "").values()
    assert reason.sentence.endswith("Also check “population_density_sq_mi”.")


CAREER = {"clubs1": "Elmby", "caps1": "40", "clubs2": "Oakham", "caps2": "12", "totalcaps": "54"}


def test_a_total_is_checked_without_history():
    reason = found(PLAYER[0], CAREER, "")["totalcaps"]
    assert "add up to 52 (40 + 12)" in reason.sentence
    assert (reason.hold, reason.patch) == (None, {})


@pytest.mark.parametrize("more", [{"totalcaps": "52"}, {"clubs3": "Ashby"}, {"caps2": "12+"}, {"caps2": "?"}])
def test_a_total_may_include_a_part_that_is_not_known(more):
    assert not found(PLAYER[0], CAREER | more, "")


@pytest.mark.parametrize(
    ("current", "past", "merged"),
    [
        ("Al<br>[[Bo]]", "", "Al<br>[[Bo]]"),
        ("Al<br>[[Bo]]", "Cy<br />Di", "Al<br />[[Bo]]<br />Cy<br />Di"),
        ("Al<br>[[Bo]]", "Cy", "Al<br>[[Bo]]<br>Cy"),
        ("* Al\n* Bo", "*Cy\n*Di", "*Al\n*Bo\n*Cy\n*Di"),
        ("Al", "{{plainlist|\n* Cy\n* Di\n}}", "{{plainlist|\n* Al\n* Cy\n* Di\n}}"),
        ("'''Al's Elm''':<br>Al<br>Bo", "Cy", None),
        ("Al<br>Bo", "See [[#Members|below]]", None),
        ("Al", "Cy<ref>{{cite|a}}</ref><br>Di", "Al<br>Cy<ref>{{cite|a}}</ref><br>Di"),
        ("Al", "Cy<br>See [[#Members|below]]", "Al<br>Cy<br>See [[#Members|below]]"),
        ("Al<br>Bo", "Cy, Di", None),
        ("Al<br>Bo", "None", None),
        ("{{Unbulleted list|[[Al Bo|Al]]|Bo}}", "", "{{Unbulleted list|[[Al Bo|Al]]|Bo}}"),
        ("Al<br>Bo", "{{ubl | Cy | Di }}", "{{ubl | Al | Bo | Cy | Di }}"),
        ("Al<br>Bo", "{{nihongo|Cy|Sai}}", None),
        ("Al<br>Bo", "Cy<br>[[Bo]]", None),
        ("Al<br>Bo <!-- keep this line-up -->", "Cy", None),
    ],
)
def test_the_members_of_a_group_that_has_ended_move_to_its_past_ones(current, past, merged):
    fields = {"years_active": "2007–2012", "current_members": current} | (
        {"past_members": past} if past else {}
    )
    patch = found(BAND, fields, WAS)["current_members"].patch
    assert patch == ({"current_members": "", "past_members": merged} if merged else {})
