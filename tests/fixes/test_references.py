"""No fix, and no mix of fixes, breaks a reference. Cite itself is the judge where MediaWiki is installed."""

import random
from collections import Counter

import pytest

from dumpkit import box
from factwatch_models.fixes import edited
from factwatch_models.wikitext.references import footnotes_in
from fixkit import CITED, STAND_INS, article_of, cite_errors, fix_of, fixed, infobox_showing

A, USE = '<ref name="a">Old</ref>', "<ref name=a />"
NOTE = "{{efn|name=n|Of 2010.}}"
NAMED = CITED.replace("<ref>", '<ref name="stats">')
# The old figure's notes, the text, and the text after the fix; None where there must be no fix.
CASES = [
    (A, "Text.", "Text."),
    (A, f"A.{USE} B.{USE}", f"A.{A} B.{USE}"),
    (A, "A.{{r|a}}", f"A.{A}"),
    (A, "A.{{r|b|a|b}}<ref name=b>B</ref>", f"A.{{{{r|b}}}}{A}{{{{r|b}}}}<ref name=b>B</ref>"),
    (A, "A.{{r|a|p=5}}", f"A.{A}{{{{rp|5}}}}"),
    (A, "A.{{r|a|q=Words}}", None),
    (A, "A.{{#tag:ref||name=a}}", f"A.{A}"),
    (A, f"A.{{{{efn|See{USE}}}}}{{{{notelist}}}}", f"A.{{{{efn|See{A}}}}}{{{{notelist}}}}"),
    (A, f"<gallery>\nA.jpg|B{USE}\n</gallery>", f"<gallery>\nA.jpg|B{A}\n</gallery>"),
    (A, f"<!-- {USE} --><nowiki>{USE}</nowiki>", f"<!-- {USE} --><nowiki>{USE}</nowiki>"),
    (
        A,
        f"<ref group=g name=a>N</ref>{USE}<references group=g/>",
        f"<ref group=g name=a>N</ref>{A}<references group=g/>",
    ),
    (A, f"A.{A}{USE}", f"A.{A}{USE}"),
    ("{{refn|name=a|Old}}", f"A.{USE}", "A.{{refn|name=a|Old}}"),
    ("{{#tag:ref|Old|name=a}}", "A.{{r|a}}", "A.{{#tag:ref|Old|name=a}}"),
    (NOTE, "A.{{efn|name=n}}{{notelist}}", f"A.{NOTE}{{{{notelist}}}}"),
    (f"{{{{efn|In 2010{A}}}}}", f"A.{USE}{{{{notelist}}}}", f"A.{A}{{{{notelist}}}}"),
    (USE, f"A.{A}", f"A.{A}"),
    (USE, f"{{{{reflist|refs=\n{A}\n}}}}", "{{reflist|refs=\n}}"),
    ("{{r|a}}", f"<references>\n{A}\n</references>", "<references>\n</references>"),
    (USE, f"A.{{{{r|a}}}}<references>{A}</references>", f"A.{{{{r|a}}}}<references>{A}</references>"),
    ("{{GR|2}}", "A.<ref name=GR2 />", None),
    (A, f"A.{CITED}", 'A.<ref name="stats" />'),
]


def firm(notes, text):
    return box("Infobox company", revenue=f"$5 million (2019){notes}") + text


def fix_revenue(text):
    return fixed(text, "revenue", "$6 million (2020)")


@pytest.mark.parametrize(("notes", "text", "new"), CASES)
def test_what_the_text_needs_moves_to_it(notes, text, new):
    edit = fix_revenue(firm(notes, text))
    assert (edit and edit.text.partition("\n}}\n")[2]) == new
    assert not edit or edit.patch["revenue"] in (f"$6 million (2020){CITED}", f"$6 million (2020){NAMED}")


def test_the_patch_has_the_field_that_a_definition_moves_to():
    text = box("Infobox company", revenue=f"$5 million (2019){A}", assets=f"$9 million{USE}")
    assert fix_revenue(text).patch["assets"] == f"$9 million{A}"


def test_a_reuse_that_was_added_after_the_run_is_seen():
    fix = fix_of(article_of(text := firm(A, "A.")), "revenue", "$6 million (2020)")
    assert edited(article_of(text + USE), [fix]).text.endswith(f"A.{A}")
    assert not edited(article_of(text + "{{r|a|q=Words}}"), [fix]).made


FIELDS = ("revenue", "assets", "equity", "net_income")
_USES = ("<ref name=N />", "{{r|N}}", "{{#tag:ref||name=N}}", "{{refn|name=N}}")
_DEFINITIONS = ('<ref name="N">Of N</ref>', "{{refn|name=N|Of N}}", "{{#tag:ref|Of N|name=N}}")


def random_edit(seed):
    """A page with sound references in all forms, and the page after some of its fixes."""
    draw, notes, listed = random.Random(seed), dict.fromkeys((*FIELDS, "text", "note"), ""), ""
    for name in "abc":
        marks = draw.choices(_USES, k=draw.randint(1, 3))
        if draw.random() < 0.3:
            listed += _DEFINITIONS[0].replace("N", name) + "\n"
        else:
            marks.append(draw.choice(_DEFINITIONS))
        for mark in marks:
            notes[draw.choice(list(notes))] += mark.replace("N", name)
    text = box("Infobox company", **{name: f"$5 million<!-- c --> (2019){notes[name]}" for name in FIELDS})
    text += f"Text.{notes['text']}{{{{efn|More.{notes['note']}}}}}\n"
    text += f"{{{{notelist}}}}{{{{reflist|refs=\n{listed}}}}}"
    article = article_of(text)
    fixes = [fix_of(article, name, "$6 million (2020)") for name in draw.sample(FIELDS, draw.randint(1, 4))]
    edit = edited(article, fixes)
    assert len(edit.made) == len(fixes)
    return text, edit.text


@pytest.mark.parametrize("seed", range(100))
def test_any_mix_of_fixes_leaves_each_used_name_defined_once(seed):
    _, text = random_edit(seed)
    notes = [note for note in footnotes_in(text) if note.name]
    defined = Counter(note.key for note in notes if note.content)
    assert defined == Counter({note.key for note in notes if not note.is_listed})
    assert text.count("stats.example/a") == 1 and text.count("<!-- c -->") == len(FIELDS)


@pytest.mark.wiki
def test_cite_finds_no_error_after_a_fix(wiki):
    for name, text in (STAND_INS | {"Infobox company": infobox_showing(FIELDS)}).items():
        wiki.ann.edit(f"Template:{name}", text)
    wiki.ann.edit("Broken", firm("", "A.{{r|a}}"))
    assert cite_errors(wiki, "Broken")
    texts = [fix_revenue(firm(notes, text)).text for notes, text, new in CASES if new]
    for number, text in enumerate([*texts, *(random_edit(seed)[1] for seed in range(10))]):
        wiki.ann.edit(f"Page {number}", text)
        assert not cite_errors(wiki, f"Page {number}"), text
