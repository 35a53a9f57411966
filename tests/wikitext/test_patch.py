import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import box
from factwatch_models.fixes import Proposal, edited, fix_for
from factwatch_models.records import Citation
from factwatch_models.wikitext.infoboxes import infoboxes
from factwatch_models.wikitext.references import footnotes_in
from factwatch_models.wikitext.values import Kind, Value, reader
from fixkit import OUTSIDE, article_of, fixed

PATCHES = tomllib.loads((Path(__file__).with_name("cases") / "patches.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("language", "old", "value", "new"), [(name, *case) for name in PATCHES for case in PATCHES[name]]
)
def test_a_patch_keeps_the_pages_style(language, old, value, new):
    citation = Citation("", "New") if "<ref" in old else None
    edit = fixed(box("Infobox x", a=old), "a", value, language, citation=citation)
    assert (edit.patch["a"] if edit else "") == new


HOSTILE = st.lists(
    st.sampled_from(
        ["a", " ", "\n", "|", "=", "}}", "{{x", "]]", "[[Category:X", "]", "</ref>", "<!--", "~~~~", "''"]
    ),
    min_size=1,
    max_size=6,
).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    HOSTILE,
    HOSTILE,
    st.sampled_from([Value.of_entity, lambda text: Value(Kind.TEXT, text)]),
    st.sampled_from(["{{cite web|url=x}}", "[https://old.example Old]"]),
)
def test_outside_text_stays_text(name, cited, make, old):
    article = article_of(box(mayor=f"[[Ann Lee]]<ref>{old}</ref>", area=3))
    url = f"https://example.org/{cited}"
    citation = Citation(url, *[cited] * 5, archive=url, archived="2020-01-01", dead_url=url)
    fix = fix_for(next(article.fields), Proposal(value=make(f"Bo {name}"), source=OUTSIDE, citation=citation))
    if fix:
        edit = edited(article, [fix])
        assert infoboxes(edit.text)[0].fields == {"mayor": fix[0].new, "area": "3"}
        assert not any(mark in edit.text for mark in ("~~~", "[[Category", "{{x", "<!--", "''"))
        assert len(footnotes_in(edit.text)) == edit.text.count("</ref>") == 1


STYLES = st.sampled_from(
    [
        "{:,} (2010)",
        "{{{{up}}}} US${:,} (FY2019)",
        "{{{{formatnum:{}}}}}",
        "c. {:,} people",
        "{}<!-- a --> (2010)",
    ]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["en", "ru", "vep", "ko"]), STYLES, st.integers(3000, 10**10), st.integers(3000, 10**10)
)
def test_a_fixed_article_says_the_new_figure_and_nothing_else_changes(language, style, old, new):
    text = box(area=old, people=style.format(old)) + f"== Past ==\nIt had {old}."
    edit = fixed(text, "people", f"{new} (2020)", language, citation=None)
    assert reader(language).read(edit.patch["people"]).quantity.amount == new
    before, after = text.split(f"people = {style.format(old)}")
    assert edit.text.startswith(before) and edit.text.endswith(after)
    assert edit.text.count("<!-- a -->") == text.count("<!-- a -->")
