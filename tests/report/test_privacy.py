"""Which corrections, and which findings that quote them, a report shows."""

import pytest

from akbkit import history, mined, needs_language
from dumpkit import box, dump, factwatch
from report.kit import all_text, finding, reason, record, report, table, towns
from wikikit.bot import town

FIX = ["Fixed an error: wrong year"]
MILL = "The Harwick Mill was built in {} by Danish settlers."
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


def quoted(folder):
    return {word for word in ("Quorn", "impeached", "Danish") if word in all_text(folder)}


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
    assert "1 known mistake" in (folder / "index.html").read_text()
    assert "From 2 corrections" in (folder / "mistakes.html").read_text()


def test_offline_a_finding_keeps_only_its_other_reasons(tmp_path):
    mistake = reason(1, "known-mistake", 0.99, quoted="Danish")
    folder = report(towns(tmp_path / "wiki.db", ["Alby"], [finding(1, mistake, reason(1))]))
    assert [row["kind"] for row in table(folder)] == ["as-of"] and not quoted(folder)


@needs_language
def test_a_timeline_does_not_quote_the_mistake_of_an_entry_that_is_not_shown(tmp_path):
    text = "'''Zelda Quorn''' (born 1970) is a politician.\n[[Category:Living people]]"
    texts = (
        box("Infobox person", birth_place=place, year=2011) + text for place in ("[[Mordor]]", "[[Oslo]]")
    )
    [entry] = mined(
        db := tmp_path / "wiki.db", history(1, "Zelda Quorn", *texts, comments=["Fix wrong place"])
    )
    assert entry["old"] == "Mordor"
    record(db, [finding(1, reason(1, trigger="birth_place"))])
    assert "Mordor" in "".join(one.read_text() for one in report(db, "--private").glob("assets/timelines-*"))
    public = all_text(report(db))
    assert "Oslo" in public and "Mordor" not in public


@pytest.mark.wiki
@needs_language
@pytest.mark.parametrize("age", [1, 2], ids=["the correction", "the mistake"])
def test_a_recheck_shows_what_is_safe_until_a_revision_is_suppressed(bot, wiki, age):
    wiki.server.load(dump(*pages()))
    bot.configure(akb={})
    bot("run")
    folder = report(bot.db, "--recheck")
    assert shown(folder) == ({"Harwick Mill"}, [MILL.format(1811)]) and quoted(folder) == {"Danish"}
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
    assert "1,234,321" in all_text(report(bot.db))
    wiki.admin.hide(wiki.history("Alby")[-1]["revid"], suppress="yes")
    wiki.replace("Borby", "2010", "2020")
    (bot.folder / "factwatch.yaml").unlink()
    folder = report(bot.db, "--recheck", "--wiki", bot.settings["wiki"], "--contact", "me@example.org")
    assert [row["page"] for row in table(folder)] == ["Alby"]
    assert "7,654,567" in all_text(folder) and "1,234,321" not in all_text(folder)
