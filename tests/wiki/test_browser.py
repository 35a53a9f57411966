"""What editors see and click, in Chromium."""

import json

import pytest

from dumpkit import box
from wikikit.bot import HOME, IGNORE, LIST, town
from wikikit.browser import INFOBOX, log_in, visit
from wikikit.server import BOT

pytestmark = [pytest.mark.wiki, pytest.mark.browser]
HOSTILE = "&lt;img src=x onerror=alert(1)> &lt;b>"


@pytest.fixture
def tab(chromium, bot, wiki):
    """Ann's browser. She has installed the script as the manual says."""
    bot.configure(marks=True, mark_pages=2)
    wiki.ann.edit("Template:Infobox town", INFOBOX)
    wiki.person(BOT).edit(f"{HOME}.js", bot("script").stdout)
    wiki.ann.edit("User:Ann/common.js", f"importScript( '{HOME}.js' );")
    with chromium.new_context(has_touch=True) as context:
        log_in(context, wiki.ann)
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.on("dialog", errors.append)
        yield page
        assert not errors


def marked(tab):
    return tab.locator("tr:has(.factwatch-button) th").all_inner_texts()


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


def test_the_mark_explains_itself_on_hover_focus_and_tap(tab, bot, wiki):
    wiki.ann.edit("Aton", town(population="12345<ref>Census</ref>", founded=2010))
    bot.find("Aton", expected="2020")
    bot.write()
    requests = visit(tab, wiki, "Aton")
    assert len([url for url in requests if ".json" in url]) == 1 and not any(
        "api.php" in url for url in requests
    )
    assert all(url.startswith((wiki.url, "data:")) for url in requests)
    assert marked(tab) == ["Year"] and not tab.locator(".factwatch-note").count()
    button, card = tab.locator(".factwatch-button"), tab.locator(".factwatch-card")
    for opening, closing in [
        (button.hover, lambda: tab.mouse.move(1, 1)),
        (button.focus, lambda: tab.keyboard.press("Escape")),
        (button.tap, lambda: tab.tap("h1")),
    ]:
        assert card.is_hidden()
        opening()
        assert card.is_visible() and button.get_attribute("aria-expanded") == "true"
        assert "The population became" in card.inner_text() and "Expected: 2020." in card.inner_text()
        closing()
    tab.set_viewport_size({"width": 360, "height": 640})
    button.tap()
    where = card.bounding_box()
    assert where["x"] >= 0 and where["x"] + where["width"] <= 360
    evidence, edit = (link.get_attribute("href") for link in card.get_by_role("link").all()[:2])
    assert evidence.endswith(f"Special:Diff/{wiki.history('Aton')[0]['revid']}") and "action=edit" in edit
    card.get_by_role("link", name="hide").tap()
    with tab.expect_navigation(url=lambda url: "action=" not in url):
        tab.click("#wpSave")
    bot.write()
    assert [json.loads(wiki.text(title)) for title in set(wiki.bot_edits()) if ".json" in title] == [{}]


@pytest.mark.parametrize(
    ("edit", "rows"),
    [
        (town(population=12345, tail=" Nice."), ["Population"]),
        (town(population=12346), []),
        (town(population=112345), []),
        (town(population="12345 to 13000"), []),
        (town(population=13000, founded="12,345"), []),
    ],
    ids=["elsewhere", "changed", "longer", "extended", "moved to another row"],
)
def test_a_mark_goes_when_its_value_changes(tab, bot, wiki, edit, rows):
    wiki.ann.edit("Aton", town(population=12345))
    bot.find("Aton", field="population")
    bot.write()
    wiki.ann.edit("Aton", edit)
    visit(tab, wiki, "Aton")
    assert marked(tab) == rows and not tab.locator(".factwatch-note").count()


def test_without_a_row_there_is_one_note_and_wiki_text_stays_text(tab, bot, wiki):
    wiki.ann.edit("Aton", box(population=HOSTILE, unseen=f"{HOSTILE} x") + "[[Category:Towns]]")
    bot.find("Aton", field="unseen", expected="<script>alert(2)</script>")
    bot.write()
    visit(tab, wiki, "Aton")
    note = tab.locator(".factwatch-note:has(+ .infobox)")
    assert (
        "unseen = <img src=x onerror=alert(1)> <b> x" in note.inner_text() and "<script>" in note.inner_text()
    )
    assert not note.locator("img, script").count() and not marked(tab)
    wiki.replace("Aton", " x\n", " y\n")
    visit(tab, wiki, "Aton")
    assert not note.count()


def test_other_pages_get_no_mark_and_old_revisions_no_request(tab, bot, wiki):
    old = wiki.ann.edit("Aton", town(tail=" Old."))
    wiki.ann.edit("Bton", town())
    bot.towns("Aton")
    bot.write()
    for title in (f"Aton&oldid={old}", "Aton&action=history", "User:Ann"):
        assert not any(".json" in url for url in visit(tab, wiki, title))
    visit(tab, wiki, "Bton")
    assert not marked(tab)
    edits = wiki.bot_edits()
    bot.write()
    assert wiki.bot_edits() == edits
    bot.configure(marks=False)
    bot.write()
    visit(tab, wiki, "Aton")
    assert not marked(tab)
