"""US places, countries, stations and parks."""

import json
import re

import pytest

from dumpkit import box, needs_shared
from officialkit import REAL, estimates, values

ALDER = "01150", "Alder city", 19_249, 19_275, 19_100, 18_654
CENSUS = "<ref>[https://www.census.gov/count Census]</ref>"
COUNT = json.dumps(
    [["NAME", "P1_001N", "state", "place"], ["Alder city, Connecticut", "18918", "09", "01150"]]
)
TITLE = "Alder, Connecticut"


def place(lead="It is a city.", **fields):
    given = {"population_total": "19,249", "population_as_of": "2010", "blank_info": "09-01150"}
    return box("Infobox settlement", **given | fields) + lead


@pytest.mark.parametrize("code", ["09-01150", "0901150", "{{FIPS|09|01150}}", "0900901150{{GR|2}}"])
def test_an_estimate_is_added_beside_the_count_which_stays(files, code):
    row = files.row(place(blank_info=code), estimates(ALDER), title=TITLE)
    assert values(row) == {"population_est": "18,654", "pop_est_as_of": "2012", "pop_est_footnotes": ""}
    assert "2010s-total-cities-and-towns" in row["patch"]["pop_est_footnotes"]


def test_the_count_and_the_estimate_go_each_into_its_own_fields_with_its_own_source(files):
    lead = "It is a city. The population was 19,249 at the [[2010 United States census|2010 census]]."
    text = place(
        lead, population_as_of="[[2010 United States census|2010]]", population_est=19100, pop_est_as_of=2011
    )
    later = estimates(("01150", "Alder city", 18_900, 18_910, 19_033), first=2020)
    row = files.row(text, estimates(ALDER), later, COUNT, title=TITLE)
    assert values(row) == {
        "population_total": "18,918",
        "population_as_of": "[[2020 United States census|2020]]",
        "population_footnotes": "",
        "population_est": "19033",
        "pop_est_as_of": "2021",
        "pop_est_footnotes": "",
    }
    assert "P1?g=160XX00US0901150" in row["patch"]["population_footnotes"]
    assert (
        "+It is a city. The population was 18,918 at the [[2020 United States census|2020 census]]."
        in row["diff"]
    )


def test_the_estimates_base_proves_a_place_but_is_no_count(files):
    text = place(population_total="18,900", population_as_of="2020")
    row = files.row(text, estimates(("01150", "Alder city", 18_900, 18_910, 19_033), first=2020), title=TITLE)
    assert values(row).keys() == {"population_est", "pop_est_as_of", "pop_est_footnotes"}


def test_a_lead_that_repeats_the_count_does_not_stop_a_new_estimate(files):
    text = place("It is a city. Its population was 19,249.", population_est="19,100", pop_est_as_of=2011)
    assert values(files.row(text, estimates(ALDER), title=TITLE))["population_est"] == "18,654"


@pytest.mark.parametrize(
    ("fields", "title", "is_listed"),
    [
        ({"population_total": "19,300"}, TITLE, False),
        ({"population_total": "19,300", "population_footnotes": CENSUS}, TITLE, True),
        ({"population_total": "19,700", "population_footnotes": CENSUS}, "Birch, Connecticut", False),
        ({"population_total": "4,300", "population_footnotes": CENSUS}, TITLE, False),
        ({"blank_info": "none"}, TITLE, False),
        ({"blank_info": "none", "settlement_type": "[[City (Connecticut)|City]]"}, TITLE, True),
    ],
)
def test_a_code_or_a_name_only_finds_a_candidate(files, fields, title, is_listed):
    assert bool(files.row(place(**fields), estimates(ALDER), title=title)) == is_listed


def test_a_lead_with_the_count_and_the_estimate_gets_the_new_estimate(files):
    lead = "It is a city. The population was 19,249 at the 2010 census, and was estimated at 19,100 in 2011."
    row = files.row(place(lead, population_est="19,100", pop_est_as_of=2011), estimates(ALDER), title=TITLE)
    assert "+" + lead.replace("19,100 in 2011", "18,654 in 2012") in row["diff"]


def test_an_uncited_estimate_that_was_revised_follows_a_proven_count(files):
    text = place(
        population_total="19,250", population_footnotes=CENSUS, population_est="19,300", pop_est_as_of=2011
    )
    assert values(files.row(text, estimates(ALDER), title="Greater Alder"))["population_est"] == "18,654"


def test_namesakes_are_not_found_by_their_name(files):
    text = place(blank_info="none", settlement_type="city")
    assert not files.row(text, estimates(ALDER, ("02000", *ALDER[1:])), title=TITLE)


IMF = """Country\tSubject Descriptor\tUnits\tScale\t2019\t2020\t2021\t2022\tEstimates Start After
Korea\tGross domestic product, current prices\tU.S. dollars\tBillions\t1,651.4\t1,644.3\t1,818.4\t1,700\t2022
Korea\tGross domestic product, current prices\tNational currency\tBillions\t9\t9\t9\t9\t2022
Korea\tGross domestic product per capita, current prices\tU.S. dollars\tUnits\t31902\t31721\t35142.3\t\tUNTIL

International Monetary Fund, World Economic Outlook Database, October 2022"""
HDI = "iso3,country,hdi_rank_2022,hdi_2018,hdi_2021,hdi_2022\nKOR,Korea (Republic of),22,0.919,0.926,0.9\n"


def country(**fields):
    return box("Infobox country", **fields) + "It is a country."


@pytest.mark.parametrize(
    ("until", "new"),
    [("2021", ("$1.818 trillion", "$35,142", "2021")), ("2020", ("$1.644 trillion", "$31,721", "2020"))],
)
def test_figures_under_one_year_get_the_last_that_is_a_result_for_all(files, until, new):
    cited = "$1.629 trillion<ref>[https://www.imf.org/weo Outlook]</ref>"
    text = country(GDP_nominal=cited, GDP_nominal_per_capita="$31,430", GDP_nominal_year=2019)
    row = files.row(text, IMF.replace("UNTIL", until).encode("utf-16-le"), title="South Korea")
    assert tuple(values(row).values()) == new and "weo-database/2022/October" in row["citation"]


def test_the_hdi_comes_with_its_rank_its_change_and_three_decimals(files):
    fields = {"HDI": "0.906", "HDI_year": 2018, "HDI_change": "increase", "HDI_rank": "{{ordinal|19}}"}
    row = files.row(
        country(**fields, HDI_ref="<ref>[http://hdr.undp.org Report]</ref>"), HDI, title="South Korea"
    )
    new = {
        "HDI": "0.900",
        "HDI_year": "2022",
        "HDI_change": "decrease",
        "HDI_rank": "{{ordinal|22}}",
        "HDI_ref": "",
    }
    assert values(row) == new


def test_another_publishers_figure_stays_though_it_happens_to_be_equal(files):
    text = country(HDI="0.919", HDI_year=2018, HDI_ref="<ref>[https://lab.example A lab]</ref>")
    assert not files.row(text, HDI, title="South Korea")


def test_a_lead_that_repeats_the_hdi_is_not_left_behind(files):
    text = country(HDI="0.919", HDI_year=2018) + " It has the highest index in Asia, at 0.919."
    assert files.row(text, HDI, title="South Korea")["no_fix"] == "lead"


def test_a_station_with_a_template_for_each_year_gets_further_ones(files):
    line = "{{{{Rail pass box |pass_year={} |passengers={{{{{}}}}} {} million{}}}}}"
    old = (
        line.format("2019/20", "increase", "1.100", "")
        + "\n"
        + line.format("2020/21", "decrease", "0.412", " |interchange=1,200")
    )
    table = "Station name,Three Letter Code (TLC)" + "".join(
        f",Apr {year - 1} to Mar {year}" for year in (2021, 2022, 2023)
    )
    row = files.row(
        box("Infobox station", code="ALD", passengers=old),
        f"{table}\nAlder,ALD,412345,987654,900100\n",
        title="Alder railway station",
    )
    new = re.sub(r"<ref[^>]*/>|<ref.*?</ref>", "", row["patch"]["passengers"]).split("\n")
    assert new == [
        *old.split("\n"),
        line.format("2021/22", "increase", "0.988", " "),
        line.format("2022/23", "decrease", "0.900", " "),
    ]


def real(*names):
    return [next(REAL.glob(f"*/{name}")).read_bytes() for name in names]


@needs_shared
@pytest.mark.slow
def test_a_station_gets_a_field_for_each_year_since(files):
    text = box(
        "Infobox UK station",
        code="ABW",
        usage1920="{{increase}} 3.825",
        usage2021="{{decrease}} 1.413",
        opened=1849,
    )
    row = files.row(text, *real("*.ods"), title="Abbey Wood railway station")
    assert values(row) == {
        f"usage{years}": f"{{{{increase}}}} {count}"
        for years, count in (("2122", 2.638), ("2223", 7.119), ("2324", 10.655))
    }
    assert row["diff"].index("usage2021") < row["diff"].index("usage2122") < row["diff"].index("opened")


@needs_shared
@pytest.mark.slow
def test_a_park_gets_its_latest_visits(files):
    text = box("Infobox protected area", visitation_num="1,285,492", visitation_year=2010)
    assert (
        values(files.row(text, *real("*Parks*"), title="Bryce Canyon National Park"))["visitation_year"]
        == "2024"
    )


@needs_shared
@pytest.mark.slow
def test_a_spreadsheet_without_codes_is_reached_through_a_release_that_has_them(files):
    row = files.row(place(), *real("*.xlsx", "sub-est2019_9.csv"), title="Ansonia, Connecticut")
    assert values(row)["pop_est_as_of"] == "2024" and "May 2025" in row["patch"]["pop_est_footnotes"]


LATER = estimates(("01150", "Alder city", 18_900, 18_910, 19_033), first=2020)
OLD_ESTIMATE = {"population_total": "19,400", "population_as_of": 2007, "population_footnotes": CENSUS}


@pytest.mark.parametrize(
    "fields", [OLD_ESTIMATE, {"population_total": "18,654", "population_as_of": 2012}], ids=["year", "figure"]
)
def test_an_estimate_in_the_counts_field_is_replaced_and_not_left_beside_the_new_one(files, fields):
    row = files.row(place(**fields), estimates(ALDER), LATER, title=TITLE)
    assert values(row) == {
        "population_total": "19,033",
        "population_as_of": "2021",
        "population_footnotes": "",
    }


def test_an_old_estimate_stays_beside_the_new_one_if_its_date_is_shared(files):
    row = files.row(place(**OLD_ESTIMATE, population_metro="80,000"), estimates(ALDER), LATER, title=TITLE)
    assert values(row) == {"population_est": "19,033", "pop_est_as_of": "2021", "pop_est_footnotes": ""}


@pytest.mark.parametrize("as_of", ["2000", "2007 special census"])
def test_an_old_count_stays_and_one_that_a_later_census_superseded_is_not_asked_for(files, as_of):
    text = place(**OLD_ESTIMATE | {"population_as_of": as_of})
    row = files.row(text, estimates(ALDER), LATER, title=TITLE)
    assert values(row) == {"population_est": "19,033", "pop_est_as_of": "2021", "pop_est_footnotes": ""}
    assert row["reason"].endswith("This one stays, and 19,033 belongs beside it in “population_est”.")


def test_no_older_count_is_asked_for_beside_a_newer_estimate(files):
    text = place(**OLD_ESTIMATE, population_est="19,033", pop_est_as_of=2021)
    assert not files.row(text, estimates(ALDER), LATER, title=TITLE)


def test_an_estimate_is_not_added_alone_if_the_count_must_change_too(files):
    row = files.row(place(**OLD_ESTIMATE, population_density_km2=46.1), estimates(ALDER), title=TITLE)
    assert (row["expected"], row["no_fix"]) == ("19,249", "dependents")
    assert "“population_est” (18,654 for 2012)" in row["reason"]


def test_a_reference_without_a_name_is_not_taken_for_another(files):
    text = place(population_total="19,300", population_footnotes="<ref>A local paper</ref>") + CENSUS
    assert not files.row(text, estimates(ALDER), title=TITLE)


@pytest.mark.parametrize(
    ("old", "told"),
    [("$1.900 trillion", "“GDP_nominal” was 1.644 trillion USD in 2020."), ("$1.629 trillion", "")],
)
@pytest.mark.parametrize("arrow", ["{{decrease}} ", ""])
def test_an_arrow_that_points_against_the_diff_is_explained(files, old, told, arrow):
    cited = f"{arrow}{old}<ref>[https://www.imf.org/weo Outlook]</ref>"
    text = country(GDP_nominal=cited, GDP_nominal_per_capita="$31,430", GDP_nominal_year=2019)
    row = files.row(text, IMF.replace("UNTIL", "2021"), title="South Korea")
    assert values(row)["GDP_nominal"] == "{{increase}} " * bool(arrow) + "$1.818 trillion"
    assert row["reason"].partition("not the page's: ")[2] == (told if arrow else "")


def test_a_word_for_the_change_is_explained_likewise(files):
    text = country(HDI="0.919", HDI_year=2018, HDI_change="increase", HDI_rank="19th")
    row = files.row(text, HDI.replace("0.926,0.9\n", "0.926,0.919\n"), title="South Korea")
    assert values(row)["HDI_change"] == "decrease" and "ranks" not in row["reason"]
    assert row["reason"].endswith("“HDI” was 0.926 in 2021. The figure is the same in both years.")


def test_a_row_says_that_its_fix_removes_ranks(files):
    row = files.row(place(population_rank="4th"), estimates(ALDER), COUNT, title=TITLE)
    assert values(row)["population_rank"] == "" and "removes ranks" in row["reason"]


def test_a_row_announces_the_years_that_it_adds_in_the_fields_own_unit(files):
    years = "".join(f",Apr {year - 1} to Mar {year}" for year in (2021, 2022, 2023))
    table = f"Station name,Three Letter Code (TLC){years}\nAlder,ALD,412345,987654,900100\n"
    text = box("Infobox UK station", code="ALD", usage2021="0.412")
    row = files.row(text, table, title="Alder railway station")
    assert row["expected"] == values(row)["usage2223"] == "0.900"
    assert row["reason"].endswith("2 later years belong below it, up to 0.900 in “usage2223”.")
