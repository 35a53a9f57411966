"""Vandalism and hidden text reach no page of the bot's. The detectors here are the real ones."""

import json
import re

import pytest

from wikikit import towns
from wikikit.bot import HOME, LIST
from wikikit.towns import MARKS, fields_of, set_fields

pytestmark = pytest.mark.wiki
TOWN, OTHER = towns.NAMES[:2]


@pytest.fixture
def people(bot, wiki):
    """The town's population, on a wiki with the default time for settling."""
    towns.load(wiki)
    bot.configure(settle_hours=24, marks=True, mark_pages=1)
    return int(fields_of(wiki.text(TOWN))["population"].replace(",", ""))


def ever_saved(wiki):
    return str([wiki.history(title) for title in set(wiki.bot_edits())])


def marked(wiki):
    return len(json.loads(wiki.text(MARKS)).get("pages", ()))


def test_an_insult_that_an_update_wrote_over_is_never_quoted(bot, wiki, people):
    insult = set_fields(wiki, TOWN, by="", population=f"{people:,} (all idiots)")
    first = set_fields(wiki, TOWN, population=f"{people + 1300:,}")
    last = set_fields(wiki, TOWN, population=f"{people + 2700:,}")
    wiki.wait(hours=72)
    bot.run()
    assert f"from {people:,} to {people + 2700:,}" in wiki.text(LIST)
    links = re.findall(r"Special:Diff/(\d+)\|edit of 2", wiki.text(LIST))
    assert {str(last)} <= set(links) <= {str(first), str(last)}
    wiki.admin.hide(insult, suppress="yes")
    bot.write()
    bot.run()
    assert TOWN in bot.listed() and "idiots" not in ever_saved(wiki)


def test_words_that_were_just_added_to_a_listed_value_or_a_title_wait(bot, wiki, people):
    for title in (TOWN, OTHER):
        set_fields(wiki, title, population="99,000")
    wiki.wait(hours=25)
    density = fields_of(wiki.text(TOWN))["density"]
    set_fields(wiki, TOWN, by="", density=f"{density}<ref>Idiots</ref> (idiots)")
    wiki.admin.move(OTHER, "Idiots' town")
    bot.run()
    assert wiki.text(LIST) and "idiots" not in ever_saved(wiki).lower()


@pytest.mark.parametrize("broken", [{"category": "Twons"}, {"titles_file": "missing.txt"}])
def test_a_broken_project_freezes_no_marks_and_not_even_its_own_list(bot, wiki, broken):
    secret = wiki.ann.edit("Aton", towns.article({"population": "A secret", "year": 2010}))
    bot.configure(marks=True, mark_pages=1, projects=[{"name": "Towns", "category": "Towns"}])
    bot.find("Aton")
    bot.write()
    assert "A secret" in wiki.text(MARKS)
    set_fields(wiki, "Aton", population=5)
    wiki.admin.hide(secret, suppress="yes")
    bot.configure(projects=[{"name": "Towns", **broken}])
    bot.run(ok=False)
    assert "A secret" not in wiki.text(MARKS) + wiki.text(LIST)


def test_two_configs_on_one_database_share_the_marks(bot, wiki):
    bot.towns("Aton", "Bton")
    first, second = ([{"name": title, "titles": [title]}] for title in ("Aton", "Bton"))
    for projects, marks, count in [(first, True, 1), (second, False, 1), (second, True, 2), (first, True, 2)]:
        bot.configure(projects=projects, marks=marks, mark_pages=1)
        bot.run()
        assert marked(wiki) == count
    assert bot.listed(f"{HOME}/Aton") == ["Aton"] and wiki.bot_edits().count(MARKS) == 2
    for projects in (first, second):
        bot.configure(projects=projects, marks=False)
        bot.run()
    assert marked(wiki) == 0
