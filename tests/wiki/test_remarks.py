"""People's words on the bot's pages, and the rows' links, on a real wiki."""

import re
import shutil
from pathlib import Path
from unittest import mock

import pytest

from dumpkit import ingest
from factwatch.render import blocks, ignore, remarks
from factwatch.tasks.demo import made_up
from factwatch.tasks.publish import lists
from wikikit import towns
from wikikit.bot import APPROVAL, IGNORE, LINKS, LIST, town
from wikikit.browser import logged_in

pytestmark = pytest.mark.wiki
PAGES = [LIST, f"{LIST}/2"]
REMARK = "The first sentence is wrong. ''Really''??? <small>[[User:Bo Dummy|Bo Dummy]]</small>"


def row_of(wiki, title, page=LIST):
    return next(line for line in wiki.text(page).split("\n") if line.startswith(f"| [[:{title}]]"))


def below(wiki, page=LIST):
    return remarks.without_comments(blocks.split(wiki.text(page)).after)


def remark_on(wiki, title, words=REMARK, page=LIST):
    row = row_of(wiki, title, page)
    return wiki.replace(page, row, f"{row}\n{words}")


def test_a_remark_on_a_new_line_stays_whole_with_a_real_finding(bot, wiki):
    towns.load(wiki)
    for title in ("Town A1", "Town A2"):
        people = int(towns.fields_of(wiki.text(title))["population"].replace(",", ""))
        towns.set_fields(wiki, title, population=f"{people + 2000:,}")
    wiki.wait(hours=72)
    bot.run()
    assert len(row_of(wiki, "Town A1")) < 600
    remark_on(wiki, "Town A1")
    remark_on(wiki, "Town A2", "???")
    bot.run()
    assert REMARK in row_of(wiki, "Town A1") and "???" in row_of(wiki, "Town A2")
    edits = wiki.bot_edits()
    bot.run()
    assert wiki.bot_edits() == edits
    wiki.ann.append(IGNORE, "\n* [[Town A1]]")
    bot.run()
    assert below(wiki) == f"\n* [[:Town A1]]: {REMARK}"


@pytest.mark.parametrize("max_edits", [1, 2, 50])
def test_remarks_follow_rows_that_swap_pages_wherever_a_run_ends(bot, wiki, max_edits):
    bot.configure(rows_per_page=1)
    bot.towns("Aton", "Bton")
    bot.write()
    remark_on(wiki, "Aton")
    remark_on(wiki, "Bton", "???", PAGES[1])
    bot.rate({"Bton": "Top"})
    bot.configure(max_edits=max_edits)
    for _ in range(3):
        bot.write()
        both = "".join(map(wiki.text, PAGES))
        assert REMARK in both and "???" in both.replace(REMARK, "")
    assert both.count(REMARK) == 1
    assert REMARK in row_of(wiki, "Aton", PAGES[1]) and row_of(wiki, "Bton").count("???") == 1
    assert [blocks.split(wiki.text(page)).after for page in PAGES] == ["", ""]


def test_a_remark_whose_row_goes_in_mid_move_is_kept_once(bot, wiki):
    bot.configure(rows_per_page=1)
    bot.towns("Aton", "Bton")
    bot.write()
    remark_on(wiki, "Bton", page=PAGES[1])
    bot.rate({"Bton": "Top"})
    bot.configure(max_edits=1)
    bot.write()
    bot.configure(max_edits=50)
    bot.find("Aton")
    bot.write()
    both = "".join(map(wiki.text, PAGES))
    assert both.count(REMARK) == both.count(f"\n* [[:Bton]]: {REMARK}") == 1


@pytest.mark.parametrize("how", ["hidden", "backup", "no ledger", "reverted", "vandal", "many edits"])
def test_the_bots_words_are_told_from_a_remark_whatever_became_of_its_last_save(bot, wiki, how):
    bot.towns("Aton")
    bot.write()
    shutil.copy(bot.db, "backup.db")
    wiki.replace("Aton", "1,000", "7,777")
    bot.find("Aton")
    bot.write()
    saved, text = wiki.history(LIST)[0]["revid"], wiki.text(LIST)
    if how == "reverted":
        wiki.replace("Aton", "7,777", "8,000")
        bot.find("Aton")
        bot.write()
    if how in ("reverted", "vandal"):
        wiki.person().edit(LIST, "Gone.")
        wiki.ann.edit(LIST, text)
    wiki.replace(LIST, "|| year", f"\n{REMARK}\n|| year")
    for number in range(35 if how == "many edits" else 0):
        wiki.admin.edit(LIST, prependtext=f"{number} ")
    if how == "hidden":
        wiki.admin.hide(saved)
    elif how == "backup":
        shutil.copy("backup.db", bot.db)
    elif how == "no ledger":
        bot.db.unlink()
    wiki.ann.edit("Bton", town())
    bot.find("Bton")
    bot.write()
    assert below(wiki) == f"\n* [[:Aton]]: {REMARK}"


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_remark_that_the_wiki_merges_into_the_bots_save_is_kept(bot, wiki, gap):
    bot.towns("Aton", "Bton", "Cton")
    bot.write()
    row = row_of(wiki, "Aton")

    def remark_first(forward):
        wiki.replace(LIST, row, row + gap + REMARK)
        return forward()

    wiki.replace("Cton", "1,000", "7,777")
    bot.find("Aton", "Bton", "Cton")
    bot.proxy.on(remark_first, action="edit", title=LIST)
    bot.write()
    bot.find("Bton")
    bot.write()
    assert below(wiki) == f"\n* [[:Aton]]: {REMARK}"


@pytest.mark.parametrize("forged", [False, True])
def test_a_remark_changes_page_once_it_has_settled_and_goes_when_it_is_hidden(bot, wiki, forged):
    bot.configure(rows_per_page=1, settle_hours=24)
    bot.towns("Aton", "Bton")
    wiki.wait(hours=25)
    bot.find("Aton", "Bton")
    bot.write()
    if forged:  # inside the comments of an old remark
        remark_on(wiki, "Aton", "Hm.")
        wiki.wait(hours=25)
        bot.write()
    edit = wiki.replace(LIST, "Hm.", "Hm. Insult") if forged else remark_on(wiki, "Aton", "Insult")
    bot.rate({"Bton": "Top"})
    bot.write()
    assert "Insult" in wiki.text(LIST) and "Insult" not in wiki.text(PAGES[1])
    wiki.wait(hours=25)
    bot.write()
    assert "Insult" not in wiki.text(LIST) and "Insult" in row_of(wiki, "Aton", PAGES[1])
    assert f"moved from [[:{LIST}]]" in wiki.history(PAGES[1])[0]["comment"]
    wiki.admin.hide(edit, suppress="yes")
    bot.write()
    assert "Insult" not in wiki.text(LIST) + wiki.text(PAGES[1])


@pytest.mark.parametrize("where", ["unseen", "row", "below", "untended"])
def test_only_the_hidden_one_of_two_remarks_is_removed(bot, wiki, where):
    bot.towns("Aton", "Bton", "Cton")
    bot.write()
    edit = remark_on(wiki, "Aton", "Insult")
    remark_on(wiki, "Bton")
    if where == "below":
        bot.find("Cton")
    if where != "unseen":
        bot.write()
    wiki.admin.hide(edit)
    if where == "untended":
        bot.configure(projects=[{"name": "Other", "category": "Towns"}])
    bot.write()
    assert "Insult" not in wiki.text(LIST) and REMARK in wiki.text(LIST)
    edits = wiki.bot_edits()
    bot.write()
    assert wiki.bot_edits() == edits


@pytest.mark.parametrize("where", ["unseen", "row", "below"])
@pytest.mark.parametrize("insult_first", [True, False])
def test_a_remark_that_the_cleanup_left_outlives_the_hiding_of_its_revision(bot, wiki, where, insult_first):
    bot.towns("Aton", "Bton", "Cton")
    bot.write()
    edits = [("Aton", "Insult"), ("Bton", REMARK)]
    hidden = [remark_on(wiki, *edit) for edit in (edits if insult_first else edits[::-1])]
    wiki.replace(LIST, "\nInsult", "", by="")
    if where == "below":
        bot.find("Cton")
    if where != "unseen":
        bot.write()
    wiki.admin.hide(*hidden, suppress="yes")
    for _ in range(2):
        bot.write()
        assert "Insult" not in wiki.text(LIST) and wiki.text(LIST).count(REMARK) == 1
    bot.find("Bton")
    bot.write()
    wiki.admin.hide(*(revision["revid"] for revision in wiki.history(LIST)[1:-1]))
    bot.write()
    assert REMARK not in wiki.text(LIST)


def test_deleting_a_row_is_no_cleanup_that_vouches_for_a_hidden_remark(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    edit = remark_on(wiki, "Aton", "Insult")
    wiki.replace(LIST, row_of(wiki, "Bton"), "", by="")
    wiki.admin.hide(edit)
    bot.write()
    assert "Insult" not in wiki.text(LIST)


def test_unclosed_tags_swallow_no_rows(bot, wiki):
    bot.towns("Aton", "Bton", "Cton")
    bot.write()
    remark_on(wiki, "Aton", "Hm.")
    remark_on(wiki, "Cton", "<nowiki>a</nowiki>")
    bot.write()
    wiki.replace(LIST, "Hm.", "Put it in <nowiki> tags")
    bot.write()
    html = wiki.parse(LIST)["text"]
    assert "Put it in &lt;nowiki&gt; tags" in html and html.count(">hide</a>") == 3


def test_the_bot_signs_nothing_that_was_typed_inside_its_comment(bot, wiki):
    bot.towns("Aton")
    bot.write()
    wiki.replace(LIST, "<!-- factwatch:news -->\n\n<small>", "<!-- Hm ~~~~ factwatch:news -->\n\n<small>")
    bot.write()
    assert below(wiki) == "\n<nowiki>Hm ~~~~</nowiki>"


def test_removing_rows_leaves_all_else_and_keeps_their_remarks(bot, wiki):
    bot.towns("Aton", "Bton", "Cton")
    bot.write()
    before, gone = wiki.text(LIST), row_of(wiki, "Aton")
    remark_on(wiki, "Aton")
    remark_on(wiki, "Cton", "???")

    def remove(publisher, *_):
        for place in (LIST, LIST, PAGES[1]):
            publisher.remove_rows(place, [ignore.code_in(gone)], "Take a row down")

    edits = wiki.bot_edits()
    with mock.patch.object(lists, "update", remove):
        bot.write()
    assert wiki.bot_edits() == [*edits, LIST] and "???" in row_of(wiki, "Cton")
    block, after = blocks.split(wiki.text(LIST)).block, below(wiki)
    rest = re.sub(rf"\|-.*\n{re.escape(gone)}\n", "", blocks.split(before).block)
    assert (remarks.without_remarks(block), after) == (rest, f"\n* [[:Aton]]: {REMARK}")


@pytest.mark.browser
@pytest.mark.parametrize(("word", "wrong"), [("wrong", 1), ("hide", 0)])
def test_the_links_of_a_short_row_work_on_a_first_save_outside_user_space(bot, wiki, chromium, word, wrong):
    title, page = "'A' = b & c?", "Project:Towns/Stale"
    wiki.admin.edit(APPROVAL, "Approved.")
    projects = [{"category": "Towns", "list_page": page}]
    bot.configure(approval=APPROVAL, projects=projects, ignore_page="Project:Towns/Skip & hide")
    bot.towns(title, "Bton")
    bot.write()
    assert "%" not in row_of(wiki, title, page)
    with logged_in(chromium, wiki.ann) as tab:
        tab.goto(f"{wiki.url}/index.php?title={page}")
        tab.locator("tr", has_text=title).get_by_role("link", name="edit", exact=True).click()
        assert "It is a town" in tab.input_value("#wpTextbox1") and title in tab.title()
        tab.goto(f"{wiki.url}/index.php?title={page}")
        tab.locator("tr", has_text=title).get_by_role("link", name=word).click()
        code = ignore.code_in(row_of(wiki, title, page))
        assert tab.input_value("#wpTextbox1").strip() == f"* [[:{title}]] year ({code}) {word}"
        with tab.expect_navigation():
            tab.click("#wpSave")
    bot.write()
    assert bot.listed(page) == ["Bton"] and bot.sql("SELECT wrong FROM dismissals") == [(wrong,)]


def test_the_links_outlive_an_edit_and_the_deletion_of_their_template(bot, wiki):
    bot.towns("Aton")
    bot.write()
    wiki.replace(LINKS, "<includeonly>", "<includeonly>Insult ", by="")
    bot.write()
    assert "Insult" not in wiki.parse(LIST)["text"]
    wiki.admin.do("delete", title=LINKS)
    assert "was deleted" in bot.write().stderr
    assert "action=edit&amp;section=new" in wiki.parse(LIST)["text"]


def test_the_offline_preview_has_short_rows_whose_links_work_where_it_is_pasted(bot, wiki):
    Path("factwatch.yaml").unlink()
    ingest(bot.db, "".join(made_up.dump()))
    wiki.ann.edit("User:Ann/sandbox", bot("publish").stdout)
    assert "%" not in row_of(wiki, "Mockford", "User:Ann/sandbox")
    html = wiki.parse("User:Ann/sandbox")["text"]
    assert re.search(r"preloadparams%5B%5D=%5B%5B%3AMockford[^>]*wrong", html)
    assert "title=Mockford&amp;action=edit" in html
    assert "{{" not in html and "loop" not in html


def test_remarks_outlive_a_change_of_layout(bot, wiki):
    bot.towns("Aton", "Bton")
    bot.write()
    remark_on(wiki, "Aton")
    bot.write()
    row = row_of(wiki, "Bton")
    wiki.replace(LIST, row, row.replace("'''2020'''", f"'''2020''' {REMARK}"))
    bot.configure(marks=True, mark_pages=1)
    with mock.patch("factwatch.render.lists._is_long", return_value=True):
        bot.write()
    for title in ("Aton", "Bton"):
        assert "<q>" in row_of(wiki, title) and row_of(wiki, title).endswith(f"<br>{REMARK}<!--/remark-->")
    assert below(wiki) == ""
