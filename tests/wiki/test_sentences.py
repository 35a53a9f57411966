"""Rows about sentences, on a real wiki and in a browser."""

import pytest
from playwright.sync_api import expect

from wikikit.bot import LIST, town
from wikikit.browser import logged_in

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


def test_it_comes_down_with_a_hidden_revision(listed, bot, wiki):
    hidden = wiki.history("A & b?")[0]["revid"]
    wiki.ann.edit("A & b?", town())
    wiki.admin.hide(hidden)
    bot.run()
    assert "mill" not in wiki.text(LIST)
