"""The maintenance list, with a test for each fault that ListeriaBot was reported to have."""

import re
from urllib.parse import unquote_plus

import pytest

from factwatch.render import blocks, lists, remarks
from wikikit.bot import HOME, IGNORE, LINKS, LIST, town

pytestmark = pytest.mark.wiki


def test_the_list_shows_each_finding_and_is_not_saved_again(bot, wiki):
    bot.towns("Aton", "Bton", expected="2020")
    bot.write()
    assert bot.listed() == ["Aton", "Bton"]
    html = wiki.parse(LIST)["text"]
    evidence = wiki.history("Aton")[0]["revid"]
    for part in (
        "sortable",
        ">year<",
        ">2010 → <b>2020</b><",
        "The population became 1,000.",
        "Checked on 2",
    ):
        assert part in html
    assert f"Special:Diff/{evidence}" in html and "title=Aton&amp;action=edit&amp;section=0&amp;" in html
    bot("run", "--write")
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST]
    assert len(bot.proxy.sent(action="edit")) == 3


def test_the_edit_link_has_a_summary_and_opens_the_top_only_for_an_infobox_there(bot, wiki):
    texts = {
        "Aton": town(tail="\n== A ==\n"),
        "Bton": "Bton.\n== A ==\n" + town(),
        "Cton": "== A ==\n" + town(),
    }
    for title, text in texts.items():
        wiki.ann.edit(title, text)
    bot.find(*texts)
    bot.write()
    links = re.findall(
        r"title=(.ton)&amp;action=edit&amp;section=(\d*)&amp;summary=([^\"]*)", wiki.parse(LIST)["text"]
    )
    assert [link[:2] for link in links] == [("Aton", "0"), ("Bton", ""), ("Cton", "")]
    assert unquote_plus(links[0][2]) == "Update year (suggested by factwatch)"


def test_edits_carry_the_bot_flag_and_are_not_minor(bot, wiki):
    bot.towns("Aton")
    bot.write()
    bot.towns("Bton")
    bot.write()
    changes = wiki.person().query(list="recentchanges", rctitle=LIST, rcprop="flags")["recentchanges"]
    assert [(change["bot"], change["minor"]) for change in changes] == [(True, False)] * 2


def test_a_new_order_alone_is_no_edit(bot, wiki):
    bot.configure(rows_per_page=2)
    bot.towns("Aton", "Bton", "Cton")
    bot.write()
    before = wiki.bot_edits()
    bot.rate({"Cton": "Top"})
    bot.write()
    assert bot.listed() == ["Cton", "Aton"]  # a new importance is a change
    assert len(edits := wiki.bot_edits()) == len(before) + 2
    bot.find("Aton", "Bton", "Cton", confidence={"Aton": 0.9, "Bton": 0.99, "Cton": 0.5})
    bot.rate({"Cton": "Top"})
    bot.write()
    assert wiki.bot_edits() == edits


def test_a_fix_is_reported_once_it_has_settled_and_then_stays_quiet(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.wait(hours=2)
    wiki.replace("Aton", "2010", "2020")
    bot.configure(settle_hours=1)
    for step in (bot.write, bot.run):  # before and after the bot has read the edit
        step()
        assert bot.listed() == ["Bton"] and "Nothing was fixed" not in wiki.text(LIST)
        assert "edits have settled: '''1'''" in wiki.text(LIST)
    wiki.wait(hours=2)
    bot.run()
    assert "Fixed since the last update: '''1''' ([[:Aton]]).<!--" in wiki.text(LIST)
    edits = wiki.bot_edits()
    wiki.wait(hours=24)
    bot.run()
    assert wiki.bot_edits() == edits
    checked = re.search("Checked on [-0-9]+", wiki.text(LIST))[0]
    wiki.wait(hours=7 * 24)
    bot.run()
    assert wiki.bot_edits() == [*edits, LIST]
    assert "Aton" not in wiki.text(LIST) and checked not in wiki.text(LIST)


def test_fresh_edits_are_not_judged(bot, wiki):
    wiki.ann.edit("Bton", town())
    wiki.wait(hours=25)
    wiki.ann.edit("Aton", town())
    bot.find("Aton", "Bton")
    bot.configure(settle_hours=24)
    assert "too new to be trusted" in bot("publish").stdout
    bot.write()
    assert bot.listed() == ["Bton"]


def test_what_people_write_around_and_inside_the_list_is_kept(bot, wiki):
    wiki.ann.edit(LIST, "Our lead.")
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.ann.append(LIST, "\n== Notes ==\nOur notes.")
    wiki.replace(LIST, "[[:Aton]]", "[[:Aton]] (Ann is on it)")
    wiki.replace(LIST, blocks.END, f"A remark in the wrong place.\n{blocks.END}")
    for more in (["Cton"], ["Cton", "Dton"]):
        wiki.ann.edit(more[-1], town())
        bot.find("Aton", *more)
        bot.write()
        before, block, after = blocks.split(remarks.without_comments(wiki.text(LIST)))
        assert (before, after) == ("Our lead.\n\n", "\nA remark in the wrong place.\n== Notes ==\nOur notes.")
        assert bot.listed() == ["Aton", *more] and block.count("(Ann is on it)") == 1


def test_a_remark_outlives_every_change_of_its_row_and_the_row_itself(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    wiki.replace(LIST, "[[:Aton]] || year", "[[:Aton]] || year (the census is late ~~~~)")
    wiki.replace("Aton", "1,000", "3,200")
    bot.find("Aton", "Bton")
    bot.write()
    [row] = [line for line in wiki.text(LIST).split("\n") if "census" in line]
    assert "became 3,200" in row and "1,000" not in row and "(the census is late [[User:Ann|Ann]]" in row
    wiki.replace("Aton", "2010", "2020")
    bot.run()
    after = remarks.without_comments(blocks.split(wiki.text(LIST)).after)
    assert re.fullmatch(r"\n\* \[\[:Aton]]: \(the census is late \[\[User:Ann.*\(UTC\)\)", after)


@pytest.mark.parametrize("lost", [[blocks.END], [blocks.START], [blocks.START, blocks.END]])
def test_a_lost_marker_never_makes_a_second_list(bot, wiki, lost):
    bot.towns("Aton")
    bot.write()
    for marker in lost:
        wiki.replace(LIST, marker, "")
    text = wiki.text(LIST)
    bot.towns("Bton")
    assert "lost its markers" in bot.write(ok=False).stderr
    assert wiki.text(LIST) == text


def test_a_lost_database_or_an_empty_scope_does_not_empty_the_list(bot, wiki):
    bot.towns("Aton")
    bot.write()
    bot.db.rename(kept := bot.folder / "kept.db")
    bot.find()
    assert "would lose all its 1 rows" in bot("run", "--write", ok=False).stderr
    kept.replace(bot.db)
    bot.find("Aton")
    wiki.replace("Aton", "[[Category:Towns]]", "")
    assert "category Towns: it has no articles" in bot("run", "--write", ok=False).stderr
    assert bot.listed() == ["Aton"]


def test_the_last_fix_does_empty_the_list(bot, wiki):
    bot.towns("Aton")
    bot.write()
    wiki.replace("Aton", "2010", "2020")
    bot.run()
    assert bot.listed() == [] and "Nothing looks out of date" in wiki.text(LIST)


@pytest.mark.parametrize("how", [{}, {"noredirect": 1}])
def test_updates_follow_the_list_when_it_is_moved(bot, wiki, how):
    bot.towns("Aton")
    bot.write()
    wiki.admin.move(LIST, f"{HOME}/Places", **how)
    bot.towns("Bton")
    bot.write()
    assert bot.listed(f"{HOME}/Places") == ["Bton"]
    assert wiki.text(LIST) is None if how else wiki.text(LIST).startswith("#REDIRECT")


def test_a_list_that_is_redirected_to_another_page_or_deleted_is_left_alone(bot, wiki):
    bot.allow_notices()
    bot.towns("Aton", confidence=0.9)
    bot.write()
    wiki.ann.edit("Project:Village pump", "Chat.")
    wiki.ann.edit(LIST, "#REDIRECT [[Project:Village pump]]")
    bot.write(ok=False)
    wiki.admin.do("delete", title=LIST)
    assert "was deleted" in bot.write(ok=False).stderr
    assert (wiki.text(LIST), wiki.text("Project:Village pump")) == (None, "Chat.")
    wiki.ann.edit(LIST, "Please go on.")
    bot.write()
    assert bot.listed() == ["Aton"]


def test_a_long_list_splits_before_the_wikis_size_limit_and_shrinks_again(bot, wiki, monkeypatch):
    monkeypatch.setattr(lists, "PAGE_BYTES", 1500)
    wiki.server.configure("$wgMaxArticleSize = 5;")
    names = [f"Town {number}" for number in range(7)]
    bot.towns(*names)
    bot.write()
    parts = [LIST, f"{LIST}/2", f"{LIST}/3"]
    assert [name for part in parts for name in bot.listed(part)] == names
    assert all("action=edit&amp;section=new" in wiki.parse(part)["text"] for part in parts)
    bot.find(*names[:2])
    bot.write()
    assert [bot.listed(part) for part in parts] == [names[:2], [], []]
    assert "not needed" in wiki.text(parts[2])


def test_each_project_has_its_own_list_and_a_broken_one_stops_no_other(bot, wiki):
    bot.towns("Aton", "Bton")
    projects = [
        {"titles": ["Bton"], "list_page": f"{HOME}/B"},
        {"category": "Twons"},
        {"infobox": "Infobox town"},
    ]
    bot.configure(projects=projects, max_rows=1)
    assert "category Twons: it has no articles" in bot("run", "--write", ok=False).stderr
    assert (bot.listed(f"{HOME}/B"), bot.listed(f"{HOME}/Infobox town")) == (["Bton"], ["Aton"])
    assert "Not shown: 1 more." in wiki.text(f"{HOME}/Infobox town")


def test_the_wording_can_be_translated(bot, wiki):
    bot.towns("Aton")
    english = bot("wording").stdout
    (bot.folder / "de.yaml").write_text(
        english.replace('"Article"', "Artikel").replace('"wrong"', "falsch"), "utf-8"
    )
    bot.configure(wording="de.yaml")
    bot.write()
    assert "! Artikel !!" in wiki.text(LIST) and ">falsch</a>" in wiki.parse(LIST)["text"]
    wiki.ann.append(IGNORE, "\n* [[Aton]] year: Falsch")
    bot.write()
    assert bot.sql("SELECT user, wrong FROM dismissals") == [("Ann", 1)]


def test_a_field_goes_by_the_label_that_readers_see(bot, wiki):
    data = '{"params": {"year": {"label": "Census year"}}}'
    wiki.ann.edit("Template:Infobox town", f"<noinclude><templatedata>{data}</templatedata></noinclude>")
    bot.towns("Aton")
    wiki.wait(hours=1)
    bot.write()
    assert '<td title="year">Census year</td>' in wiki.parse(LIST)["text"]
    wiki.ann.append(IGNORE, "\n* [[Aton]] census year")
    bot.write()
    assert bot.listed() == []


def test_a_dry_run_prints_a_table_and_diffs_only_of_pages_that_exist(bot, wiki):
    bot.towns("Aton")
    shown = bot("publish").stdout
    assert re.search(r"Aton +year +2010 → 2020\n +The population became 1,000", shown)
    assert f"Would create {LIST}" in shown and "{|" not in shown
    assert "+| [[:Aton]] || year" in bot("publish", "--diff").stdout
    bot.write()
    bot.towns("Bton")
    assert "-| [[:Aton]] || year" in bot("publish").stdout


def test_a_dry_run_reads_no_article_again_after_its_sync(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.proxy.seen.clear()
    bot("sync")
    syncing = len(bot.proxy.seen)
    bot.proxy.seen.clear()
    assert "Bton" in bot("run").stdout
    later = [one.parameters for one in bot.proxy.seen[syncing:]]
    assert len(later) <= 5 and not any("pageids" in one or "revids" in one for one in later)


def test_the_value_column_sorts_by_size_and_a_phone_has_room_for_the_reason(bot, wiki, chromium):
    values = {"Aton": "4 May 2025", "Bton": "$1.2 billion", "Cton": "950", "Dton": "12,000", "Eton": "1998"}
    for title, value in values.items():
        wiki.ann.edit(title, town(year=value))
    bot.find(*values)
    bot.write()
    with chromium.new_context(viewport={"width": 360, "height": 700}) as context:
        tab = context.new_page()
        tab.goto(f"{wiki.url}/index.php?title={LIST}&useskin=minerva")
        reason = tab.locator("td", has_text="The population became").first.bounding_box()
        assert reason["width"] > 280 and reason["x"] + reason["width"] <= 360
        tab.set_viewport_size({"width": 1280, "height": 700})
        tab.goto(f"{wiki.url}/index.php?title={LIST}")
        tab.locator("th.headerSort", has_text="Value").click()
        order = tab.locator("table.sortable td:first-child").all_inner_texts()
    assert order == ["Cton", "Eton", "Aton", "Dton", "Bton"]
