"""The user script's fix, from the click to the editor's own save, in Chromium."""

import pytest
from playwright.sync_api import expect

from factwatch.render import marks
from factwatch.render.wording import Wording
from factwatch_models.wikitext.infoboxes import infoboxes
from findingkit import premises
from wikikit.bot import HOME, LIST
from wikikit.browser import Article, install, logged_in, publish_marks, visit
from wikikit.infoboxes import settlement

pytestmark = [pytest.mark.wiki, pytest.mark.browser]
PATCH = {
    "population_total": "50100",
    "population_as_of": "2025",
    "population_footnotes": "<ref>Census of 2025</ref>",
}

# A page, the patch for its last infobox, and the page that results. The first field is the finding's.
_DECOYS = " {{cite|a=1}} <!-- {{Infobox x|a=1}} --> <nowiki>{{Infobox x|a=1}}</nowiki>"
LAYOUTS = [
    ("{{infobox_x|a=1|b=2}}" + _DECOYS, {"a": "3"}, "{{infobox_x|a=3|b=2}}" + _DECOYS),
    (
        "{{Infobox x <!-- c -->\n | a   = <!-- x --> 1 <!-- y -->\n<!-- z -->\n | b   = 2\n | c   = 3\n}}",
        {"a": "22", "b": "", "c": "4"},
        "{{Infobox x <!-- c -->\n | a   = <!-- x --> 22 <!-- y -->\n<!-- z -->\n | b   = \n | c   = 4\n}}",
    ),
    (
        "😀{{Template:Infobox x\n|a=0\n|a=😀 {{f|1|x=[[b|c]]}}<!-- k --> (Zoë)"
        "<!-- r --><ref name=n>a|b}}</ref><ref name=m/>\n}}",
        {"a": "😀 {{f|2|x=[[b|c]]}} (Zoë) $& $1"},
        "😀{{Template:Infobox x\n|a=0\n|a=😀 {{f|2|x=[[b|c]]}}<!-- k --> (Zoë) $& $1<!-- r -->\n}}",
    ),
    (
        "{{Infobox x|a=5|m={{Infobox y|embed=yes|a=5<ref>Kept</ref>"
        "|b={{{1|}}} <includeonly>i</includeonly>}}}}\n== H ==",
        {"a": "6", "b": "<ref>Kept</ref>"},
        "{{Infobox x|a=5|m={{Infobox y|embed=yes|a=6|b=<ref>Kept</ref>}}}}\n== H ==",
    ),
]


@pytest.fixture
def tab(chromium, wiki):
    install(wiki)
    with logged_in(chromium, wiki.ann) as tab:
        yield tab


def patchable(wiki, title, text, patch, **details):
    article = Article(wiki, title, text)
    article.find(next(iter(patch)), expected="new", patch=patch, box=len(article.boxes) - 1, **details)
    return article


def list_rows(wiki, *articles):
    wiki.ann.edit(LIST, "".join(f"* {marks.fix_button(one.findings[0], Wording())}\n" for one in articles))


def form_after(tab, button):
    with tab.expect_navigation():
        button.click()
    return tab.input_value("#wpTextbox1").removesuffix("\n")


@pytest.mark.parametrize("skin", ["vector-2022", "minerva"])
def test_a_mark_opens_the_changes_and_the_editor_saves_them(tab, wiki, skin):
    publish_marks(wiki, patchable(wiki, "A & b?", settlement(), PATCH))
    wiki.ann.edit("A & b?", "Edited since. " + settlement(), watchlist="watch")
    wiki.ann.call("options", token=wiki.ann.token, change=f"skin={skin}|watchdefault=0")
    visit(tab, wiki, "A_%26_b%3F")
    tab.locator(".factwatch-button").click()
    assert form_after(tab, tab.get_by_role("button", name="fix")) == "Edited since. " + settlement(**PATCH)
    expect(tab.locator("#wikiDiff .diff-addedline")).to_have_count(3)
    assert len(wiki.history("A & b?")) == 2
    with tab.expect_navigation():
        tab.click("#wpSave")
    saved = wiki.history("A & b?")[0]
    assert saved["user"] == "Ann" and saved["comment"].startswith("Update population_total, population_as_of")
    assert PATCH.items() <= infoboxes(wiki.text("A & b?"))[0].fields.items()
    assert wiki.ann.query(titles="A & b?", prop="info", inprop="watched")["pages"][0]["watched"]


def test_a_list_row_patches_its_fields_and_nothing_else(tab, wiki):
    articles = [patchable(wiki, f"Page {at}", text, patch) for at, (text, patch, _) in enumerate(LAYOUTS)]
    publish_marks(wiki, *articles)
    list_rows(wiki, *articles)
    for at, (_, _, right) in enumerate(LAYOUTS):
        visit(tab, wiki, LIST)
        assert form_after(tab, tab.get_by_role("button", name="fix").nth(at)) == right


def test_it_refuses_what_has_changed_and_says_why(tab, wiki):
    article = patchable(wiki, "Aton", settlement(), PATCH, premises=premises(area_total_km2=""))
    publish_marks(wiki, article)
    list_rows(wiki, article)
    visit(tab, wiki, LIST)

    def refusal():
        tab.get_by_role("button", name="fix").click()
        expect(tab.get_by_role("button", name="fix")).to_be_enabled()
        assert "action=" not in tab.url
        return tab.locator(".factwatch-problem").inner_text()

    for text in (
        settlement(population_total=48762),
        settlement(population_footnotes="<ref>A better source</ref>"),
        settlement(area_total_km2=50),
        settlement() + settlement(),
        f"<!-- {settlement()} -->",
        "#REDIRECT [[Bton]]",
    ):
        wiki.ann.edit("Aton", text)
        assert "has changed" in refusal()
    wiki.ann.edit("Aton", settlement())
    wiki.admin.do("protect", title="Aton", protections="edit=sysop")
    assert "protected" in refusal()
    publish_marks(wiki)
    assert "no longer applies" in refusal()


def test_an_edit_made_meanwhile_is_not_overwritten(tab, wiki):
    publish_marks(wiki, article := patchable(wiki, "Aton", settlement(), PATCH))
    list_rows(wiki, article)
    visit(tab, wiki, LIST)
    form_after(tab, tab.get_by_role("button", name="fix"))
    wiki.replace("Aton", "48761", "49000", by="Ben")
    with tab.expect_navigation():
        tab.click("#wpSave")
    assert "49000" in wiki.text("Aton") and "Edit conflict" in tab.title()


def test_only_the_bots_own_page_can_give_a_patch(tab, wiki):
    publish_marks(wiki, article := patchable(wiki, "Aton", settlement(), PATCH))
    with pytest.raises(AssertionError, match="customjsonprotected"):
        wiki.person("Ben").edit(marks.title(f"{HOME}/marks", 0), "{}")
    row = marks.fix_button(article.findings[0], Wording())
    wiki.person("Ben").edit(LIST, row.replace(">fix<", ' data-fix=\'{"summary": "Planted"}\'>fix Planted<'))
    visit(tab, wiki, f"{LIST}&preload={LIST}&summary=Planted&wpTextbox1=Planted")
    assert form_after(tab, tab.get_by_role("button", name="fix")) == settlement(**PATCH)
    assert "Planted" not in tab.input_value("#wpSummary")


def test_the_json_page_repeats_none_of_the_old_wikitext(wiki):
    text = settlement(population_total="48761<ref>Zelda cheats</ref>{{efn|Quorn stinks}}", Rude_name="48761")
    patch = {
        "population_total": "50100{{efn|Quorn stinks}}",
        "population_footnotes": "<ref>Zelda cheats</ref>",
    }
    published = publish_marks(wiki, patchable(wiki, "Aton", text, patch))
    assert "50100" in published
    assert not [word for word in ("Zelda", "cheats", "Quorn", "stinks", "Rude") if word in published]
