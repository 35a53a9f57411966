"""Mining without a parser and without WordNet."""

import pytest

from akbkit import clock, history
from dumpkit import box, dump, factwatch, ingest, rows
from factwatch_models.languages import Language
from factwatch_models.wikitext.sentences import segments


def german(db, text, old, new, code="de"):
    pages = history(1, "Elmbrück", text.replace("{}", old), text.replace("{}", new)), clock()
    ingest(db, dump(*pages).replace('xml:lang="en"', f'xml:lang="{code}"'))
    factwatch("mine", "--db", db)
    return rows("akb", "--db", db)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Die Brücke wurde am {} eröffnet.", "3. Mai 1931", "8. Mai 1931"),
        ("Die Brücke wurde am 3. {} 1931 eröffnet.", "März", "Oktober"),
        ("Die Brücke ist {} km vom Ort entfernt.", "1,5", "2,5"),
        ("Im Jahr 2010 hatte der Ort {} Einwohner.", "51.200", "5.120"),
        (box(founded="{}"), "1850", "1805"),
    ],
)
def test_dates_figures_and_fixed_fields_are_mined(tmp_path, text, old, new):
    assert len(german(tmp_path / "w.db", text, old, new)) == 1


def test_another_link_in_a_fixed_field_is_an_entry_though_a_doubtful_one(tmp_path):
    assert german(db := tmp_path / "w.db", box(birth_place="{}"), "[[Bonn]]", "[[Ulm]]") == []
    assert [row["new"] for row in rows("akb", "--all", "--db", db)] == ["Ulm"]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Die Brücke wurde am {} eröffnet.", "3. Mai 1931", "03.05.1931"),
        ("Der Ort hat {} Einwohner.", "5.120", "7.300"),
        ("Der Ort hatte {} Einwohner.", "2010 5.120", "2019 7.300"),
        ("Der Bürgermeister amtiert seit {}.", "2011", "2019"),
        ("Die Brücke ist {} km vom Ort entfernt.", "000", "25"),
        ("Die Brücke wurde von {} gebaut.", "Tom Quill", "Laura Marsh"),
        (box(birth_place="{}"), "[[Moscow]]", "[[Москва]]"),
        (box(Einwohner="{}"), "5120", "7300"),
    ],
)
def test_updates_translations_and_names_are_not(tmp_path, text, old, new):
    german(db := tmp_path / "w.db", text, old, new)
    assert rows("akb", "--all", "--db", db) == []


@pytest.mark.parametrize(
    ("old", "new", "shared"), [("3. Mai 1831", "8. Mai 1831", ["8. Mai 1831"]), ("1998", "1997", [])]
)
def test_a_sentence_that_nobody_read_is_never_public_nor_a_date_that_may_touch_the_living(
    tmp_path, old, new, shared
):
    assert german(db := tmp_path / "w.db", "Quill wurde {} verhaftet.", old, new)
    assert [(row["new"], row["sentence"]) for row in rows("akb", "--share", "--db", db)] == [
        (date, "") for date in shared
    ]


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("vep", ["Aluz om pandud vn 1959 9. päiväl semendkud.", "Se om lidn vspäi 1979.", "Se om sur'."]),
        ("vep", ["Ristitišt oli 20..21 tuh. eläjid vll 1979..1989.", "Se oli lidnuz 17.-18. voz'sadoil."]),
        ("vep", ["Nimitihe 3. Vaugedvenäman frontan mödhe.", "Se oli žilo edel 1941. vot."]),
        ("fi", ["Hän syntyi 3. Maanantaina.", "Hän on runoilija."]),
        ("ka", ["ის დაიბადა თბილისში.", "ის არის პოეტი."]),
    ],
)
def test_no_sentence_ends_at_an_ordinal_a_range_or_an_abbreviation(code, sentences):
    assert [found.strip() for found in segments(" ".join(sentences), Language(code))] == sentences


@pytest.mark.parametrize(
    ("text", "old", "new", "entries"),
    [
        ("Aluz om pandud {}.", "vl 1958", "vn 1959 9. päiväl semendkud", []),
        ("Aluz om pandud {}.", "vl 1958", "vn 1959", [("1958", "1959", "")]),
        ("Aluz om pandud vl {}.", "1683", "1563", [("1683", "1563", "date")]),
        ("Lidnan počtindeks om {}.", "1683", "1563", [("1683", "1563", "number")]),
        ("Lidn sijadase {} m ü.m.t. keskmäižel korktusel.", "36", "63", [("36", "63", "elevation")]),
        ("Jogi om {} km pitte, 100 m ü.m.t. korktusel.", "36", "63", [("36", "63", "length")]),
        ("Ezmäine ozutez {} vilukus.", "Indijas oli vn 1960", "Britanijas oli vn 1959", []),
        ("Se oli sur' vll {} rist.).", "1989−2001 (16 100", "1913−1931 (8 181", []),
        (box(founded="{}") + "\nSe oli olmas vspäi {}.", "1885", "1884", [("1885", "1884", "founding")]),
    ],
)
def test_veps_entries(tmp_path, text, old, new, entries):
    found = german(tmp_path / "w.db", text, old, new, code="vep")
    assert [(row["old"], row["new"], row["fact"]) for row in found] == entries


def test_an_unread_sentence_is_not_said_to_be_about_the_living(tmp_path):
    german(db := tmp_path / "w.db", "Aluz om pandud vl {}.", "1683", "1563", code="vep")
    assert (
        "1 listed (1 can be public once settled, 0 with their sentence)"
        in factwatch("mine", "--db", db).stderr
    )
