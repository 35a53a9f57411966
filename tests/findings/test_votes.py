"""Where the other places agree against one, the row names that one, and its fix mends it."""

import subprocess

import pytest

import factwatch as api
from dumpkit import box, dump, factwatch, ingest, page, revision, rows
from factwatch.render.wording import Wording
from factwatch.store.database import open_database
from factwatch.store.findings import feedback, findings
from factwatch_models.findings import policy
from outsidekit import Files
from wikikit.wikibase import item, statement

BORN = "{{birth date|1920|3|4}}"
WITNESS = "She was born in Cork on 4 March 1920."


def poet(born=BORN, lead="4 March 1920", category=1920, age="1920|3|4", body="", top=""):
    died = f"{{{{death date and age|1999|6|5|{age}}}}}" if age else "5 June 1999"
    dates = f" ({lead} – 5 June 1999)" if lead else ""
    return (
        f"{top}{box('Infobox person', birth_date=born, death_date=died)}'''Ada'''{dates} was a poet.\n\n"
        f"== Life ==\n{body}\n\n[[Category:{category} births|Ada]]\n[[Category:1999 deaths]]"
    )


def band(active, text, *categories):
    filed = "".join(f"\n[[Category:{name}]]" for name in categories)
    infobox = box("Infobox musical artist", years_active=f"{active}–present")
    return f"{infobox}'''Ada''' are a band. {text}\n{filed}"


@pytest.fixture
def judged(tmp_path):
    def judge(*texts, items=()):
        (files := Files(tmp_path)).ingest({"Ada": list(texts)})
        if items:
            files.compare(items)
        return rows("stale", "--db", files.db), factwatch("fix", "Ada", "--db", files.db).stdout

    return judge


@pytest.mark.parametrize(
    ("wrong", "place", "says"),
    [
        ({"category": 1921}, "category", "the category says 1921, but all other places say 1920"),
        ({"age": "1920|4|3"}, "argument", "counts from 3 April 1920, but all other places say 4 March 1920"),
        (
            {"lead": "14 March 1920"},
            "sentence",
            "the first sentence says 14 March 1920, but all other places",
        ),
        ({"born": "{{birth date|1902|3|4}}"}, "field", "The infobox says 4 March 1902, but all other places"),
    ],
)
def test_the_odd_one_out_is_named_and_mended(judged, wrong, place, says):
    body = WITNESS if place == "sentence" else ""
    [row], fixed = judged(poet(**wrong, body=body))
    assert (row["place"], fixed) == (place, poet(body=body))
    assert says in row["reason"] and row["diff"]


@pytest.mark.parametrize(
    "spelling", ["March {}, 1920", "{}&nbsp;March 1920", "{{{{birth date|1920|3|{}|df=y}}}}"]
)
def test_a_sentence_keeps_its_spelling(judged, spelling):
    wrong, right = (poet(lead=spelling.format(day), body=WITNESS) for day in (14, 4))
    assert judged(wrong)[1] == right


def test_a_sentence_of_the_body_is_mended_unless_it_alone_is_cited(judged):
    body = "She was born in Cork on {} March 1920."
    assert judged(poet(body=body.format(14), age=""))[1] == poet(body=body.format(4), age="")
    [row], _ = judged(
        poet(body=body.format(14), age=""), poet(body=body.format(14) + "<ref>A register</ref>", age="")
    )
    assert row["place"] == "sentence" and not row["diff"]


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        ({"lead": "14 March 1920", "age": ""}, "says 14 March 1920. One of the two"),  # a year takes no side
        ({"lead": "4 April 1920"}, "the infobox, the template for the age"),  # one is a copy of the other
        (
            {"lead": "4 March 1921", "category": 1921},
            "the infobox, the template for the age. Places that give 4 March 1921",
        ),
        ({"category": 1921, "top": "{{Short description|Poet (1921–1999)}}\n"}, "the short description"),
        ({"lead": "4 March 1922", "category": 1921}, "give 1921: a category"),
        (
            {"lead": "14 March 1920", "body": "Her life began on 14 March 1920."},
            "the first sentence, the text",
        ),
    ],
)
def test_a_tie_shows_each_side_and_proposes_nothing(judged, parts, says):
    [row], fixed = judged(poet(**parts))
    assert (row["field"], row["expected"], row["diff"], fixed) == ("birth_date", "", "", poet(**parts))
    assert says in row["reason"]


@pytest.mark.parametrize(
    ("born", "place"), [("1920-03-04", "category"), ("1921", "field"), ("1930", "field")]
)
def test_wikidata_breaks_a_tie(judged, born, place):
    [row], fixed = judged(
        poet(lead="", age="", category=1921), items=[item(1, enwiki="Ada", P569=[statement(born)])]
    )
    assert row["place"] == place and "Wikidata" in row["reason"]
    assert ("1920 births" in fixed) == (place == "category")


@pytest.mark.parametrize("cites", [None, {"P854": "https://news.example/ada"}])
def test_a_living_persons_date_needs_a_source(judged, cites):
    text = box("Infobox person", birth_date="4 March 1970") + "Ada is a poet.\n[[Category:1971 births]]"
    [row], _ = judged(text, items=[item(1, enwiki="Ada", P569=[statement("1970-03-04", cites=cites)])])
    assert bool(row["diff"]) == bool(cites) and ("No source is cited" in row["reason"]) != bool(cites)


def test_a_majority_that_one_edit_has_just_made_proposes_nothing(tmp_path):
    def listed(day):
        texts = poet(age=""), poet(born="{{birth date|1913|3|4}}", lead="4 March 1913", age="")
        edits = [revision(number, text, day=100 * number) for number, text in enumerate(texts, 1)]
        ingest(
            db := tmp_path / "w.db", dump(page(1, "Ada", edits), page(2, "Clock", [revision(day, "Now.")]))
        )
        return [(row["place"], row["expected"]) for row in rows("stale", "--db", db)]

    assert listed(202) == [("field", "")]
    assert listed(240) == [("category", "1913")]


@pytest.mark.parametrize(
    "body",
    [
        "Her publisher Tom Roe died on 5 June 2001.",
        "The other passenger died on 7 June 1999.",
        "Newspapers wrongly reported that she had died on 3 June 1999.",
    ],
)
def test_a_sentence_of_the_body_must_be_of_the_subject_itself(judged, body):
    assert judged(poet(body=body)) == ([], poet(body=body))


@pytest.mark.parametrize(
    "text",
    [
        poet(category=1921, body="<!-- Sources differ: leave the category alone -->"),
        poet(born="4 March 1921", age="").replace("= 5 June 1999", "= 5 June 1999 (aged 78)"),
    ],
    ids=["editors know of a dispute", "an age would stay"],
)
def test_the_odd_one_is_named_and_left_alone(judged, text):
    [row], fixed = judged(text)
    assert "all other places" in row["reason"] and fixed == text


@pytest.mark.parametrize("cited", ["", "<ref>A register</ref>"])
def test_prose_that_gives_the_other_day_of_a_deaths_night_is_left_alone(judged, cited):
    text = poet(body=f"She died on 5 June 1999.{cited}").replace("– 5 June", "– 6 June")
    [row], fixed = judged(text)
    assert row["place"] == "sentence" and fixed == text


def test_a_cited_sentence_is_left_alone_though_the_others_are_cited_too(judged):
    text = poet(born=BORN + "<ref>A life</ref>", body="She was born on 14 March 1920.<ref>A register</ref>")
    [row], fixed = judged(text)
    assert row["place"] == "sentence" and fixed == text


@pytest.mark.parametrize("days", ["4 March<ref>A</ref> or 7 March<ref>B</ref>", "4 or 7 March", "4–7 March"])
def test_a_date_with_two_days_is_in_doubt(judged, days):
    assert not judged(poet(lead=f"{days} 1920", body=f"She was born on {days} 1920."))[0]


def test_a_rough_date_in_the_text_shows_that_a_category_is_no_slip(judged):
    text = poet(category=1921, age="", body="She was born in about 1921.")
    [row], fixed = judged(text)
    assert "split" in row["reason"] and fixed == text


def test_the_sentences_of_the_text_are_one_place(judged):
    text = poet(lead="", age="", body="She was born on 7 March 1920. Her life began on 7 March 1920.")
    [row], fixed = judged(text)
    assert "all other places" not in row["reason"] and fixed == text


@pytest.mark.parametrize("age", ["1921|3|4", "1920|4|1"])
def test_the_age_follows_the_shown_date_whatever_sources_say(judged, age):
    body = "She was born on 4 March 1920 (although some sources say 1921)."
    assert judged(poet(age=age, body=body))[1] == poet(body=body)


def test_the_first_of_a_month_stands_in_for_an_unknown_day(judged):
    assert not judged(poet(born="1920", lead="1920", age="1920|7|1"))[0]


def test_the_template_for_the_age_keeps_its_zeros(judged):
    assert judged(poet(age="1920|04|03"))[1] == poet(age="1920|03|04")


def test_metadata_does_not_shield_a_category(judged):
    hidden = "{{Persondata\n| DATE OF BIRTH = 1921\n}}"
    assert judged(poet(category=1921, body=hidden))[1] == poet(body=hidden)


def test_a_death_closes_an_open_span(judged):
    def text(end):
        return poet().replace("Infobox person", f"Infobox person\n| years_active = 1950–{end}")

    assert judged(text("present"))[1] == text(1999)


FORMED = "Musical groups established in {0}", "{0} establishments in Ohio"


def test_a_bands_years_only_take_sides(judged):
    assert not judged(band(1995, "", *(name.format(1993) for name in FORMED)))[0]


def test_all_categories_that_give_the_year_are_mended_or_none(judged):
    def text(year):
        return band(1995, "They formed in 1995.", *(name.format(year) for name in FORMED))

    assert judged(text(1993))[1] == text(1995)


@pytest.mark.parametrize(
    ("year", "heading"), [(1990, ""), (1994, "\n== Beginnings (1994–1996) ==\nIt grew.")]
)
def test_a_band_may_have_begun_twice(judged, year, heading):
    assert not judged(band(1995, "They formed in 1995." + heading, FORMED[0].format(year)))[0]


@pytest.mark.parametrize(("decade", "is_fixed"), [("1990s", True), ("2000s", False)])
def test_a_year_is_not_moved_out_of_the_decade_that_another_category_gives(judged, decade, is_fixed):
    filed = f"[[Category:2000 albums]]\n[[Category:{decade} pop albums]]"
    text = (
        box("Infobox album", released="4 May 1999")
        + f"'''Ada''' is an album released on 4 May 1999.\n{filed}"
    )
    found, fixed = judged(text)
    assert found and ("1999 albums" in fixed) == is_fixed


def test_a_work_that_is_filed_under_two_years_came_out_twice(judged):
    filed = "[[Category:1952 singles]]\n[[Category:1956 singles]]"
    assert not judged(box("Infobox single", released="1951") + f"Ada is a song.\n{filed}")[0]


@pytest.mark.parametrize(
    ("as_of", "has_fix"), [("2000", True), ("[[2000 United States Census|2000]]", False)]
)
def test_the_texts_estimate_does_not_replace_a_census(judged, as_of, has_fix):
    infobox = box("Infobox settlement", population_total="796", population_as_of=as_of)
    found, _ = judged(f"{infobox}Ada is a town. A 2006 estimate placed the population at 771.")
    proposed = [(row["expected"], bool(row["diff"])) for row in found if row["kind"] == "contradiction"]
    assert proposed == [("771", True)] * has_fix


def test_a_slip_that_readers_cannot_see_ranks_last(tmp_path):
    (files := Files(tmp_path)).ingest(
        {"Ada": poet(age="1920|4|3"), "Bea": poet(lead="14 March 1920", age="")}
    )
    assert [row["page"] for row in rows("stale", "--db", files.db)] == ["Bea", "Ada"]


def test_a_dismissal_of_the_fields_row_holds_for_the_category(tmp_path):
    (files := Files(tmp_path)).ingest({"Ada": poet(category=1921)})
    assert rows("stale", "--db", files.db)
    with open_database(files.db, write=True) as db:
        feedback.dismiss(db, [feedback.Dismissal(policy.code(1, "birth_date", BORN), "Ann", False, True, 0)])
    assert not rows("stale", "--db", files.db)
    assert factwatch("fix", "Ada", "--db", files.db).stdout == poet(category=1921)


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        (poet(), "fixed"),
        (poet("{{birth date|1921|3|4}}", "4 March 1921", 1921, "1921|3|4"), "fixed"),
        (poet(lead="4 March 1921", category=1921), "withdrawn"),
    ],
)
def test_mending_either_side_is_a_fix_and_moving_the_dispute_is_none(tmp_path, after, outcome):
    def outcomes(day, *texts):
        edits = [revision(number, text, day=10 * number) for number, text in enumerate(texts, 1)]
        ingest(
            db := tmp_path / "w.db", dump(page(1, "Ada", edits), page(2, "Clock", [revision(day, "Now.")]))
        )
        rows("stale", "--db", db)
        with open_database(db) as opened:
            return [case.outcome for case in findings.cases(opened, 1)]

    assert outcomes(15, poet(category=1921)) == ["open"]
    assert outcomes(25, poet(category=1921), after)[0] == outcome


def test_the_places_can_be_translated(tmp_path):
    (files := Files(tmp_path)).ingest({"Ada": poet(category=1921, age="")})
    rows("stale", "--db", files.db)
    say = Wording(
        {
            "reason_contradiction_category_odd": "{said}, aber {agreed} in: {places}.",
            "reason_contradiction_infobox_place": "Infobox",
            "reason_contradiction_first_sentence_place": "Einleitung",
        }
    )
    with open_database(files.db) as db:
        assert list(map(say.why, findings.open_findings(db))) == ["1921, aber 1920 in: Infobox, Einleitung."]


def test_all_of_an_articles_fixes_make_one_diff_that_patch_takes(tmp_path):
    wrong = poet(age="1920|4|3").replace("1999 deaths", "1998 deaths")
    (files := Files(tmp_path)).ingest({"Ada": wrong})
    diff = api.Database(files.db).fix("ada", diff=True)
    (text := tmp_path / "Ada").write_text(wrong + "\n")
    subprocess.run(["patch", text], input=diff, text=True, check=True, capture_output=True)
    assert text.read_text() == poet() + "\n"
    assert factwatch("fix", "Clock", "--diff", "--db", files.db).stdout == ""
    assert "no article is called Nobody" in factwatch("fix", "Nobody", "--db", files.db, ok=False).stderr


@pytest.mark.wiki
def test_with_a_wiki_the_fix_is_made_in_the_live_text(bot, wiki):
    wiki.server.load(dump(page(1, "Ada", [revision(1, poet(category=1921) + "\n[[Category:Towns]]")])))
    bot("sync")
    live = "--wiki", bot.settings["wiki"], "--contact", "me@example.org"
    wiki.replace("Ada", "== Life ==", "== Her life ==")
    assert bot("fix", "Ada", *live).stdout == wiki.text("Ada").replace("1921", "1920")
    wiki.replace("Ada", "(4 March 1920", "(4 March 1921")
    assert bot("fix", "Ada", *live).stdout == wiki.text("Ada")


def singer(born="{{birth date and age|1981|5|4}}", lead="4 May 1980", ref="", body=""):
    filed = "[[Category:1980 births]]\n[[Category:Living people]]"
    text = f"'''Ada''' (born {lead}) is a singer.{ref}\n{body}\n{filed}"
    return box("Infobox person", birth_date=born) + text


UNMENDED = {
    "a comment names the other year": singer(
        "{{birth date and age|1981|5|4}}<!-- Not 1980: see the talk page -->"
    ),
    "a footnote explains it": singer("{{birth date and age|1981|5|4}}{{efn|Her age is often understated.}}"),
    "only the odd one is cited": singer(
        "{{birth date and age|1980|5|4}}", "4 May 1981", "<ref>An interview</ref>"
    ),
    "the other date is challenged": singer(lead="4 May 1980{{Citation needed|date=May 2020}}"),
    "an age would stay": poet(body="She died on 5 June 1998, aged 78."),
    "another category would stay": poet().replace(
        "1999 deaths]]", "1998 deaths]]\n[[Category:1998 suicides]]"
    ),
}


@pytest.mark.parametrize("text", UNMENDED.values(), ids=UNMENDED)
def test_a_date_that_editors_meant_or_that_others_hang_on_gets_a_row_but_no_fix(judged, text):
    [row], fixed = judged(text)
    assert row["kind"] == "contradiction" and fixed.strip() == text


def test_a_heading_that_starts_with_the_wrong_year_of_birth_is_mended_too(judged):
    _, fixed = judged(singer(body="== 1981–2005: Early life ==\nShe sang."))
    assert "== 1980–2005: Early life ==" in fixed and "1981" not in fixed
