"""A fix as the public JSON pages carry it."""

import random
import re
import time
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import box, rows
from factwatch.render.anchors import Passages
from factwatch.render.fix import encode, parts, together
from factwatch.render.wording import Wording
from factwatch.store.database import open_database
from factwatch.store.findings.findings import open_findings
from factwatch_models.document import Article
from factwatch_models.fixes import edited
from factwatch_models.profile import Profile
from factwatch_models.records import Replacement
from outsidekit import Files

wikitext = st.lists(st.sampled_from(["rude", "Zoë", "48", "😀", "<ref>", "{{", "|", " ", ",", "\n"])).map(
    "".join
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(wikitext, wikitext)
def test_the_parts_make_the_new_text_and_spell_out_no_word_of_the_old(old, new):
    found = parts(old, new)
    assert "".join(part if isinstance(part, str) else old[slice(*part)] for part in found) == new
    spelled = {word for part in found if isinstance(part, str) for word in re.findall(r"\w+", part)}
    assert spelled.isdisjoint(re.findall(r"\w+", old))


BITS = [
    *("Zoë", "48", "😀", "It is. ", "J. Doe", " ", "\u00a0", "\u2028", "\n", "\n* a\n* a\n", "$&", "[[a|b]]"),
    *("<ref>A. B</ref> ", "<ref name='é😀'>C</ref>", "<ref name=é😀 />", "{{r|é😀}}", "{{f|name=x|y}}"),
    *("<!-- a. b\n -->", "<nowiki><!--</nowiki>"),
]


@pytest.fixture
def patched(chromium):
    """The script's own function, for a list of texts and their fixes."""
    folder = files("factwatch.render").joinpath("script")
    source = "".join(
        folder.joinpath(f"{name}.js").read_text("utf-8") for name in ("common", "anchors", "patch")
    )
    run = f"cases => {{ {source} return cases.map( ( [ text, fix ] ) => patched( text + '\\n', fix ) ); }}"
    with chromium.new_page() as tab:
        yield lambda cases: tab.evaluate(run, cases)


def random_edit(rng):
    def words(most):
        return "".join(rng.choices(BITS, k=rng.randint(1, most))).strip()

    fields = {f"field{number}": words(5) for number in range(5)}
    text = f"{box('Infobox x', **fields)}{words(40)}\n[[Category:1921 births]]"
    article = Article.of_text("A", text, Profile())
    chosen = [field.excerpt for field in article.fields if rng.random() < 0.5]
    fixes = [[Replacement(*excerpt, words(5))] for excerpt in chosen]
    for part in (*article.sentences(), *article.categories):
        if rng.random() < 0.3:
            fixes.append([Replacement(part.excerpt.place, text[part.span], words(5))])
    return article, edited(article, fixes).text, chosen


@pytest.mark.browser
def test_the_script_makes_the_edit_that_the_bot_computed(patched):
    edits = [random_edit(random.Random(seed)) for seed in range(400)]
    edits = [(article, new, rests_on) for article, new, rests_on in edits if new != article.wikitext]
    cases = [[article.wikitext, encode(Passages(article), new, rests_on)] for article, new, rests_on in edits]
    assert len(cases) > 200 and all(fix for _, fix in cases)
    assert patched(cases) == [f"{new}\n" for _, new, _ in edits]


@pytest.mark.browser
@pytest.mark.parametrize("filler", ["It is so. ", "\n", "<nowiki>", "|a", "{{f|name=x}} "])
def test_a_page_of_the_greatest_size_takes_seconds(patched, filler):
    text = box("Infobox x", a=1) + filler * (2_000_000 // len(filler)) + "\n[[Category:1921 births]]"
    new, started = text.replace("a = 1", "a = 2").replace("1921", "1920"), time.process_time()
    fix = encode(Passages(Article.of_text("A", text, Profile())), new, [])
    assert time.process_time() - started < 30
    assert patched([[text, fix]]) == [new + "\n"]


def test_a_fix_that_cannot_be_pinned_down_leaves_the_others_their_button(tmp_path):
    alike = "".join(box("Infobox x", birth_date="4 March 1920") for _ in range(9))
    infobox = box("Infobox person", birth_date="4 March 1920", death_date="5 June 1999")
    lead = "'''Ada''' (4 March 1920 – 5 June 1999) was a poet."
    text = f"{infobox}{lead}\n== Kin ==\n{alike}\n[[Category:1921 births]]\n[[Category:1998 deaths]]"
    (wiki := Files(tmp_path)).ingest({"Ada": text})
    assert all(row["diff"] for row in rows("stale", "--db", wiki.db))
    with open_database(wiki.db) as db:
        birth, death = sorted(open_findings(db), key=lambda finding: finding.value)
    rests_on = {found.code: [found.excerpt, *found.best.premises] for found in (birth, death)}
    passages = Passages(Article.of_text("Ada", text, Profile()))
    assert not together([birth], passages, rests_on, Wording())
    assert together([birth, death], passages, rests_on, Wording())["codes"] == [death.code]
