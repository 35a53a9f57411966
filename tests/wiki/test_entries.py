"""A list has an entry for each article, and a share for each kind that its project wants."""

import pytest

from dumpkit import box
from factwatch.render import ignore, remarks
from wikikit.bot import LIST

pytestmark = pytest.mark.wiki
IN_SCOPE = "\n[[Category:Towns]]"
OLD = box("Infobox company", revenue="US$4 billion (2010)", num_employees="900 (2011)")
PROMISE = "'''It''' is a firm. Its new mill will be opened in May 2012."
SLIP = box("Infobox person", birth_date="4 March 1921", death_date="1 May 1990") + (
    "'''Cy''' (4 March 1920 – 1 May 1990) was a weaver.\n[[Category:1920 births]]"
)


@pytest.fixture
def listed(bot, wiki):
    texts = {"Alder": OLD, "Birch": OLD + PROMISE, "Cy": SLIP, **{f"Old {n}": OLD for n in range(3)}}
    for title, text in texts.items():
        wiki.ann.edit(title, text + IN_SCOPE)
    wiki.wait(25)
    bot.run()
    return bot


def test_an_article_is_named_once_and_what_can_be_fixed_comes_first(listed, wiki):
    assert listed.listed()[:4] == ["Cy", "Birch", "Birch", "Birch"]
    text, html = wiki.text(LIST), wiki.parse(LIST)["text"]
    assert text.index("== Ready to fix") < text.index("Cy") < text.index("== Wrong or") < text.index("Birch")
    assert html.count(">Birch</a>") == 1 and html.count("expand-child") == 6 and "Since" not in html


def test_a_remark_on_a_further_row_keeps_its_article(listed, wiki):
    row = next(line for line in wiki.text(LIST).split("\n") if line.startswith("| <!--[[:Alder]]"))
    wiki.replace(LIST, row, row + " Asked the firm.")
    wiki.ann.edit("Alder", "It is a firm." + IN_SCOPE)
    wiki.wait(25)
    listed.run()
    assert "* [[:Alder]]: Asked the firm." in wiki.text(LIST)


def test_when_an_entrys_first_row_is_taken_down_the_next_names_the_article(listed, wiki):
    text = wiki.text(LIST)
    first, second, third = (line for line in text.split("\n") if "[[:Birch]]" in line)
    left = remarks.without_rows(text, {ignore.code_in(first)}, ignore.code_in)
    assert second.replace("<!--[[:Birch]]-->", "[[:Birch]]") in left and third in left and first not in left
    assert left.count("expand-child") == text.count("expand-child") - 1


def test_no_kind_crowds_out_the_rest_and_no_entry_is_split(listed, wiki):
    listed.configure(max_rows=3)
    listed.run()
    assert all(words in wiki.text(LIST) for words in ("1921", "May 2012", "probably exists"))
    listed.configure(max_rows=100, rows_per_page=3)
    listed.run()
    assert [listed.listed(title) for title in (LIST, f"{LIST}/2")] == [["Cy"], ["Birch"] * 3]


def test_a_project_chooses_its_kinds(listed):
    listed.configure(projects=[{"category": "Towns", "kinds": ["Expired"]}])
    listed.run()
    assert listed.listed() == ["Birch"]
    listed.configure(projects=[{"category": "Towns", "kinds": ["expird"]}])
    assert "there is no kind 'expird'" in listed.run(ok=False).output
