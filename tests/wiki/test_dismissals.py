import pytest

from dumpkit import box, dump, page, revision
from factwatch.render import blocks, ignore
from wikikit.bot import HOME, IGNORE, LIST, town

pytestmark = pytest.mark.wiki
TOWNS = ["Aton", "Bton", "Cton", "Dton"]


def test_a_dismissed_row_stays_gone_until_the_value_changes(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.ann.append(IGNORE, "\n*[[aton]] Year - the census is late ~~~~\n* [[Bton]] population")
    wiki.admin.move(IGNORE, f"{HOME}/skip")
    bot.write()
    assert bot.listed() == ["Bton"]
    wiki.admin.move("Aton", "Atown")
    bot.find("Atown", "Bton")
    bot.write()
    assert bot.listed() == ["Bton"]
    wiki.ann.edit("Atown", town(year=2011))
    bot.find("Atown", "Bton")
    bot.write()
    assert bot.listed() == ["Atown", "Bton"]


def test_a_row_returns_when_its_dismissal_is_reverted(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.person().append(IGNORE, "\n* [[Aton]] wrong")
    bot.write()
    assert bot.listed() == ["Bton"]
    wiki.replace(IGNORE, "\n* [[Aton]] wrong", "")
    bot.write()
    assert bot.listed() == ["Aton", "Bton"]


@pytest.mark.parametrize(
    ("editors", "word", "muted"),
    [
        (["Ann", "Ben", "Cat"], "wrong", True),
        (["Ann", "Ben", "Cat"], "not wrong, just unwanted", False),
        (["Ann", "Ann", "Ann"], "wrong", False),
        (["Ann", "Ben", "Newbie"], "wrong", False),
        (["Ann", "Ben", ""], "wrong", False),
    ],
)
def test_only_several_established_editors_mute_a_rule(bot, wiki, editors, word, muted):
    bot.towns(*TOWNS)
    bot.write()
    for title, editor in zip(TOWNS, editors, strict=False):
        wiki.person(editor).append(IGNORE, f"\n* [[{title}]] year {word} [[User:Cat|Cat]]")
    # Whoever restores a blanked page does not become the author of its lines.
    text = wiki.text(IGNORE)
    wiki.person().edit(IGNORE, "")
    wiki.admin.edit(IGNORE, text)
    bot.write()
    assert bot.listed() == ([] if muted else ["Dton"])
    assert ("muted" in bot("status").stdout) == muted


def test_a_dismissal_outlasts_a_new_reference_and_the_database(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.ann.append(IGNORE, f"\n* [[:Aton]] year ({ignore.codes(wiki.text(LIST))[0]}) hide")
    bot.write()
    wiki.replace("Aton", "2010", "2010<ref>{{cite web|archive-url=http://a.example}}</ref>")
    bot.run()
    assert bot.listed() == ["Bton"]
    bot.db.unlink()
    bot.run()
    assert bot.listed() == ["Bton"]


def test_a_line_that_was_tidied_away_hides_no_value_that_comes_back(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.ann.append(IGNORE, "\n* [[Aton]] wrong")
    bot.write()
    wiki.replace("Aton", "2010", "2020")
    wiki.replace(IGNORE, "\n* [[Aton]] wrong", "")
    bot.run()
    assert bot.sql("SELECT user, wrong FROM dismissals") == [("Ann", 1)]  # it still counts against the rule
    wiki.replace("Aton", "2020", "2010")
    bot.run()
    assert bot.listed() == ["Aton", "Bton"] and bot.sql("SELECT * FROM dismissals") == []


def test_a_blanked_ignore_page_brings_no_row_back_until_that_has_settled(bot, wiki):
    bot.configure(settle_hours=24)
    bot.towns("Aton", "Bton")
    wiki.ann.edit(IGNORE, "* [[Aton]]")
    wiki.wait(hours=25)
    wiki.person().edit(IGNORE, "Gone.")
    bot.run()
    assert bot.listed() == ["Aton", "Bton"]  # the bot never saw the line
    wiki.ann.append(IGNORE, "\n* [[Aton]]")
    wiki.wait(hours=25)
    bot.run()
    wiki.replace(IGNORE, "\n* [[Aton]]", "", by="")
    bot.run()
    assert bot.listed() == ["Bton"]
    wiki.wait(hours=25)
    bot.run()
    assert bot.listed() == ["Aton", "Bton"]


def test_typed_lines_are_understood_or_answered(bot, wiki):
    bot.towns(*TOWNS)
    bot.write()
    wiki.ann.edit("B-ton", "#REDIRECT [[Bton]]")
    wiki.ann.append(IGNORE, "\n* [[Aton]] no newer figure exists\n* [[B-ton]] it isn't wrong")
    puzzling = wiki.ann.append(IGNORE, "\n* [[Cton]] population\n* Dton is an insult\n* [[Nowhere]]")
    bot.write()
    assert bot.listed() == ["Cton", "Dton"] and bot.sql("SELECT wrong FROM dismissals") == [(0,), (0,)]
    block = blocks.split(wiki.text(IGNORE)).block
    assert block.count(f"Special:Diff/{puzzling}|") == 3 and "insult" not in block
    assert all(cause in block for cause in ("names no field", "not start with a link", "no row for the"))
    wiki.replace(IGNORE, "population\n* Dton is an insult\n* [[Nowhere]]", "year")
    bot.write()
    assert bot.listed() == ["Dton"] and "did not understand" not in wiki.text(IGNORE)


def test_a_due_figure_is_dismissed_by_the_name_of_its_year(bot, wiki):
    text = box("Infobox company", revenue="$5 million", revenue_year=2012) + "It is a company."
    wiki.server.load(dump(page(1, "Acme", [revision(1, text)]), page(2, "Beta", [revision(2, text)])))
    bot.configure(projects=[{"name": "Towns", "titles": ["Acme", "Beta"]}])
    bot.run()
    assert bot.listed() == ["Acme", "Beta"]
    wiki.ann.append(IGNORE, "\n* [[Acme]] revenue_year")
    bot.run()
    assert bot.listed() == ["Beta"]
