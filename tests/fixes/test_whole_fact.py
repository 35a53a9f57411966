"""A fix states the whole new fact, or there is none."""

import pytest

from dumpkit import box
from factwatch_models.fixes import edited
from factwatch_models.records import WITHHELD, Citation
from fixkit import CITED, SOURCE, article_of, fix_of, fixed

OLD = "<ref>Old</ref>"


def town(lead="", **fields):
    return (
        box("Infobox settlement", **{"population_total": "5,000", "population_as_of": 2010} | fields) + lead
    )


def counted(text, **options):
    return fixed(text, "population_total", "6,000 (2019)", **options)


def patch(edit):
    return edit and edit.patch


NEW = {"population_total": "6,000", "population_as_of": "2019", "population_footnotes": CITED}


@pytest.mark.parametrize(
    "old",
    ["", OLD, "{{sfn|A|2010}}", "{{PH census|2015}}", "e18", "{{Town count|ref}}", "[http://a.example]"],
)
def test_the_new_source_takes_the_old_ones_place(old):
    assert patch(counted(town(population_footnotes=old))) == NEW
    assert bool(counted(town(population_footnotes=old), citation=None)) == (not old)


@pytest.mark.parametrize(
    "old", ["Over 5,000", "5,000+", "5,000 (approx)", "5,000 (est.)", "5,000 approx.", "c. 5,000 (estimated)"]
)
def test_the_old_figures_hedge_is_not_said_of_the_new_one(old):
    assert patch(counted(town(population_total=old))) == NEW


def test_an_uncited_figure_gets_no_tag_and_a_withheld_source_no_fix():
    assert patch(counted(town(), citation=None)) == {"population_total": "6,000", "population_as_of": "2019"}
    assert not counted(town(), citation=WITHHELD)


def test_a_source_for_the_whole_infobox_stays_and_makes_a_figure_cited():
    text = box("Infobox company", revenue="$5 million (2019)", footnotes=OLD)
    assert patch(fixed(text, "revenue", "$6 million (2020)")) == {"revenue": f"$6 million (2020){CITED}"}
    assert not fixed(text, "revenue", "$6 million (2020)", citation=None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "{{Infobox settlement\n | name                 = A\n | population_total     = 5,000\n}}",
            "{{Infobox settlement\n | name                 = A\n | population_total     = 6,000\n"
            f" | population_as_of     = 2019\n | population_footnotes = {CITED}\n}}}}",
        ),
        (
            "{{Infobox town|population_as_of=|population_total=<!-- a -->5,000<!-- b -->}}",
            "{{Infobox town|population_as_of=2019|population_total=<!-- a -->6,000<!-- b -->"
            f"|population_footnotes={CITED}}}}}",
        ),
        (
            "{{Infobox town\n| population_as_of =\n| population_footnotes = <!-- a -->"
            "\n| population_total = 5,000}}",
            f"{{{{Infobox town\n| population_as_of = 2019\n| population_footnotes = {CITED}<!-- a -->"
            "\n| population_total = 6,000}}",
        ),
    ],
)
def test_an_empty_or_absent_field_is_filled_in_the_infoboxs_layout(old, new):
    assert counted(old).text == new


def test_a_bare_count_gets_its_date_where_the_profile_knows_that_there_is_room():
    text = box("Infobox university", students="5,000", lecture_halls="5,000")
    assert patch(fixed(text, "students", "6,000 (2019)")) == {"students": f"6,000 (2019){CITED}"}
    assert not fixed(text, "lecture_halls", "6,000 (2019)")


def test_a_date_in_the_field_for_references_changes_too():
    text = box("Infobox UK place", population="5,000", population_ref=f"(2011 census){OLD}")
    new = {"population": "6,000", "population_ref": f"(2019){CITED}"}
    assert patch(fixed(text, "population", "6,000 (2019)")) == new


@pytest.mark.parametrize(
    ("fields", "changes"),
    [
        ({"population_rank": "5th"}, {"population_rank": ""}),
        ({"population_density_km2": "auto", "area_total_km2": 10}, {}),
        (
            {"population_density_km2": "625.0", "area_total_km2": 10, "area_land_km2": 8}
            | {"population_density_sq_mi": "1,619"},
            {"population_density_km2": "750.0", "population_density_sq_mi": "1,943"},
        ),
        ({"population_density_km2": 90, "area_total_km2": 10}, None),
        ({"population_metro": "90,000"}, None),
        ({"population_metro": "90,000 (2012)"}, {}),
        ({"population_blank1": "Dutch, Frisian"}, {}),
        ({"population_note": "Without students"}, None),
        ({"population_footnotes": "Source: the old count"}, None),
    ],
)
def test_what_goes_with_a_population(fields, changes):
    assert patch(counted(town(**fields))) == (None if changes is None else NEW | changes)


def test_a_source_that_another_figure_rests_on_stays():
    edit = counted(town(population_metro="90,000 (2012)", population_footnotes=OLD))
    assert edit.patch["population_footnotes"] == OLD + CITED


def test_a_footnote_that_dates_and_backs_other_figures_too_stays():
    text = box("Infobox firm", sales="$5 million", notes=f"All figures are from the report for 2013.{OLD}")
    assert patch(fixed(text, "sales", "$6 million (2019)", reference_field="notes")) == {
        "sales": f"$6 million (2019){CITED}"
    }
    assert not fixed(text, "sales", "$6 million (2019)", reference_field="notes", citation=None)


def test_one_reference_after_several_years_makes_each_figure_cited():
    assert not fixed(box(people=f"500 (2020)<br>400 (2019){OLD}"), "people", "600 (2021)", citation=None)


def test_a_density_that_the_lead_repeats_leaves_no_fix():
    assert not counted(town("Its density is 500 per km2.", population_density_km2=500, area_total_km2=10))


def test_a_rank_that_the_source_gives_is_written_and_not_cited():
    edit = counted(town(population_rank="5th"), others={"population_rank": "2"})
    assert edit.patch == NEW | {"population_rank": "2nd"}


def test_a_density_from_another_figure_stays():
    fields = {"population_estimate": "9,000", "population_census": "5,000", "population_census_year": 2010}
    text = box("Infobox country", area_km2=10, population_density_km2=900, **fields)
    assert set(patch(fixed(text, "population_census", "6,000 (2019)"))) == {*fields} - {"population_estimate"}


def test_figures_that_belong_together_change_together_and_share_their_source():
    text = box("Infobox university", students="5,000 (2010)", undergrad="4,000 (2010)")
    assert not fixed(text, "students", "6,000 (2019)") and not fixed(text, "undergrad", "4,500 (2019)")
    assert patch(fixed(text, "students", "6,000 (2019)", others={"undergrad": "4,500 (2019)"})) == {
        "students": "6,000 (2019)" + CITED.replace("<ref>", '<ref name="stats">'),
        "undergrad": '4,500 (2019)<ref name="stats" />',
    }
    text = town(population_metro="90,000", population_footnotes=OLD)
    assert patch(counted(text, others={"population_metro": "95,000 (2019)"})) == NEW | {
        "population_metro": "95,000"
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It has a population of 5,000.", "It has a population of 6,000."),
        ("The population was 5,000 at the 2010 census.", "The population was 6,000 in 2019."),
        (
            "As of the [[2010 United States Census|2010 census]], it had 5,000 people on 5 km2.",
            "As of 2019, it had 6,000 people on 5 km2.",
        ),
        ("It had 5,000 people in 2010.<ref>Census 2010</ref>", f"It had 6,000 people in 2019.{CITED}"),
        ("It had 5,000 people in 2010.<ref>A report</ref>{{rp|14}}", f"It had 6,000 people in 2019.{CITED}"),
        ("It had 5,000 people in 2010.{{citation needed}}", f"It had 6,000 people in 2019.{CITED}"),
        ("It had 5,000 people in 2010.{{sfn|Lee|2011}}", f"It had 6,000 people in 2019.{CITED}"),
        ("It had 5,000 people in 2010.", "It had 6,000 people in 2019."),
        ("A flood in 2010 forced all 5,000 residents to leave.", None),
        ("Its stadium, opened in 2010, holds 5,000 people.", None),
        ("The population peaked at 5,000 in 2010.", None),
        ("In 2010 it had 5,000 people, making it the smallest town in the county.", None),
        ("The population was 5,000 in 2010. This was a slight increase.", None),
        ("{{As of|2010|alt=As of 2010}}, the population was 5,000.", None),
        ("The population was 5,001 in 2010.", None),
        ("It has 6,000 people, up from 5,000.", "It has 6,000 people, up from 5,000."),
        ("Its bridge is 5,000 m long.", "Its bridge is 5,000 m long."),
        ("It had 5,000 people in 2010. The county had 9,000 in the same year.", None),
        ("It had 5,000 people in 2010. It covers 12 km2.", "It had 6,000 people in 2019. It covers 12 km2."),
        ("About five thousand people live there.", None),
        ("It had 5,000 people in 1,900 households.", None),
        ("The 2010 census counted 5,000 people.", None),
        ('Its sign says "5,000 people live here".', None),
    ],
)
def test_the_lead_changes_with_the_figure(old, new):
    body = "\n== Past ==\nIt had 5,000 people in 2010."
    edit = counted(town(f"'''Alder''' is a town. {old}{body}"))
    said = edit and edit.text.partition("is a town. ")[2].replace('<ref name="stats" />', CITED)
    assert said == (new and new + body)


@pytest.mark.parametrize(
    ("fields", "is_acting", "changes"),
    [
        ({"leader_name": "[[Ann Lee]]", "leader_party": "[[Green]]"}, False, ["[[Bo Diaz]]", ""]),
        ({"leader_name": "[[Ann Lee]] (acting)"}, False, ["[[Bo Diaz]]"]),
        ({"leader_name": "[[Ann Lee]]"}, True, ["[[Bo Diaz]] (acting)"]),
        ({"leader_name": "[[Ann Lee]]", "leader_title": "Acting Mayor"}, False, None),
        ({"key_people": "[[Ann Lee]] (CEO)"}, False, ["[[Bo Diaz]] (CEO)"]),
        (
            {"key_people": "[[Ann Lee]], [[Chief executive officer|CEO]]"},
            False,
            ["[[Bo Diaz]], [[Chief executive officer|CEO]]"],
        ),
        ({"key_people": "CEO: [[Ann Lee]]"}, False, ["CEO: [[Bo Diaz]]"]),
        ({"key_people": "[[Ann Lee]] (Chair & CEO)"}, False, None),
    ],
)
def test_what_goes_with_a_holder(fields, is_acting, changes):
    name = next(iter(fields))
    text = box("Infobox company" if name == "key_people" else "Infobox settlement", **fields)
    edit = fixed(text, name, "[[Bo Diaz]]", citation=None, is_acting=is_acting)
    assert (edit and list(edit.patch.values())) == changes


def test_a_first_sentence_may_define_the_subject_too():
    lead = "'''Alder''' is a market town in Kent with a population of {}.<ref>Kent</ref>"
    assert lead.format("6,000") in counted(town(lead.format("5,000"))).text


@pytest.mark.parametrize(
    ("body", "has_fix"), [("The current mayor is Ann Lee.", False), ("Ann Lee became mayor in 2010.", True)]
)
def test_a_holder_whom_the_body_calls_current_gets_no_fix(body, has_fix):
    text = town(f"Alder is a town.\n== Politics ==\n{body}", leader_name="[[Ann Lee]]")
    assert bool(fixed(text, "leader_name", "[[Bo Diaz]]")) == has_fix


def test_a_holder_under_a_cited_heading_gives_way_only_to_a_cited_one():
    text = town(leader_name="[[Ann Lee]]", leader_party="[[Green]]", government_footnotes=OLD)
    assert not fixed(text, "leader_name", "[[Bo Diaz]]", citation=None)
    assert patch(fixed(text, "leader_name", "[[Bo Diaz]]")) == {
        "leader_name": f"[[Bo Diaz]]{CITED}",
        "leader_party": "",
    }


@pytest.mark.parametrize(
    ("remark", "has_fix"),
    [("unaudited", False), ("Europe only", False), ("by Forbes", False), ("consolidated", True)],
)
def test_a_remark_on_the_old_figure_is_not_said_of_the_new_one(remark, has_fix):
    text = box("Infobox company", revenue=f"$5 million (2019, {remark})")
    assert bool(fixed(text, "revenue", "$6 million (2020)")) == has_fix


def test_a_densitys_rank_goes_with_it():
    text = town(area_total_km2=10, population_density_km2=500, population_density_rank="4th")
    assert patch(counted(text)) == NEW | {"population_density_km2": "600", "population_density_rank": ""}


def test_a_successor_gets_no_stand_ins_title_and_no_second_post():
    club = box("Infobox football club", manager="[[Ann Lee]]", mgrtitle="Interim head coach")
    assert not fixed(club, "manager", "[[Bo Diaz]]")
    assert fixed(club.replace("Interim head", "Head"), "manager", "[[Bo Diaz]]")
    assert not fixed(town(leader_name="[[Ann Lee]]", leader_name1="Bo Diaz"), "leader_name", "[[Bo Diaz]]")


def test_no_reference_is_added_after_one_that_was_never_closed():
    assert not counted(town(population_total="5,000<ref>Census"))
    assert not counted(box("Infobox settlement", name="Alder<ref name=a>Map", population_total="5,000"))
    assert patch(counted(town("It is a town.<ref>Map"))) == NEW


def test_a_holder_whom_the_lead_names_gets_no_fix():
    assert not fixed(town("Mayor Lee leads it.", leader_name="[[Ann Lee]]"), "leader_name", "[[Bo Diaz]]")
    dated = town(leader_title="Mayor (2020–2024)", leader_name="[[Ann Lee]]")
    assert not fixed(dated, "leader_name", "[[Bo Diaz]]")
    assert not fixed(town("Its mayor is Ann Lee.", leader_name="[[Ann Lee]]"), "leader_name", "[[Bo Diaz]]")


def test_fixes_combine_unless_they_make_a_field_say_two_things():
    lead = "It has 5,000 people on 120 km2."
    article = article_of(town(lead, leader_name="[[Ann Lee]]"))
    other = SOURCE._replace(url="https://stats.example/b")
    fixes = [
        fix_of(article, "population_total", "6,000 (2019)"),
        fix_of(article, "population_total", "6,000 (2020)"),
        fix_of(article, "population_total", "6,000 (2019)", other),
        (),
        fix_of(article, "leader_name", "[[Bo Diaz]]", None),
    ]
    edit = edited(article, fixes)
    assert edit.made == (0, 2, 4) and edit.text.endswith(lead.replace("5,", "6,"))
    assert edit.patch["population_footnotes"] == CITED + CITED.replace("/a", "/b")
    assert edited(article_of(edit.text), fixes) == (edit.text, (), {})


WHOLE = Citation("https://a.example/x", "Count", "Stats", "Office", "2020-03-04", "2021-05-06")
GONE = WHOLE._replace(
    url="https://b.example", archive="https://b.example", archived="2022-07-08", dead_url=WHOLE.url
)
PARTS = "|url=https://a.example/x |title=Count |website=Stats |publisher=Office"


@pytest.mark.parametrize(
    ("text", "citation", "written"),
    [
        ("", WHOLE, f"{{{{cite web {PARTS} |date=4 March 2020 |access-date=6 May 2021}}}}"),
        (
            "{{Use mdy dates}}",
            WHOLE,
            f"{{{{cite web {PARTS} |date=March 4, 2020 |access-date=May 6, 2021}}}}",
        ),
        (
            "<ref>{{Citation|date=2001-02-03}}</ref>",
            GONE._replace(accessed="", is_usurped=True),
            f"{{{{citation {PARTS} |date=2020-03-04 |archive-url=https://b.example |archive-date=2022-07-08"
            " |url-status=usurped}}",
        ),
        (
            "<ref>[http://c.example C], May 1, 2001</ref>",
            GONE,
            "[https://b.example Count]. Stats. Office. March 4, 2020. Retrieved May 6, 2021.",
        ),
        ("", Citation("https://www.a.example/x"), "[https://www.a.example/x a.example]."),
    ],
)
def test_a_citation_is_written_in_the_articles_style(text, citation, written):
    assert counted(town(text), citation=citation).patch["population_footnotes"] == f"<ref>{written}</ref>"


@pytest.mark.parametrize(
    ("cited", "text"),
    [
        ("<ref>{{cite book |last=Sm |year=2020 |title=A}}</ref>", "A fact.{{sfn|Sm|2020|p=3}}"),
        ("<ref name=a>A report</ref>", 'A fact.<ref name=a details="p. 4" />'),
    ],
)
def test_no_fix_takes_away_what_another_footnote_needs(cited, text):
    assert not fixed(
        box("Infobox company", revenue=f"$5 million (2019){cited}") + text, "revenue", "$6 million (2020)"
    )


def test_no_fix_leaves_a_successor_in_their_old_post_or_a_player_at_two_clubs():
    town = box("Infobox settlement", leader_name="[[Ann Lee]]", leader_name1="[[Bo Diaz]]")
    player = box("Infobox football biography", currentclub="[[Alder]]", years1="2016–")
    assert not fixed(town, "leader_name", "[[Bo Diaz]]") and fixed(town, "leader_name", "[[Cy Orr]]")
    assert not fixed(player, "currentclub", "[[Birch]]")


@pytest.mark.parametrize(("earlier", "density"), [("5,750", "600.0"), ("5,900", None)])
def test_a_density_of_an_earlier_figure_that_the_lead_gives_is_computed_again(earlier, density):
    lead = f"It is a town. At the 2000 census the population was {earlier}."
    edit = counted(town(lead, population_density_km2="575.0", area_total_km2=10))
    assert patch(edit) == (density and NEW | {"population_density_km2": density})
