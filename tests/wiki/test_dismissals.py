import pytest

from dumpkit import box, dump, page, revision
from factwatch.render import blocks, ignore
from factwatch.store.database import open_database
from factwatch.store.ledger import ignore_lines
from factwatch.store.ledger.ignore_lines import Line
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
    assert bot.listed() == ["Dton"] and "hide nothing" not in wiki.text(IGNORE)


def test_a_due_figure_is_dismissed_by_the_name_of_its_year(bot, wiki):
    text = box("Infobox company", revenue="$5 million", revenue_year=2012) + "It is a company."
    wiki.server.load(dump(page(1, "Acme", [revision(1, text)]), page(2, "Beta", [revision(2, text)])))
    bot.configure(projects=[{"name": "Towns", "titles": ["Acme", "Beta"]}])
    bot.run()
    assert bot.listed() == ["Acme", "Beta"]
    wiki.ann.append(IGNORE, "\n* [[Acme]] revenue_year")
    bot.run()
    assert bot.listed() == ["Beta"]


def poet(lead="4 March 1920", category=1920, age="1920|3|4"):
    dates = {
        "birth_date": "{{birth date|1920|3|4}}",
        "death_date": f"{{{{death date and age|1999|6|5|{age}}}}}",
    }
    text = f"'''Ada''' ({lead} – 5 June 1999) was a poet. She was born in Cork on 4 March 1920."
    text += f"\n[[Category:{category} births]]"
    return box("Infobox person", **dates) + text + "\n[[Category:1999 deaths]]"


def test_a_row_about_another_place_is_dismissed_by_its_label_or_the_field_that_it_disputes(bot, wiki):
    category, lead, age = poet(category=1921), poet(lead="14 March 1920"), poet(age="1920|4|3")
    lines = [(category, "category wrong"), (lead, "article text"), (age, "age in death_date wrong")]
    lines += [(category, "birth_date"), (lead, "birth date"), (age, "birth_date"), (age, "death_date")]
    lines += [(age, "category"), (category, "death_date")]
    titles = [f"Ada {number}" for number in range(1, len(lines) + 1)]
    wiki.server.load(
        dump(*(page(n, f"Ada {n}", [revision(n, text)]) for n, (text, _) in enumerate(lines, 1)))
    )
    bot.configure(projects=[{"name": "Towns", "titles": titles}])
    bot.run()
    assert sorted(bot.listed()) == titles
    wiki.ann.append(IGNORE, "".join(f"\n* [[Ada {n}]] {words}" for n, (_, words) in enumerate(lines, 1)))
    bot.run()
    assert sorted(bot.listed()) == titles[-2:] and bot.sql("SELECT sum(wrong) FROM dismissals") == [(2,)]


@pytest.fixture
def firms(bot, wiki):
    """Each has a row for revenue, which names assets as also old, and one for its employees."""
    figures = {"revenue": "$5 million (2012)", "assets": "$9 million (2012)", "num_employees": "50 (2008)"}
    text, titles = box("Infobox company", **figures) + "It is a company.", ["Acme", "Beta"]
    wiki.server.load(dump(*(page(id_, title, [revision(id_, text)]) for id_, title in enumerate(titles, 1))))
    bot.configure(projects=[{"name": "Towns", "titles": titles}])
    bot.run()
    assert sorted(bot.listed()) == ["Acme", "Acme", "Beta", "Beta"] and "Also old" in wiki.text(LIST)


def answers(wiki, edit):
    return "\n".join(line for line in wiki.text(IGNORE).split("\n") if f"Special:Diff/{edit}|" in line)


def test_each_line_that_does_nothing_is_told_why_and_only_once(bot, wiki, firms):
    first, second = ignore.codes(wiki.text(LIST))[:2]
    causes = {
        "* [[Acme]] Insult no newer figure exists": "several things",
        "* [[Acme]], [[Beta]] revenue": "several articles",
        "* [[Acme]] revenue, [[Beta]] revenue": "several articles",
        f"* ({first}) ({second}) hide": "several articles or codes",
        "* [[Acme]] assets": "no row of its own",
        "* [[Beta]] revenue (fw2-0123abcd) wrong": "No row has its code",
        "* [[Beta]] revenue (fw2-0123abc) hide": "No row has its code",
        "Acme is an Insult": "not start with a link",
        "* [[Insult]] revenue": "no row for the article",
    }
    edits = {wiki.ann.append(IGNORE, f"\n{line}"): cause for line, cause in causes.items()}
    bot.run()
    assert len(bot.listed()) == 4 and "Insult" not in blocks.split(wiki.text(IGNORE)).block
    assert [cause for edit, cause in edits.items() if cause not in answers(wiki, edit)] == []
    assert "[[:Acme]]" in answers(wiki, min(edits)) and "num_employees; revenue" in answers(wiki, min(edits))
    saved = wiki.bot_edits()
    wiki.wait(hours=24)
    bot.run()
    assert wiki.bot_edits() == saved
    wiki.replace("Acme", "50 (2008)", "")
    bot.run()
    assert sorted(bot.listed()) == ["Acme", "Beta", "Beta"]  # the first line is no clearer for that


def test_an_answer_names_the_hidden_rows_and_tells_a_vote_from_a_remark(bot, wiki, firms):
    remark = wiki.ann.append(IGNORE, "\n* [[Acme]] revenue One of the two sources is wrong")
    vote = wiki.replace(IGNORE, blocks.END, f"* [[Beta]] employees wrong\n{blocks.END}")
    for _ in range(2):
        bot.run()
        assert sorted(bot.listed()) == ["Acme", "Beta"]
        assert bot.sql("SELECT user, wrong FROM dismissals ORDER BY code") == [("Ann", 0), ("Ann", 1)]
    assert "Hidden: revenue. It is no vote" in answers(wiki, remark)
    assert "Hidden: num_employees. It calls the bot wrong" in answers(wiki, vote)
    wiki.replace("Beta", "50 (2008)", "60 (2009)")
    wiki.admin.do("delete", title="Acme")
    bot.run()
    assert "has gone" in answers(wiki, vote) and "Acme" not in blocks.split(wiki.text(IGNORE)).block


def test_lines_that_an_earlier_release_stored_keep_their_rows_and_authors(bot, wiki, firms):
    codes = sorted(ignore.codes(wiki.text(LIST)))
    stored = {
        "* [[Acme]] One of the sources is wrong": ("Acme| one of the sources is |1|1", codes[:2]),
        f"* ({codes[2]}) wrong": (f"{codes[2]}|1|1", codes[2:3]),
    }
    wiki.ann.append(IGNORE, "\n" + "\n".join(stored))
    with open_database(bot.db, write=True) as db:
        lines = {key: Line("Cat", 7, 8, True, True, own) for key, own in stored.values()}
        ignore_lines.replace(db, IGNORE, lines)
    for _ in range(2):
        bot.run()
        assert bot.listed() == ["Beta"]
        assert bot.sql("SELECT user, wrong FROM dismissals ORDER BY code") == [("Cat", 0)] * 2 + [("Cat", 1)]
