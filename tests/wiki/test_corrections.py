"""The anti-knowledge base in the daily job: what may be shown, and what may not."""

import pytest

from akbkit import history
from dumpkit import dump, rows
from factwatch.render import blocks
from factwatch.store.database import open_database
from wikikit.bot import HOME

pytestmark = pytest.mark.wiki
LOG = f"{HOME}/corrections"
FIX = ["Fixed an error: wrong year"]
MILL = "The Harwick Mill was built in {} with stones from the river."
PERSON = "Zelda Quorn was elected mayor of Harwick in {}."


@pytest.fixture
def mined(bot, wiki, language_data):
    """Two corrections, and an article that still has both mistakes."""
    mill = "'''Harwick Mill''' is a windmill. " + MILL + "\n[[Category:Towns]]"
    person = f"'''Zelda Quorn''' (born 1970) is a politician. {PERSON}\n[[Category:Towns]]"
    town = f"'''Harwick''' is a town. {MILL.format(1811)} {PERSON.format(2004)}\n[[Category:Towns]]"
    wiki.server.load(
        dump(
            history(
                1,
                "Harwick Mill",
                mill.format(1811),
                mill.format(1847),
                mill.format(1847) + "\n.",
                comments=FIX,
            ),
            history(2, "Zelda Quorn", person.format(2004), person.format(1998), comments=FIX),
            history(3, "Harwick", town),
        )
    )
    bot.configure(akb={"log_page": LOG})
    bot("run", "--write")
    assert {row["page"] for row in rows("akb")} == {"Harwick Mill", "Zelda Quorn"}


def public(wiki):
    return "".join(map(wiki.text, wiki.bot_edits()))


def test_a_sentence_about_the_living_is_shown_only_on_request(bot, wiki, mined):
    assert "built in …</nowiki> || 1811 || '''1847'''" in wiki.text(LOG) and bot.listed() == ["Harwick"]
    assert "[[:Zelda Quorn]] || A date || 2004 || '''1998'''" in wiki.text(LOG)
    assert "elected" not in public(wiki)
    edits = wiki.bot_edits()
    bot("run", "--write")
    assert wiki.bot_edits() == edits
    bot.configure(akb={"log_page": LOG, "living_people": True})
    bot("run", "--write")
    assert "was elected" in wiki.text(LOG)


def test_a_subject_that_nothing_shows_to_be_a_thing_stays_off_the_log(bot, wiki, language_data):
    text = "'''Ken Ward''' is {}. Ken Ward was jailed for fraud in {}.\n[[Category:Towns]]"
    mill = "'''Harwick Mill''' is a windmill. " + MILL + "\n[[Category:Towns]]"
    safety = (text.format("an American football safety", year) for year in (2004, 1998))
    wiki.server.load(
        dump(
            history(1, "Harwick Mill", mill.format(1811), mill.format(1847), comments=FIX),
            history(2, "Ken Ward", *safety, comments=FIX),
        )
    )
    bot.configure(akb={"log_page": LOG})
    bot("run", "--write")
    assert {row["page"] for row in rows("akb")} == {"Harwick Mill", "Ken Ward"}
    assert "1811" in wiki.text(LOG) and "Ward" not in public(wiki)


@pytest.mark.parametrize("age", [1, 2], ids=["the correction", "the mistake"])
def test_a_suppressed_revision_withdraws_its_entry_and_its_rows(bot, wiki, mined, age):
    wiki.admin.hide(wiki.history("Harwick Mill")[age]["revid"], suppress="yes")
    bot("run", "--write")
    assert "1811" not in public(wiki) and bot.listed() == []
    assert [row["page"] for row in rows("akb")] == ["Zelda Quorn"]


@pytest.mark.parametrize(
    ("now", "stays"), [("", False), ("It dates from 1811.", False), ("It dates from 1847.", True)]
)
def test_a_correction_is_public_only_while_the_article_keeps_its_value(bot, wiki, mined, now, stays):
    wiki.replace("Harwick Mill", MILL.format(1847), now)
    bot("run", "--write")
    assert ("Harwick Mill]]" in wiki.text(LOG)) == stays
    assert ("Harwick Mill" in [row["page"] for row in rows("akb", "--share")]) == stays


def test_a_known_mistake_that_was_mended_leaves_the_list(bot, wiki, mined):
    wiki.replace("Harwick", "1811", "1847")
    bot.write()
    assert bot.listed() == []


def test_the_log_is_opt_in_and_a_missing_corpus_stops_no_list(bot, wiki, mined):
    wiki.admin.do("delete", title=LOG)
    wiki.replace("Harwick", "1811", "1847")
    bot.configure(akb={"corpus": "nowhere", "search": True})
    assert "nowhere" in bot("run", "--write", ok=False).stderr
    assert wiki.text(LOG) is None and bot.listed() == []
    bot.configure(akb={"search": True})
    bot("run")
    assert bot.proxy.sent(generator="search")


@pytest.mark.parametrize("how", ["a remark", "a restored backup"])
def test_no_row_of_the_log_leaves_the_markers(bot, wiki, mined, how):
    if how == "a remark":
        wiki.replace(LOG, "'''1847'''", "'''1847''' (well spotted)")
    else:
        with open_database(bot.db, write=True) as db, db.atomic():
            db.executescript("DELETE FROM posts; DELETE FROM own_lines")
    bot("run", "--write")
    assert blocks.split(wiki.text(LOG)).after == ""
    wiki.admin.hide(wiki.history("Harwick Mill")[2]["revid"], suppress="yes")
    bot("run", "--write")
    assert "1811" not in wiki.text(LOG) and ("well spotted" in wiki.text(LOG)) == (how == "a remark")


def test_a_sentence_that_was_just_vandalised_is_not_quoted(bot, wiki, mined):
    bot.configure(settle_hours=24)
    wiki.replace("Harwick", "the river", "the river, by idiots", by="")
    bot("run", "--write")
    assert "idiots" not in public(wiki) + bot("publish").stdout.partition("Held back")[0]
