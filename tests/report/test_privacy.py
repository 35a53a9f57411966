"""Which corrections, and which findings that quote them, a report shows."""

from dataclasses import replace

import pytest

from akbkit import clock, history, mined, needs_language
from dumpkit import box, dump, factwatch, ingest, page, revision
from factwatch_models.records import DAY, Citation
from report.kit import ORIGIN, all_text, finding, reason, record, report, said, sql, table, towns
from wikikit.bot import town

FIX = ["Fixed an error: wrong year"]
MILL = "The Harwick Mill was built in {} of granite."
PERSON = "Zelda Quorn was impeached as mayor of Harwick in {}."


def pages():
    """Two corrections, and an article that still has both mistakes."""
    mill = "'''Harwick Mill''' is a windmill. " + MILL + "\n[[Category:Towns]]"
    person = f"'''Zelda Quorn''' (born 1970) is a politician. {PERSON}"
    person += "\n[[Category:Living people]][[Category:Towns]]"
    place = f"'''Harwick''' is a town. {MILL.format(1811)} {PERSON.format(2004)}\n[[Category:Towns]]"
    return (
        history(
            1, "Harwick Mill", mill.format(1811), mill.format(1847), mill.format(1847) + "\n.", comments=FIX
        ),
        history(2, "Zelda Quorn", person.format(2004), person.format(1998), comments=FIX),
        history(3, "Harwick", place),
    )


def shown(folder):
    return {row["page"] for row in table(folder, "corrections")}, [row["value"] for row in table(folder)]


def timelines(folder):
    return "".join(one.read_text() for one in folder.glob("assets/timelines-*"))


def quoted(folder):
    return {word for word in ("Quorn", "impeached", "granite") if word in all_text(folder)}


@needs_language
def test_offline_only_the_operator_sees_corrections(tmp_path):
    mined(db := tmp_path / "wiki.db", *pages())
    folder = report(db, "--private")
    assert shown(folder) == ({"Harwick Mill", "Zelda Quorn"}, [MILL.format(1811), PERSON.format(2004)])
    assert "impeached" in (folder / "mistakes.html").read_text()
    hint = factwatch("report", folder, "--db", db).stderr
    assert shown(folder) == (set(), []) and not quoted(folder)
    for text in hint, (folder / "corrections.html").read_text():
        assert "--private" in text and "--recheck" in text
    assert "Not shown: 1 finding" in (folder / "index.html").read_text()
    assert "From 2 corrections" in (folder / "mistakes.html").read_text()


def test_a_default_report_gives_figures_and_no_free_text(tmp_path):
    """The wiki may have hidden any revision since it was read, however long that stood."""
    sizes = "1,000 (Rude)", "48,761 (Vile)", "[[Nasty]]", "50,100 (Crude)"
    ingest(db := tmp_path / "wiki.db", dump(history(1, "Alby", *map(town, sizes)), clock()))
    quotes = {"new": said(1, "50,100 (Crude)", "50,100"), "expected": said(1, "Foul", "")}
    outside = {"url": "https://other.example/wiki/A", "citation": Citation("https://spam.example", "Spam")}
    found = finding(1, reason(1, quotes=quotes, **outside))
    record(db, [replace(found, value="2010 (Gross)", quote=said(1, "2010 (Gross)", "2010"))])
    words = "Rude", "Vile", "Nasty", "Crude", "Foul", "Spam", "Gross"
    private, public = all_text(report(db, "--private")), all_text(folder := report(db))
    assert [word for word in words if word in private and word not in public] == list(words)
    assert "48,761" in private and "48,761" not in public
    assert table(folder)[0]["reason"] == "The population became 50,100."


def test_a_default_report_has_no_new_title_and_no_template_name_of_one_page(tmp_path):
    found = [
        finding(1),
        finding(2, template="Infobox rude"),
        finding(3, template="Infobox settlement"),
        finding(4),
    ]
    db = towns(tmp_path / "wiki.db", ["A", "B", "C", "Vile"], found)
    sql(db, "INSERT INTO sightings VALUES (4, ?)", [ORIGIN + 400 * DAY])
    sql(db, "INSERT INTO rules VALUES ('aged', 'infobox rude', '', '', '', 1, 1, 1, '{}')")
    folder = report(db)
    assert [row["template"] for row in table(folder)] == [
        "Infobox town",
        "[…]",
        "Infobox settlement",
    ]
    assert "rude" not in all_text(folder) and "Vile" not in all_text(folder)


def test_a_default_report_has_no_value_that_has_not_settled(tmp_path):
    texts = [revision(11, town("1,000"), 0), revision(12, town("666,666"), 399.99)]
    ingest(db := tmp_path / "wiki.db", dump(page(1, "Alby", texts), clock(400)))
    record(db, [finding(1)])
    assert "666,666" in all_text(report(db, "--private"))
    assert "666,666" not in all_text(folder := report(db)) and "1,000" not in timelines(folder)


def test_a_default_report_has_no_figure_that_an_edit_replaced(tmp_path):
    """The wiki may have suppressed it: a figure can be a telephone number."""
    ingest(db := tmp_path / "wiki.db", dump(history(1, "Alby", town("5,550,123"), town("1,200")), clock()))
    old = said(1, "5,550,123", "5,550,123")._replace(until=ORIGIN + 100 * DAY)
    record(db, [finding(1, reason(1, quotes={"new": old}))])
    assert "5,550,123" in all_text(report(db, "--private"))
    assert "5,550,123" not in all_text(folder := report(db)) and "1,200" in timelines(folder)


@needs_language
def test_a_timeline_does_not_quote_the_mistake_of_an_entry_that_is_not_shown(tmp_path):
    text = "'''Zelda Quorn''' (born 1970) is a politician.\n[[Category:Living people]]"
    texts = (
        box("Infobox person", birth_date=date, year=2011) + text for date in ("4 May 1961", "4 May 1970")
    )
    [entry] = mined(
        db := tmp_path / "wiki.db", history(1, "Zelda Quorn", *texts, comments=["Fix wrong year"])
    )
    assert "1961" in entry["old"]
    record(db, [finding(1, reason(1, trigger="birth_date"))])
    assert "1961" in timelines(report(db, "--private"))
    assert "1961" not in timelines(folder := report(db)) and "1970" in timelines(folder)


@pytest.mark.wiki
@needs_language
@pytest.mark.parametrize("age", [1, 2], ids=["the correction", "the mistake"])
def test_a_recheck_shows_what_is_safe_until_a_revision_is_suppressed(bot, wiki, age):
    wiki.server.load(dump(*pages()))
    bot.configure(akb={})
    bot("run")
    folder = report(bot.db, "--recheck")
    assert shown(folder) == ({"Harwick Mill"}, [MILL.format(1811)]) and quoted(folder) == {"granite"}
    bot.configure(akb={"living_people": True})
    assert shown(report(bot.db, "--recheck"))[0] == {"Harwick Mill", "Zelda Quorn"}
    bot.configure(akb={})
    wiki.admin.hide(wiki.history("Harwick Mill")[age]["revid"], suppress="yes")
    assert shown(report(bot.db, "--recheck")) == (set(), []) and not quoted(folder)
    assert wiki.bot_edits() == []


@pytest.mark.wiki
def test_a_recheck_drops_mended_findings_and_hidden_values_without_a_config(bot, wiki, no_account):
    sizes = "1,234,321", "7,654,567", "9,000", "9,500"
    wiki.server.load(dump(history(1, "Alby", *map(town, sizes)), history(2, "Borby", town())))
    bot.find("Alby", "Borby")
    assert "7,654,567" in all_text(report(bot.db, "--recheck"))
    wiki.admin.hide(wiki.history("Alby")[-2]["revid"], suppress="yes")
    wiki.replace("Borby", "2010", "2020")
    (bot.folder / "factwatch.yaml").unlink()
    folder = report(bot.db, "--recheck", "--wiki", bot.settings["wiki"], "--contact", "me@example.org")
    assert [row["page"] for row in table(folder)] == ["Alby"]
    assert "1,234,321" in all_text(folder) and "7,654,567" not in all_text(folder)
