"""Rows about sentences, on a real wiki and in a browser."""

import re

import pytest
from playwright.sync_api import expect

from factwatch_models.detectors import detectors
from wikikit.bot import LIST, town
from wikikit.browser import logged_in
from yearkit import year_kind

pytestmark = pytest.mark.wiki

PROMISE = "The new [[mill]], which is well-built,<ref>Gazette</ref> will open in May 2013."
TAIL = (
    "\n== Past ==\n"
    + "It is old.\n\n" * 150
    + f"== Plans ==\nIt grows. {PROMISE}\n\n"
    + "It is far.\n\n" * 50
)


@pytest.fixture
def listed(bot, wiki):
    bot.configure(settle_hours=24)
    wiki.ann.edit("A & b?", town(tail=TAIL))
    wiki.wait(49)
    bot.run()
    assert "will open in May 2013" in wiki.text(LIST)


@pytest.mark.browser
def test_its_links_show_the_sentence_and_open_its_section(chromium, listed, wiki):
    with logged_in(chromium, wiki.ann) as tab:
        tab.goto(f"{wiki.url}/index.php?title={LIST}")
        tab.get_by_role("link", name="article text").click()
        expect(tab.get_by_text("It grows.")).to_be_in_viewport()
        tab.goto(f"{wiki.url}/index.php?title={LIST}")
        tab.locator(".wikitable").get_by_role("link", name="edit", exact=True).click()
        assert tab.input_value("#wpTextbox1").startswith("== Plans ==\nIt grows.")


def test_it_stays_through_an_edit_that_has_not_settled_and_quotes_nothing_new(listed, bot, wiki):
    wiki.replace("A & b?", "It grows.", "Ann Lee will go bald in 2014.")
    bot.run()
    assert "will open in May 2013" in wiki.text(LIST) and "bald" not in wiki.text(LIST)


def test_it_leaves_while_an_edit_of_its_own_sentence_has_not_settled(listed, bot, wiki):
    wiki.replace("A & b?", "The new [[mill]]", "The big [[mill]]")
    bot.run()
    assert "May 2013" not in wiki.text(LIST) and "edits have settled: '''1'''" in wiki.text(LIST)


def test_a_sentence_whose_reason_names_no_section_gets_its_own(bot, wiki, monkeypatch):
    kind = year_kind(audited=100)
    monkeypatch.setitem(detectors(), kind.kind, kind)
    wiki.ann.edit("Aton", town(tail=" It began in 1921.\n== Past ==\nIt burned in 1921."))
    wiki.wait(49)
    bot.run()
    assert sorted(re.findall(r"article text\|section=(\d)", wiki.text(LIST))) == ["0", "1"]


def test_it_comes_down_with_a_hidden_revision(listed, bot, wiki):
    hidden = wiki.history("A & b?")[0]["revid"]
    wiki.ann.edit("A & b?", town())
    wiki.admin.hide(hidden)
    bot.run()
    assert "mill" not in wiki.text(LIST)
