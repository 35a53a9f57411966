"""What editors see and click, from the bot's own run to their save, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from factwatch_models.detectors import detectors
from wikikit.bot import IGNORE, LIST, town
from wikikit.browser import install, logged_in, visit
from wikikit.towns import MARKS
from yearkit import year_kind

pytestmark = [pytest.mark.wiki, pytest.mark.browser]


@pytest.fixture
def tab(chromium, bot, wiki):
    """Ann's browser, with the script that the operator got from the bot."""
    bot.configure(marks=True, mark_pages=2)
    install(wiki, bot("script").stdout)
    with logged_in(chromium, wiki.ann) as tab:
        yield tab


def test_the_list_sorts_and_its_link_dismisses_a_row(tab, bot, wiki):
    wiki.ann.edit("A & b?", town(year=2015))
    wiki.ann.edit("Bton", town(year=2001))
    bot.find("A & b?", "Bton")
    bot.write()
    visit(tab, wiki, LIST)
    tab.locator("th.headerSort", has_text="Value").click()
    assert tab.locator(".wikitable td:first-child").all_inner_texts() == ["Bton", "A & b?"]
    tab.locator("tr", has_text="A & b?").get_by_role("link", name="wrong").click()
    assert tab.input_value("#wpTextbox1").count("\n") <= 1
    with tab.expect_navigation():
        tab.click("#wpSave")
    bot.write()
    assert bot.listed() == ["Bton"] and bot.sql("SELECT user, wrong, established FROM dismissals") == [
        ("Ann", 1, 1)
    ]
    assert "$1" not in wiki.parse(IGNORE)["text"]


def test_a_marks_links_show_the_evidence_and_dismiss_it(tab, bot, wiki):
    bot.towns("Aton")
    wiki.ann.edit("Bton", town())
    bot.write()
    visit(tab, wiki, "Bton")
    assert not tab.locator(".factwatch-mark, .factwatch-note").count()
    visit(tab, wiki, "Aton")
    tab.locator("tr", has_text="Year").locator(".factwatch-button").click()
    card = tab.locator(".factwatch-card")
    assert "The population became" in card.inner_text() and "2020" in card.inner_text()
    evidence, edit = (link.get_attribute("href") for link in card.get_by_role("link").all()[:2])
    assert evidence.endswith(f"Special:Diff/{wiki.history('Aton')[0]['revid']}") and "action=edit" in edit
    card.get_by_role("link", name="hide").click()
    with tab.expect_navigation(url=lambda url: "action=" not in url):
        tab.click("#wpSave")
    bot.write()
    assert [json.loads(wiki.text(title)) for title in set(wiki.bot_edits()) if ".json" in title] == [{}]


def test_a_fix_from_the_list_closes_its_finding(tab, chromium, bot, wiki):
    bot.towns("Aton")
    bot.write()
    with chromium.new_page() as reader:
        reader.goto(f"{wiki.url}/index.php?title={LIST}")
        expect(reader.locator(".factwatch-fix")).to_be_hidden()
    visit(tab, wiki, LIST)
    with tab.expect_navigation():
        tab.get_by_role("button", name="fix").click()
    with tab.expect_navigation():
        tab.click("#wpSave")
    assert wiki.history("Aton")[0]["user"] == "Ann" and "2020" in wiki.text("Aton")
    bot.run()
    assert bot.sql("SELECT outcome FROM findings") == [("fixed",)] and "Aton" not in wiki.bot_edits()


def test_one_fix_mends_a_sentence_and_a_category_but_not_what_was_dismissed(tab, bot, wiki, monkeypatch):
    kind = year_kind(audited=100)
    monkeypatch.setitem(detectors(), kind.kind, kind)
    wiki.ann.edit(
        "Aton", text := town(tail=" It began in 1921. It burned in 1921.") + "\n[[Category:1921 towns]]"
    )
    wiki.wait(25)
    bot.run()
    visit(tab, wiki, LIST)
    tab.locator("tr", has_text="burned").get_by_role("link", name="wrong").click()
    with tab.expect_navigation():
        tab.click("#wpSave")
    bot.write()
    visit(tab, wiki, "Aton")
    assert tab.locator(".factwatch-button").count() == 1
    with tab.expect_navigation():
        tab.locator(".factwatch-note").get_by_role("button", name="fix").click()
    right = text.replace("began in 1921", "began in 1920").replace("1921 towns", "1920 towns")
    assert tab.input_value("#wpTextbox1").strip() == right


def test_a_mark_that_is_taken_down_takes_its_articles_fix_along(bot, wiki):
    bot.configure(marks=True, mark_pages=1, trial_edits=50)
    bot.towns("Aton", "Bton", expected="2077")
    bot.write()
    assert wiki.text(MARKS).count('"fix": {') == 2
    bot.configure(trial_edits=1)  # so that the page is not made anew
    hidden = wiki.history("Aton")[0]["revid"]
    wiki.replace("Aton", "1,000", "5")
    wiki.admin.hide(hidden, suppress="yes")
    bot.write(ok=False)
    taken_down, kept = json.loads(wiki.text(MARKS))["pages"].values()
    assert "2077" not in str(taken_down) and "2077" in str(kept["fix"])


def test_marks_go_when_the_operator_turns_them_off(tab, bot, wiki):
    bot.towns("Aton")
    bot.write()
    edits = wiki.bot_edits()
    bot.write()
    assert wiki.bot_edits() == edits
    bot.configure(marks=False)
    bot.write()
    visit(tab, wiki, "Aton")
    assert not tab.locator(".factwatch-mark, .factwatch-note").count()
