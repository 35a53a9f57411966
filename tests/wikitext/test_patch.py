import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch_models.fixes import apply, patch_fields
from factwatch_models.records import Citation
from factwatch_models.wikitext.infoboxes import infoboxes
from factwatch_models.wikitext.values import Date, Kind, Quantity, Value, reader

PATCHES = tomllib.loads((Path(__file__).with_name("cases") / "patches.toml").read_text("utf-8"))
ENGLISH = reader("en")
NEWER = Value.of_quantity(Quantity(6000, as_of=Date(2020)))
SOURCE = Citation("https://example.org/a", "Census")
CITED = "<ref>[https://example.org/a Census]</ref>"


def patched(wikitext, new, reader, citation=None):
    """The new wikitext of one field on its own; None if there is no patch."""
    return patch_fields({"": wikitext}, "", new, reader, citation=citation).get("")


@pytest.mark.parametrize(
    ("language", "old", "value", "new"), [(name, *case) for name in PATCHES for case in PATCHES[name]]
)
def test_a_patch_keeps_the_pages_style(language, old, value, new):
    assert (patched(old, ENGLISH.read(value), reader(language)) or "") == new


def patch_of(article, name="people", **options):
    return patch_fields(infoboxes(article)[0].fields, name, NEWER, ENGLISH, article=article, **options)


def test_the_year_and_the_references_may_be_in_other_fields():
    article = "{{Infobox town|people=5,000|year=2010|notes=<ref>{{Cite web|url=x}}</ref>}}"
    others = {"year": Value.of_date(Date(2020, 4, 1))}
    assert patch_of(article, others=others, reference_field="notes", citation=SOURCE) == {
        "people": "6,000",
        "year": "2020",
        "notes": "<ref>{{cite web |url=https://example.org/a |title=Census}}</ref>",
    }


def test_a_bare_number_gets_no_reference_since_the_infobox_may_calculate_with_it():
    assert patched("5,000", NEWER, ENGLISH, SOURCE) == "6,000"
    assert patched("5,000 (2010)", NEWER, ENGLISH, SOURCE) == f"6,000 (2020){CITED}"


def test_a_named_reference_moves_to_another_field_that_uses_it():
    article = '{{Infobox town|people=5,000<ref name="a">Old</ref>|area=3<ref name=a />}}Text.<ref name=a/>'
    assert patch_of(article, citation=SOURCE) == {
        "people": f"6,000 (2020){CITED}",
        "area": '3<ref name="a">Old</ref>',
    }


@pytest.mark.parametrize(
    ("note", "rest", "is_needed"),
    [
        ("<ref name=a>Old</ref>", "Text.", False),
        ("<ref name=a>Old</ref>", "Text.<ref name=a/>", True),
        ("<ref name=a/>", "Text.<ref name=a>Old</ref>", False),
        ("<ref name=a/>", "{{reflist|refs=<ref name=a>Old</ref>}}", True),
        ("<ref name=a/>", "<ref name=a/><references><ref name=a>Old</ref></references>", False),
    ],
)
def test_a_reference_that_the_text_needs_stays_out_of_sight(note, rest, is_needed):
    new = patch_of(f"{{{{Infobox town|people=5,000{note}}}}}\n{rest}", citation=SOURCE)["people"]
    assert new == f"6,000 (2020){CITED}" + f'<span style="display:none">{note}</span>' * is_needed
    assert ENGLISH.read(new).sources == CITED


def test_applying_keeps_comments_and_spacing_and_refuses_a_changed_field():
    article = "{{Infobox a|people=5}}\n{{Infobox town\n| people <!-- a --> =  <!-- b -->5<!-- c -->\n}}"
    new = apply(article, "Infobox town", {"people": "5"}, {"people": "6 (2020)"})
    assert new == article.replace("-->5<", "-->6 (2020)<")
    assert apply(article, "Infobox town", {"people": "4"}, {"people": "6"}) is None


HOSTILE = st.lists(
    st.sampled_from(
        ["a", " ", "\n", "|", "=", "}}", "{{x", "]]", "[[Category:X", "]", "</ref>", "<!--", "~~~~", "''"]
    ),
    min_size=1,
    max_size=6,
).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(HOSTILE, HOSTILE, st.sampled_from([Value.of_entity, lambda text: Value(Kind.TEXT, text)]))
def test_outside_text_stays_text(name, cited, make):
    article = "{{Infobox town\n|mayor=[[Ann Lee]]<ref>{{cite web|url=x}}</ref>\n|area=3\n}}"
    fields = infoboxes(article)[0].fields
    citation = Citation(f"https://example.org/{cited}", cited)
    patch = patch_fields(fields, "mayor", make(f"Bo {name}"), ENGLISH, citation=citation)
    if patch:
        new = apply(article, "Infobox town", fields, patch)
        assert infoboxes(new)[0].fields == {**fields, **patch}
        assert not any(mark in new for mark in ("~~~", "[[Category", "{{x", "<!--"))


STYLES = st.sampled_from(
    ["{:,} (2010)", "{}", "{{{{up}}}} US${:,} (FY2010)<ref>A</ref>", "{{{{formatnum:{}}}}}", "c. {:,} people"]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["en", "ru", "vep", "ko"]), STYLES, st.integers(1, 10**10), st.integers(1, 10**10))
def test_a_patched_article_says_the_new_figure_and_nothing_else_changes(language, style, old, new):
    article = f"{{{{Infobox town\n| area = {old}\n| people = {style.format(old)}\n}}}}\nIt has {old}."
    fields, value = infoboxes(article)[0].fields, Value.of_quantity(Quantity(new, as_of=Date(2020)))
    patch = patch_fields(fields, "people", value, reader(language))
    if old != new:
        assert reader(language).read(patch["people"]).quantity.amount == new
        changed = apply(article, "Infobox town", fields, patch)
        assert changed == article.replace(f"people = {fields['people']}", f"people = {patch['people']}")
