"""The user script's fix, from the click to the editor's own save, in Chromium."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from factwatch.render import marks
from factwatch.render.wording import Wording
from factwatch_models.fixes import Proposal, edited, fix_for
from factwatch_models.records import Citation
from factwatch_models.wikitext.infoboxes import infoboxes
from findingkit import premises
from wikikit.bot import HOME, LIST
from wikikit.browser import PHONE, Article, install, logged_in, publish_marks, visit
from wikikit.infoboxes import settlement

pytestmark = [pytest.mark.wiki, pytest.mark.browser]
PATCH = {
    "population_total": "50100",
    "population_as_of": "2025",
    "population_footnotes": "<ref>Census of 2025</ref>",
}

# A page, and the patch for its last infobox. The first field is the finding's.
_DECOYS = " {{cite|a=1}} <!-- {{Infobox x|a=1}} --> <nowiki>{{Infobox x|a=1}}</nowiki>"
LAYOUTS = [
    ("{{infobox_x|a=1|b=2}}" + _DECOYS, {"a": "3"}),
    (
        "{{Infobox x <!-- c -->\n | a   = <!-- x --> 1 <!-- y -->\n<!-- z -->\n | b   = 2\n | c   = 3\n}}",
        {"a": "22", "b": "", "c": "4"},
    ),
    (
        "\n😀{{Template:Infobox x\n|a=0\n|a=😀 {{f|1|x=[[b|c]]}}<!-- k --> (Zoë)<ref>a|b}}</ref>\n}}",
        {"a": "😀 {{f|2|x=[[b|c]]}} (Zoë) $& $1 &amp;"},
    ),
    (
        "{{Infobox x|a=5|m={{Infobox y|embed=yes|a=5<ref>Kept</ref>|b=7}}}}\n== H ==",
        {"a": "6", "b": "<ref>Kept</ref>"},
    ),
]
POET = (
    "{{Infobox poet\n| born = 1920\n| died = {{death date and age|1999|6|5|1921|3|4}}\n}}\n"
    "Ada was a poet. She wrote three [[Book|books]] in 1921.<ref>Of 1921</ref> They sold well.\n\n"
    "[[Category:1921 births|Ada]]"
)


@pytest.fixture
def tab(chromium, wiki):
    install(wiki)
    with logged_in(chromium, wiki.ann) as tab:
        yield tab


def patchable(wiki, title, text, patch, **details):
    article = Article(wiki, title, text)
    box = len(article.document.boxes) - 1
    article.find(next(iter(patch)), expected="new", patch=patch, box=box, **details)
    return article


def poet(wiki):
    """It has a finding against a category, a sentence and an argument. The first rests on `born`."""
    article = Article(wiki, "Ada", POET)
    document = article.document
    read, [sentence] = document.reader.read, document.sentences(re.compile("1921"))
    year = Proposal(value=read("1920"), replaces=read("1921"), source=article.source)
    day = Proposal(value=read("4 March 1920"), source=article.source)
    [category], [argument] = document.categories, document.box(0).filled["died"].arguments()
    article.find_part(category, expected="1920", fix=fix_for(category, year), premises=premises(born="1920"))
    article.find_part(sentence, expected="1920", fix=fix_for(sentence, year))
    article.find_part(argument, expected="4 March 1920", fix=fix_for(argument, day))
    return article


def list_rows(wiki, *articles):
    findings = (finding for article in articles for finding in article.findings)
    wiki.ann.edit(LIST, "".join(f"* {marks.fix_button(finding, Wording())}\n" for finding in findings))


def form_after(tab, button):
    with tab.expect_navigation():
        button.click()
    return tab.input_value("#wpTextbox1").removesuffix("\n")


def refusal(tab, number=0):
    button = tab.get_by_role("button", name="fix").nth(number)
    button.click()
    expect(button).to_be_enabled()
    assert "action=" not in tab.url
    return tab.locator(".factwatch-problem").nth(number).inner_text()


def save(tab):
    with tab.expect_navigation():
        tab.click("#wpSave")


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
    save(tab)
    saved = wiki.history("A & b?")[0]
    assert saved["user"] == "Ann" and saved["comment"].startswith("Update population_total → new (")
    assert PATCH.items() <= infoboxes(wiki.text("A & b?"))[0].fields.items()
    assert wiki.ann.query(titles="A & b?", prop="info", inprop="watched")["pages"][0]["watched"]


def test_a_list_row_patches_its_fields_and_nothing_else(tab, wiki):
    articles = [patchable(wiki, f"Page {at}", text, patch) for at, (text, patch) in enumerate(LAYOUTS)]
    publish_marks(wiki, *articles)
    list_rows(wiki, *articles)
    for at, article in enumerate(articles):
        visit(tab, wiki, LIST)
        right = edited(article.document, [article.findings[0].best.fix]).text
        assert form_after(tab, tab.get_by_role("button", name="fix").nth(at)) == right


def test_an_entrys_button_works_though_its_own_row_is_not_in_the_edit(tab, wiki):
    article = patchable(wiki, "Aton", settlement(), PATCH)
    publish_marks(wiki, article)
    left_out = replace(article.findings[0], code="other")
    wiki.ann.edit(LIST, marks.fix_button(left_out, Wording(), article.findings))
    visit(tab, wiki, LIST)
    assert form_after(tab, tab.get_by_role("button", name="fix")) == settlement(**PATCH)


def test_one_edit_mends_a_category_a_sentence_and_an_argument_whatever_else_was_edited(tab, wiki):
    publish_marks(wiki, article := poet(wiki))
    list_rows(wiki, article)
    later = POET.replace("a poet.", "a fine poet.").replace("well", "badly") + "\n[[Category:Poets]]"
    wiki.ann.edit("Ada", later := later.replace("| died", "| spouse = Bo\n| died"))
    for title, number in (LIST, 0), (LIST, 1), (LIST, 2), ("Ada", 0):
        visit(tab, wiki, title)
        form = form_after(tab, tab.get_by_role("button", name="fix").nth(number))
        assert form == re.sub("(?<!Of )1921", "1920", later)
    told = "article text → 1920; category 1921 births → 1920; age in died → 4 March 1920"
    assert tab.input_value("#wpSummary") == f"Update {told} (suggested by factwatch)"
    wiki.replace("Ada", "born = 1920", "born = 1921")
    visit(tab, wiki, LIST)
    assert "has changed" in refusal(tab)


def test_marks_of_the_text_stay_until_what_they_rest_on_is_edited(tab, wiki):
    publish_marks(wiki, poet(wiki))
    category, argument = "category: 1921 births", "age in died = 4 March 1921"
    for old, new, notes, sentence in [
        ("a poet.", "a fine poet.", {category, argument}, "She wrote three books in 1921."),
        ("born = 1920", "born = 1921", {argument}, "She wrote three books in 1921."),
        ("in 1921", "in 1920", {argument}, ""),
        ("|1921|", "|1920|", set(), ""),
    ]:
        wiki.replace("Ada", old, new)
        visit(tab, wiki, "Ada")
        assert set(tab.locator(".factwatch-note code").all_inner_texts()) == notes
        tinted = tab.locator(".factwatch-value:not(:has(.factwatch-mark))")
        assert "".join(tinted.all_text_contents()) == sentence
        assert tab.locator("p .factwatch-button").count() == bool(sentence)


def test_two_fixes_in_a_row_give_no_cite_error(tab, wiki):
    shared = {"population_total": '48761<ref name="a b">Old</ref>', "area_total_km2": '48<ref name="a b" />'}
    article = Article(wiki, "Aton", settlement(**shared))
    for field in shared:
        article.find(field, expected="50", patch={field: "50<ref>New</ref>"})
    publish_marks(wiki, article)
    list_rows(wiki, article)
    visit(tab, wiki, LIST)
    form_after(tab, tab.get_by_role("button", name="fix").first)
    save(tab)
    assert wiki.text("Aton").count("= 50<ref") == 2 and "error" not in wiki.parse("Aton")["text"]
    visit(tab, wiki, LIST)
    assert "has changed" in refusal(tab, 1)


def test_it_refuses_to_take_away_a_reference_that_has_been_reused_since(tab, wiki):
    text = settlement(population_footnotes='<ref name="census">Census of 2023</ref>')
    publish_marks(wiki, article := patchable(wiki, "Aton", text, PATCH))
    list_rows(wiki, article)
    visit(tab, wiki, LIST)
    for reuse in (
        '<ref name="census" />',
        "<ref name=census/>",
        "<REF NAME = 'census' group=''></REF>",
        "{{r|census}}",
        "{{efn|name=census}}",
        "{{efn|See also.{{r| census |p=4}}}}",
        "{{#tag:ref||name=census}}",
    ):
        wiki.ann.edit("Aton", text.replace("made up.", f"made up.{reuse}"))
        assert "error" not in wiki.parse("Aton")["text"] and "has changed" in refusal(tab), reuse
    wiki.ann.edit("Aton", text.replace("made up.", "in the census.<ref name=b>B</ref><!-- {{r|census}} -->"))
    form_after(tab, tab.get_by_role("button", name="fix"))
    save(tab)
    assert "50100" in wiki.text("Aton") and "error" not in wiki.parse("Aton")["text"]


def test_a_fix_finds_its_infobox_by_what_it_holds(tab, wiki):
    """A finding's key for an infobox stays when another is put above it."""
    article = patchable(wiki, "Aton", "{{Infobox x|a=1}}\n" + settlement(), PATCH)
    [finding] = article.findings
    fix = tuple(part._replace(place=part.place._replace(box=0)) for part in finding.best.fix)
    place, reasons = finding.place._replace(box=0), (replace(finding.best, fix=fix),)
    article.findings = [replace(finding, place=place, reasons=reasons)]
    publish_marks(wiki, article)
    list_rows(wiki, article)
    visit(tab, wiki, LIST)
    assert form_after(tab, tab.get_by_role("button", name="fix")).endswith(settlement(**PATCH))


def test_it_refuses_what_has_changed_and_says_why(tab, wiki):
    rests_on = premises(area_total_km2="48.5", population_urban="")
    publish_marks(wiki, article := patchable(wiki, "Aton", settlement(), PATCH, premises=rests_on))
    list_rows(wiki, article)
    visit(tab, wiki, LIST)
    for text in (
        settlement(population_total=48762),
        settlement(population_footnotes="<ref>A better source</ref>"),
        settlement(population_total="48761\n<ref>A further line</ref>"),
        settlement(area_total_km2=50),
        settlement(elevation_m=5, population_urban=40000),
        settlement() + settlement(),
        f"<!-- {settlement()} -->",
        "#REDIRECT [[Bton]]",
    ):
        wiki.ann.edit("Aton", text)
        assert "has changed" in refusal(tab)
    wiki.ann.edit("Aton", settlement())
    wiki.admin.do("protect", title="Aton", protections="edit=sysop")
    assert "protected" in refusal(tab)
    publish_marks(wiki)
    assert "no longer applies" in refusal(tab)


_IS_ON_TOP = """problem => {
    const box = problem.getBoundingClientRect();
    return [[box.left + 2, box.top + 2], [box.right - 2, box.bottom - 2]]
        .every(corner => document.elementFromPoint(...corner) === problem);
}"""


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "phone"])
def test_a_refusal_can_be_read(chromium, wiki, device):
    install(wiki)
    long = "It is so. " * 90
    publish_marks(wiki, article := patchable(wiki, "Aton", settlement(), PATCH, wording=long))
    button = marks.fix_button(article.findings[0], Wording())
    wiki.ann.edit(
        LIST, f'{{| class="wikitable"\n| {"W" * 40} || style="min-width:14em" | {long} {button}\n|}}'
    )
    with logged_in(chromium, wiki.ann, **device) as tab:
        held = []
        tab.route("**/*action=submit*", lambda route: held.append(route))
        for title in "Aton", LIST:
            visit(tab, wiki, title + "&useskin=minerva" * bool(device))
            wiki.ann.edit("Aton", settlement(population_total=title))
            for opener in tab.locator(".factwatch-button").all():
                opener.tap() if device else opener.hover()
            fix = tab.get_by_role("button", name="fix")
            with tab.expect_request("**/*action=submit*"):
                fix.tap() if device else fix.click()
            # While the wiki is slow to answer, the editor moves on.
            tab.touchscreen.tap(2, 300) if device else tab.mouse.move(1, 1)
            held.pop().continue_()
            problem = tab.locator(".factwatch-problem")
            expect(problem).to_contain_text("has changed")
            if not device:
                tab.mouse.move(2, 2)
            assert problem.evaluate(_IS_ON_TOP), title


def test_the_card_links_the_source_and_a_blacklisted_one_stops_no_save(tab, wiki):
    cited = {
        "https://www.stats.example/Zoë?a=1&b=2": ["https://www.stats.example/Zo%C3%AB?a=1&b=2"],
        "https://spam.example/a": ["https://spam.example/a"],
        "javascript:alert(1)": [],
    }
    details = ({"citation": Citation(url), "url": "https://de.example"} for url in cited)
    publish_marks(
        wiki, *(patchable(wiki, f"T{at}", settlement(), PATCH, **own) for at, own in enumerate(details))
    )
    with pytest.raises(AssertionError, match="spamblacklist"):
        wiki.ann.edit("Spam", "https://spam.example/a")
    for at, right in enumerate(cited.values()):
        visit(tab, wiki, f"T{at}")
        links = tab.locator(".factwatch-line", has_text="Open the source").locator("a").all()
        assert [link.get_attribute("href") for link in links] == right


def test_an_edit_made_meanwhile_is_not_overwritten(tab, wiki):
    publish_marks(wiki, article := patchable(wiki, "Aton", settlement(), PATCH))
    list_rows(wiki, article)
    visit(tab, wiki, LIST)
    form_after(tab, tab.get_by_role("button", name="fix"))
    wiki.replace("Aton", "48761", "49000", by="Ben")
    save(tab)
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
    text, rests_on = (
        text.replace("1811", "1811<ref>Xerxes</ref>"),
        premises(established_date="1811<ref>Xerxes</ref>"),
    )
    patch = {
        "population_total": "50100{{efn|Quorn stinks}}",
        "population_footnotes": "<ref>Zelda cheats</ref><ref>Xerxes</ref>",
    }
    published = publish_marks(wiki, patchable(wiki, "Aton", text, patch, premises=rests_on))
    [page] = json.loads(published)["pages"].values()
    assert "50100" in str(page["fix"]) and "fix" not in page["marks"][0], "where an older script looks"
    assert not [
        word for word in ("Zelda", "cheats", "Quorn", "stinks", "Rude", "Xerxes") if word in published
    ]
