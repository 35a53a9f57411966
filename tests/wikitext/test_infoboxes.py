import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import box
from factwatch_models.wikitext.infoboxes import InfoboxReader, infoboxes
from factwatch_models.wikitext.plain import plain
from factwatch_models.wikitext.templates import _read_any, _read_tidy
from factwatch_models.wikitext.values import reader as value_reader

FIELDS = {
    "unbalanced quotes": ("{{Infobox x|a=''b'\n}}\n'''''H'''''", {"a": "''b'"}),
    "unclosed list item": ("{{Infobox x|a=<li>b|c=1}}\n<li>z</li>", {"a": "<li>b", "c": "1"}),
    "HTML over pipes": (
        "{{Infobox x|a=<small>b|c=1|d=e</small>}}",
        {"a": "<small>b", "c": "1", "d": "e</small>"},
    ),
    "comment in the name": ("{{Infobox x \n <!-- c -->|a=1}}", {"a": "1"}),
    "the last one wins": ("{{Infobox x|a=1\n|a=2}}", {"a": "2"}),
    "an empty one wins too": ("{{Infobox x|a=1|b=3|a=}}", {"b": "3"}),
    "pipe in a reference": ("{{Infobox x|a=1<ref>p|q=}}</ref>|b=2}}", {"a": "1<ref>p|q=}}</ref>", "b": "2"}),
    "pipe in a comment": ("{{Infobox x|a=1<!--\n|b=2 }} -->\n|c=3}}", {"a": "1", "c": "3"}),
    "pipe in nowiki": ("{{Infobox x|a=<nowiki>|b=</nowiki>}}", {"a": "<nowiki>|b=</nowiki>"}),
    "pipe in a link": ("{{Infobox x|a=[[p|q=r]]|b={{t\n|c=1}}}}", {"a": "[[p|q=r]]", "b": "{{t\n|c=1}}"}),
    "pipe in an external link": (
        "{{Infobox x|a=[http://e.example p|b=q]}}",
        {"a": "[http://e.example p", "b": "q]"},
    ),
    "self-closed reference": (
        "{{Infobox x|a=1<ref name=n/>|b=2<ref>r</ref>}}",
        {"a": "1<ref name=n/>", "b": "2<ref>r</ref>"},
    ),
    "equals sign in the value": ("{{Infobox x|a=b=c}}", {"a": "b=c"}),
    "trailing pipes": ("{{Infobox x |\n a=1|\n b=2|\n}}", {"a": "1", "b": "2"}),
    "Windows line ends": ("{{Infobox x\r\n| a = 1\r\n| b = 2\r\n}}", {"a": "1", "b": "2"}),
    "namespace and underscore": ("{{template:infobox_x|a=1}}", {"a": "1"}),
    "inside a wrapper": ("{{Stack|{{Infobox x|a=1}}}}", {"a": "1"}),
    "far down the page": ("Text.\n== H ==\nMore {{Infobox x|a=1}}", {"a": "1"}),
}
LOCAL = box("Sidlo", jmeno="A", pocet=5, rok=2010)
NOT_BOXES = {
    "commented out": "<!-- {{Infobox x|a=1}} -->",
    "in nowiki": "<nowiki>{{Infobox x|a=1}}</nowiki>",
    "never closed": "{{Infobox x|a=1",
    "citation": box("Cite book", title="T", year=2000, isbn=1),
    "local citation": box("Zdroj", url="u", title="T", rok=2000),
    "citation in a reference": f"Text.<ref>\n{LOCAL}</ref>",
    "citation in a list": f"Text.\n== Books ==\n* {LOCAL}",
    "navbox": box("Navbox", name="N", title="T", above="A"),
    "local navbox": box("Rozcestnik", name="N", title="T", group1="G", list1="L"),
    "maintenance tag": "{{Unreferenced|date=May 2020}}",
    "figure": box("Graf", title="T", float="right", bars="B"),
}


@pytest.mark.parametrize(("text", "fields"), FIELDS.values(), ids=FIELDS)
def test_fields_are_read_as_mediawiki_reads_them(text, fields):
    assert infoboxes(text) == (("Infobox x", fields),)


@pytest.mark.parametrize("text", NOT_BOXES.values(), ids=NOT_BOXES)
def test_other_templates_are_left_out(text):
    assert infoboxes(text) == ()


@pytest.mark.parametrize(
    "text", [LOCAL, f"{{{{Stub}}}}\nText.\n{LOCAL}", f"Text.\n== H ==\n{LOCAL}More text."]
)
def test_an_infobox_needs_no_known_name(text):
    assert [found.template for found in infoboxes(text)] == ["Sidlo"]


def test_a_block_of_fields_at_the_foot_is_no_second_infobox():
    text = f"{LOCAL}Text.\n== Neighbours ==\n{box('Okoli', north='A', south='B', east='C')}[[Category:X]]"
    assert len(infoboxes(text)) == 1


def test_an_embedded_infobox_is_its_own():
    text = box("Infobox person", name="A", module=box("Sportovec", embed="yes", wins=3))
    assert infoboxes(text) == (
        ("Infobox person", {"name": "A"}),
        ("Sportovec", {"embed": "yes", "wins": "3"}),
    )


@pytest.mark.parametrize(
    ("wikitext", "shown"),
    [
        ("{{formatnum:1234}}", "1234"),
        ("1,234<ref>Census</ref>", "1,234"),
        ("A<br>B", "A, B"),
        ("{{ubl|[[P|A]]|''B''}}", "A, B"),
        ("[[File:F.svg|20px|a [[b]]]] A&nbsp;B", "A B"),
        ("{{birth date and age|1970|5|8|df=y}}", "1970-05-08"),
        ("{{#property:P1082}}", "{{#property:P1082}}"),
    ],
)
def test_values_are_shown_as_readers_see_them(wikitext, shown):
    assert plain(wikitext) == shown


PIECES = [
    *(
        "{{",
        "}}",
        "{{{",
        "}}}",
        "[[",
        "]]",
        "[",
        "]",
        "|",
        "\n|",
        "=",
        "\n",
        "\n==",
        "<!--",
        "-->",
        "<ref>",
        "</ref>",
    ),
    *(
        "<nowiki>",
        "''",
        "{{Infobox x",
        "{{convert|",
        "{{dts|",
        "{{ubl|",
        "a",
        " ",
        "1",
        "2020",
        "-",
        ".",
        ",",
        "²",
    ),
    *("᱑", "İ", "ſep ", " million", "&#x0;", "&#1114112;", "(", ")", ":", "_", "\u0301"),
]
markup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(markup, min_size=1, max_size=3))
def test_remembering_earlier_revisions_changes_no_result(values):
    reader = InfoboxReader()
    for value in values:
        text = box("Infobox a rather long template name, to share a start", a=value, b=1)
        assert reader.read(text) == InfoboxReader().read(text)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(markup)
def test_any_markup_reads_to_trimmed_text(wikitext):
    value = value_reader("en").read(wikitext)
    assert value.text == value.text.strip()
    assert all(date.start <= date.end for date in value.dates)


TIDY = [
    "|",
    "|a=",
    "=",
    "b",
    "\n",
    "[",
    "]",
    "<br>",
    "<!--|-->",
    "<ref>|</ref>",
    "<ref name=a/>",
    "<pre>",
    "<ref>",
]


def nested(draw, depth):
    parts = [draw.choice(TIDY) for _ in range(draw.randint(0, 3))]
    if depth and draw.random() < 0.6:
        parts.append(draw.choice(["{{t|%s}}", "[[l|%s]]"]) % nested(draw, depth - 1))
    return "".join(draw.sample(parts, len(parts)))


def test_the_quick_reader_of_templates_agrees_with_the_tokenizer():
    draw = random.Random(1)
    texts = ["{{x|" + nested(draw, 3) + "}}" for _ in range(3000)]
    quick = {text: template for text in texts if (template := _read_tidy(text, 0))}
    assert len(quick) > 400
    assert quick == {text: _read_any(text, 0) for text in quick}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("{{Картка:Річка|назва=Вільха}}", ["Картка:Річка"]),
        ("{{Шаблон:Картка річки|назва=Вільха|довжина=41}}", ["Картка річки"]),
        (
            "{{Göl bilgi kutusu\n|ad=A\n}}\nMetin.\n== Baraj ==\nMetin.\n\n{{Baraj bilgi kutusu\n|ad=B\n}}",
            ["Göl bilgi kutusu", "Baraj bilgi kutusu"],
        ),
    ],
)
def test_an_infobox_is_known_by_its_name_in_other_languages(text, names):
    assert [box.template for box in infoboxes(text)] == names
