"""Where the user script puts its marks, and how their cards behave, in Chromium."""

import pytest
from playwright.sync_api import expect

from factwatch.render import marks
from factwatch_models.records import Tier
from wikikit.bot import HOME
from wikikit.browser import DARK, PHONE, Article, install, logged_in, publish_marks, visit
from wikikit.infoboxes import company, footballer, settlement

pytestmark = [pytest.mark.wiki, pytest.mark.browser]
HOSTILE = "&lt;img src=x onerror=alert(1)> &lt;b>"
NOTE = None  # no cell is marked, and the note above the infobox tells of the field

# For each field: the first cell of the row that is marked, and the marked cell's column.
PLACES = {
    "A year that is also the postal code": (
        settlement(population_est=50100, pop_est_as_of=2023),
        {
            "population_as_of": ("Population (2023)", 0),
            "pop_est_as_of": ("• Estimate (2023)", 0),
            "postal_code": ("Postal code", 1),
            "population_total": ("• Total", 1),
            "population_est": ("• Estimate (2023)", 1),
            "area_total_km2": ("• Total", 1),
            "leader_name": ("• Mayor", 1),
        },
    ),
    "Fields that are not shown, or shown alike": (
        settlement(total_type="City", population_urban=48761, population_rural=48761, census=1811, year=2023),
        {
            "population_urban": ("• Urban", 1),
            "population_total": NOTE,
            "population_rural": NOTE,
            "census": NOTE,
            "year": NOTE,
        },
    ),
    "A year without its heading": (
        settlement(population_total="", postal_code=""),
        {"population_as_of": NOTE},
    ),
    "A company": (
        company(),
        {
            "revenue": ("Revenue", 1),
            "revenue_year": ("Revenue", 1),
            "net_income": ("Net income", 1),
            "net_income_year": ("Net income", 1),
            "income_year": NOTE,
            "num_employees": ("Number of employees", 1),
            "key_people": ("Key people", 1),
            "founded": ("Founded", 1),
        },
    ),
    "A footballer": (
        footballer(),
        {
            "birth_date": ("Date of birth", 1),
            "currentclub": ("Current team", 1),
            "caps2": ("2019–", 2),
            "goals1": ("2015–2019", 3),
            "years2": ("2019–", 0),
            "club-update": ("* Games as of 19:12, 22 December 2020 (UTC)", 0),
            "clubs2": NOTE,
            "goals2": NOTE,
        },
    ),
}
_MARKED = """marks => marks.map(mark => {
    const cell = mark.closest('th, td'), label = cell.parentElement.cells[0].cloneNode(true);
    label.querySelectorAll('sup, .factwatch-mark').forEach(part => part.remove());
    const field = mark.querySelector('.factwatch-line').textContent.slice(0, -1);
    return [field, label.textContent.replace(/\\s+/g, ' ').trim(), cell.cellIndex];
})"""


def places(tab):
    marked = tab.locator(".factwatch-mark").evaluate_all(_MARKED)
    noted = (text.partition(" = ")[0] for text in tab.locator(".factwatch-note code").all_inner_texts())
    return {field: (label, column) for field, label, column in marked} | dict.fromkeys(noted, NOTE)


def with_findings(wiki, title, text, fields):
    article = Article(wiki, title, text)
    for field in fields:
        article.find(field)
    return article


@pytest.fixture
def tab(chromium, wiki):
    with logged_in(chromium, wiki.ann) as tab:
        yield tab


@pytest.mark.parametrize("parsoid", [True, False], ids=["Parsoid", "legacy"])
def test_a_mark_is_on_its_own_cell_or_on_none(tab, wiki, parsoid):
    install(wiki, parsoid=parsoid)
    publish_marks(wiki, *(with_findings(wiki, title, *case) for title, case in PLACES.items()))
    for skin in "vector-2022", "minerva":
        for title, (_, right) in PLACES.items():
            visit(tab, wiki, f"{title}&useskin={skin}")
            assert places(tab) == right, (skin, title)
            assert bool(tab.locator("[data-mw-section-id]").count()) == parsoid


def test_marks_and_notes_survive_an_edit_elsewhere(tab, wiki):
    install(wiki)
    publish_marks(wiki, *(with_findings(wiki, title, *case) for title, case in PLACES.items()))
    for title, (_, right) in PLACES.items():
        wiki.replace(title, "made up", "invented")
        visit(tab, wiki, title)
        assert places(tab) == right, title


def test_after_an_edit_only_what_is_still_there_is_marked(tab, wiki):
    install(wiki)
    article = with_findings(wiki, "Aton", settlement(postal_code=7), ["population_as_of", "population_total"])
    publish_marks(wiki, article)
    for edit, right in [
        ({}, {"population_as_of", "population_total"}),
        ({"population_as_of": 2024, "population_total": 48762}, set()),
        ({"population_as_of": 2024, "population_total": 2023, "population_urban": 48761}, set()),
        ({"population_total": "48,761 to 50,000"}, {"population_as_of"}),
        ({"population_total": "48761<ref>A source</ref>"}, {"population_as_of", "population_total"}),
    ]:
        wiki.ann.edit("Aton", settlement(**edit))
        visit(tab, wiki, "Aton")
        assert places(tab).keys() == right, edit


@pytest.fixture
def town(wiki):
    install(wiki)
    article = Article(wiki, "Aton", settlement())
    article.find("population_total", expected="50,100", patch={"population_total": "50100"})
    article.find("population_as_of", tier=Tier.DUE)
    publish_marks(wiki, article)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_card_stays_open_on_the_way_to_each_of_its_links(tab, wiki, town):
    requests = visit(tab, wiki, "Aton")
    assert sum(".json" in url for url in requests) == 1 and not any("api.php" in url for url in requests)
    assert all(url.startswith((wiki.url, "data:")) for url in requests)
    for marker in tab.locator(".factwatch-mark").all():
        button, card = marker.locator(".factwatch-button"), marker.locator(".factwatch-card")
        for target in card.locator("a, button").all():
            for steps in 3, 25:
                button.hover()
                tab.mouse.move(*middle(target), steps=steps)
                assert card.is_visible()
                tab.mouse.move(1, 1)
                assert card.is_hidden()
    button.click()
    tab.mouse.move(1, 1)
    assert card.is_visible() and button.get_attribute("aria-expanded") == "true"
    tab.keyboard.press("Tab")
    expect(card.get_by_role("button", name="Close")).to_be_focused()
    tab.keyboard.press("Escape")
    assert card.is_hidden()
    expect(button).to_be_focused()
    button.blur()
    button.focus()
    assert card.is_visible()


def test_a_finger_opens_and_closes_a_card_that_fits_the_phone(chromium, wiki, town):
    with logged_in(chromium, wiki.ann, **PHONE) as tab:
        visit(tab, wiki, "Aton&useskin=minerva")
        button, card = tab.locator(".factwatch-button").last, tab.locator(".factwatch-card").last
        for closer in button, card.get_by_role("button", name="Close"), tab.locator("h1"):
            button.tap()
            box = card.bounding_box()
            assert min(box["x"], box["y"], 360 - box["x"] - box["width"], 640 - box["y"] - box["height"]) >= 0
            closer.tap()
            expect(card).to_be_hidden()


_CONTRAST = """card => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => (part / 255) ** 2.2)
        .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
    const ground = light(getComputedStyle(card).backgroundColor);
    const ratios = [card, ...card.querySelectorAll('a')]
        .map(node => light(getComputedStyle(node).color) / ground);
    return [ground < 0.3, Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio)))];
}"""


def test_cards_follow_the_skins_light_and_dark_colours(tab, wiki, town):
    for skin in "vector-2022", "minerva":
        for mode in "", DARK:
            visit(tab, wiki, f"Aton&useskin={skin}&{mode}")
            for card in tab.locator(".factwatch-card").all():
                is_dark, contrast = card.evaluate(_CONTRAST)
                assert is_dark == bool(mode) and contrast >= 4.5, (skin, mode)


def test_wiki_text_stays_text_and_the_script_can_be_a_gadget(tab, wiki):
    install(wiki)
    # As for a gadget, MediaWiki checks this page's syntax, and minifies it.
    wiki.ann.edit("User:Ann/common.js", marks.script(f"{HOME}/marks", 1))
    article = Article(wiki, "Aton", settlement(unseen=f"{HOSTILE} x"))
    article.find("unseen", expected="<script>alert(2)</script>")
    publish_marks(wiki, article)
    tab.goto(f"{wiki.url}/index.php?title=Aton")
    note = tab.locator(".factwatch-note:has(+ .infobox)")
    expect(note).to_contain_text("unseen = <img src=x onerror=alert(1)> <b> x")
    assert "<script>" in note.inner_text() and not note.locator("img, script").count()


def test_only_the_current_text_of_an_article_makes_a_request(tab, wiki, town):
    old = wiki.history("Aton")[0]["revid"]
    wiki.ann.append("Aton", " More.")
    for title in f"Aton&oldid={old}", "Aton&action=history", "User:Ann":
        assert not any(".json" in url for url in visit(tab, wiki, title))
