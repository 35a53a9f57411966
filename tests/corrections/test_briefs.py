"""Corrections that are public without their sentence."""

import json

import pytest

from akbkit import edited, needs_language
from dumpkit import box, factwatch, rows
from factwatch.render import akb_log
from factwatch.render.report import corrections
from factwatch.render.wording import Wording
from factwatch.store.corrections import akb
from factwatch.store.database import open_database
from factwatch_models.corrections.fixed import DATED_FACTS
from factwatch_models.findings.quoting import Rechecked, public_correction

pytestmark = needs_language

LIVING = "'''Ann Quill''' (born 3 May 1971) is a singer.\n\n{}\n\n[[Category:Living people]]"
DEAD = "'''Ann Quill''' (1931–1999) was a singer.\n\n{}\n\n[[Category:1999 deaths]]"


def shared(db, article, text, old, new):
    before, after = (article.replace("{}", text.replace("{}", str(value))) for value in (old, new))
    assert edited(db, before, after, "wrong", title="Ann Quill")
    return rows("akb", "--share", "--db", db)


@pytest.mark.parametrize(
    ("text", "old", "new", "brief"),
    [
        (
            "Quill released Zebra on {}.",
            "May 3, 1998",
            "May 8, 1998",
            ("release", "3 May 1998", "8 May 1998"),
        ),
        ("Quill recorded {} songs with Zebra.", "nine", "six", ("number", "9", "6")),
        ("Quill joined the band Zebra in {}.", 1998, 1997, ("date", "1998", "1997")),
        ("Quill played Zebra at an elevation of {} m.", 120, 210, ("elevation", "120 m", "210 m")),
        ("Quill played Zebra {} m above sea level.", 120, 210, ("elevation", "120 m", "210 m")),
        ("Quill played {} km from Zebra at an elevation of 90 m.", 12, 21, ("length", "12 km", "21 km")),
    ],
)
def test_a_harmless_figure_is_shared_without_a_word_of_the_wiki(tmp_path, text, old, new, brief):
    [row] = shared(tmp_path / "w.db", LIVING, text, old, new)
    assert (row["fact"], row["old"], row["new"]) == brief
    assert "Zebra" not in json.dumps(row) and row["url"].endswith("Special:Diff/102")


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Quill was born in {} and won a prize.", 1972, 1971),
        ("The band hired Tom Zebra ({}) for a tour.", "3 May 1980", "4 May 1980"),
        ("The band hired Tom Zebra ({}–) for a tour.", 1981, 1980),
        ("Quill released the album at the age of {}.", 19, 17),
        ("Quill was arrested on tour in {}.", 1998, 1997),
        ("Quill was diagnosed with cancer on tour in {}.", 1998, 1997),
        ("Quill was given ${} for the album.", "9,000", "5,000"),
        ("Quill earned {} for the album.", "9,000", "5,000"),
        ("Quill was defrocked in {}.", 1998, 1997),
        ("Quill was released in {}.", 1998, 1997),
        ("Quill was released from Zebra on {}.", "3 May 1998", "4 May 1998"),
        ("She was finally released in {}.", 1998, 1997),
        ("After her release in {}, Quill moved.", 1998, 1997),
        ("Quill died on tour in {}.", 1998, 1997),
        ("The band took calls on {} that year.", 5550123, 5550121),
        ("Quill recorded the album in {}.", "Iran", "Iraq"),
    ],
)
def test_what_can_harm_is_not_shared(tmp_path, text, old, new):
    assert shared(tmp_path / "w.db", LIVING, text, old, new) == []


def test_the_table_tells_in_words_what_was_corrected(tmp_path):
    shared(db := tmp_path / "w.db", LIVING, "Quill released Zebra in {}.", 1998, 1997)
    assert "The date of a release" in factwatch("akb", "--share", "--db", db).stdout


def test_years_that_would_read_as_a_chain_are_not_both_shared(tmp_path):
    text = "Quill toured in {} and recorded an album in {}."
    before, after = (LIVING.format(text.format(*years)) for years in ((1995, 1999), (1999, 2003)))
    assert len(edited(db := tmp_path / "w.db", before, after, "wrong", title="Ann Quill")) == 2
    assert [(row["old"], row["new"]) for row in rows("akb", "--share", "--db", db)] == [("1995", "1999")]


@pytest.mark.parametrize(("article", "facts"), [(LIVING, []), (DEAD, ["birth"])])
def test_only_the_dead_have_a_public_birth_date(tmp_path, article, facts):
    text = box("Infobox person", birth_date="{} May 1931 (Zebra)") + article.replace("{}", "")
    assert [row["fact"] for row in shared(tmp_path / "w.db", text, "{}", 3, 4)] == facts


def test_the_log_and_the_report_show_a_brief_only_while_its_revisions_are_visible(tmp_path):
    shared(db := tmp_path / "w.db", LIVING, "Quill released Zebra in {}.", 1998, 1997)
    with open_database(db) as opened:
        [entry] = akb.entries(opened)

    def answer(*visible):
        titles = {1: "Ann Quill"}
        return Rechecked(settled_before=2**40, visible=visible, titles=titles, unchanged=(), fresh_fields={})

    assert public_correction(entry, None) is public_correction(entry, answer(102)) is None
    shown = public_correction(entry, answer(101, 102))
    assert public_correction(shown, answer(101, 102)) == shown and "Zebra" not in repr(shown)
    log = akb_log.render([shown], Wording({"log_diff": "Unterschied"}))
    assert "The date of a release" in log and "1998" in log and "1997" in log
    assert "102" in map(akb_log.row_name, log.splitlines())
    assert corrections.around(shown)[0].before == "The date of a release: "


def test_a_brief_of_another_subject_flags_no_text(tmp_path):
    [row] = shared(tmp_path / "w.db", LIVING, "Quill released Zebra in {}.", 1998, 1997)
    (export := tmp_path / "akb.jsonl").write_text(json.dumps(row))
    (text := tmp_path / "a.txt").write_text(
        "Ann Quill released an album in 1998. Ann Quill was released in 1998."
    )
    assert rows("check", text, "--akb", export, "--db", tmp_path / "none.db") == []


def test_each_dated_fact_has_its_words():
    assert all(Wording()(f"log_fact_{fact}") for fact in DATED_FACTS)
