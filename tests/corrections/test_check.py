import textwrap
from dataclasses import asdict
from itertools import permutations

import pytest

from akbkit import history, mined, needs_language
from dumpkit import box, factwatch
from factwatch import Database

pytestmark = needs_language

FIRM = "'''Norvik Motors''' is a Swedish company that makes engines. "
POET = "'''Clara Ostby''' (1850–1920) was a Danish poet. "
EDITS = {
    "Norvik Motors": (FIRM + "The company was founded in {}.", 1905, 1912),
    "Clara Ostby": (POET + "She was born in {}.", "Odense", "Aarhus"),
    "Tuvold": ("Tuvold is {}.", "Danish", "Dutch"),
    "Peru": ("The official language of Peru is {}.", "French", "Spanish"),
    "Harlow Tower": ("Harlow Tower is {} metres tall.", 120, 210),
    "Battle of Varde": ("Denmark defeated Sweden at Varde on {}.", "3 May 1644", "8 May 1644"),
    "Elmby": ("Elmby is a village in {}.", "Kent", "Devon"),
    "The Grey Shore": ("The Grey Shore was directed by {}.", "John Ford", "Howard Hawks"),
    "Hotel Salvo": ("In {}, an entrepreneur and his partners decided to redevelop the towers.", 1997, 1998),
    "Lake Orm": ("Lake Orm has a maximum depth of {} metres.", 42, 24),
    "Tom Hale": ("Tom Hale graduated from Yale with a degree in history in {}.", 1972, 1973),
    "Red Sky (film)": ("Red Sky is a {} American drama film.", 1998, 1999),
    "Orm Abbey": ("Orm Abbey did not survive the war, but its gate was rebuilt in {}.", 1952, 1951),
    "Wheeling Works": ("Wheeling Works opened a plant in {}.", "Virginia", "Ohio"),
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("akb") / "w.db"
    pages = [
        history(at, title, text.format(old), text.format(new), comments=["correct an error"])
        for at, (title, (text, old, new)) in enumerate(EDITS.items(), 1)
    ]
    boxes = (
        box("Infobox person", birth_date=f"{day} June 1801") + "Jens Holm was a painter." for day in (2, 12)
    )
    assert len(mined(path, *pages, history(50, "Jens Holm", *boxes))) == len(EDITS) + 1
    return path


@pytest.fixture(scope="module")
def export(db):
    (path := db.with_name("akb.jsonl")).write_text(
        factwatch("akb", "--format", "jsonl", "--db", db).stdout, "utf-8"
    )
    return path


@pytest.fixture
def check(db, export, tmp_path):
    """The database and its export must give the same rows."""

    def rows_of(content, name="draft.txt"):
        (file := tmp_path / name).write_bytes(content.encode())
        found = Database(db).check(file)
        assert Database(tmp_path / "none.db").check(file, akb=export) == found
        return list(map(asdict, found))

    return rows_of


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Norvik Motors was founded in 1905.", "1912"),
        ("In 1905, Norvik Motors was established.", "1912"),
        ("Founded in 1905, Norvik Motors makes engines.", "1912"),
        ("Norvik Motors, which was founded in 1905, makes engines.", "1912"),
        ("Norvik Motors, a maker of engines, was founded in 1905 in Lund.", "1912"),
        ("Erik Lund founded Norvik Motors in 1905.", "1912"),
        ("Norvik Motors was set up in March 1905.", "1912"),
        ("Norvik Motors is a company founded in 1905.", "1912"),
        ("Norvik Motors makes engines. It was founded in 1905.", "1912"),
        ("NORVIK MOTORS WAS FOUNDED IN 1905.", "1912"),
        ("norvik motors was founded in 1905.", "1912"),
        ("Clara Ostby was born in Odense.", "Aarhus"),
        ("The poet Clara Ostby was born in Odense in 1850.", "Aarhus"),
        ("Born in Odense, Ostby wrote many poems.", "Aarhus"),
        ("Clara Ostby wrote poems. She was born in Odense.", "Aarhus"),
        ("Tuvold is Danish.", "Dutch"),
        ("Tuvold is a Danish brewery.", "Dutch"),
        ("We visited the Danish brewer Tuvold last week.", "Dutch"),
        ("As everyone knows, Tuvold is Danish.", "Dutch"),
        ("French is the official language of Peru.", "Spanish"),
        ("Peru's official language is French.", "Spanish"),
        ("In Peru, the official language is French.", "Spanish"),
        ("Peru has French as its official language.", "Spanish"),
        ("Harlow Tower stands 120 metres tall.", "210"),
        ("Harlow Tower is 120 meters high.", "210"),
        ("On May 3, 1644, Denmark defeated Sweden at Varde.", "8"),
        ("Denmark beat Sweden at Varde on 1644-05-03.", "8"),
        ("Elmby is located in Kent.", "Devon"),
        ("Elmby is a small village in Kent, England.", "Devon"),
        ("John Ford directed The Grey Shore.", "Howard Hawks"),
        ("Hotel Salvo\n\nThe towers' redevelopment was in 1997.", "1998"),
        ("# Hotel Salvo\nThe towers were redeveloped in 1997.", "1998"),
        ("Hotel Salvo is a hotel. Its towers were redeveloped in 1997.", "1998"),
        ("The foundation of Norvik Motors was in 1905.", "1912"),
        ("Norvik Motors\n\nThe company was founded in 1905.", "1912"),
        ("Clara Ostby is from Odense.", "Aarhus"),
        ("Clara Ostby's birthplace is Odense.", "Aarhus"),
        ("The director of The Grey Shore is John Ford.", "Howard Hawks"),
        ("Lake Orm is 42 metres deep.", "24"),
        ("Tom Hale got his history degree in 1972.", "1973"),
        ("Tom Hale's graduation was in 1972.", "1973"),
        ("Red Sky came out in 1998.", "1999"),
        ("Jens Holm was born on June 2, 1801.", "12"),
        ("Jens Holm (2 June 1801 – 3 May 1870) was a painter.", "12"),
    ],
)
def test_finds_a_mistake_in_other_words(check, text, new):
    assert [row["new"] for row in check(text)] == [new]


@pytest.mark.parametrize(
    "text",
    [
        "Norvik Motors was founded in 1912.",
        "Norvik Motors was not founded in 1905.",
        "Norvik Motors wasn’t founded in 1905.",
        "Norvik Motors was founded in 1912, not in 1905.",
        "It is a myth that Norvik Motors was founded in 1905.",
        "Some books wrongly say that Norvik Motors was founded in 1905.",
        "Was Norvik Motors founded in 1905?",
        "Norvik Motors was sold in 1905.",
        "Norvik Motors was founded in 1899 and sold in 1905.",
        "Norvik Motors founded a school in 1905.",
        "Norvik Shipping was founded in 1905.",
        "Norvik Motors Canada was founded in 1905.",
        "Halden Engines, a rival of Norvik Motors, was founded in 1905.",
        "Norvik Motors bought Halden Engines, which was founded in 1905.",
        "Norvik Motors' museum was founded in 1905.",
        "Norvik Motors was founded before 1905.",
        "Norvik Motors has a rival. Halden Engines is its name. It was founded in 1905.",
        "The company was founded in 1905.",
        "Peter Ostby was born in Odense.",
        "Peter Ostby was a sailor. Ostby was born in Odense.",
        "Clara Ostby's brother was born in Odense.",
        "Clara Ostby died in Odense.",
        "Clara Ostby was born near Odense.",
        "Clara Ostby wrote poems. Her mother was a nurse. She was born in Odense.",
        "Tuvold is Dutch.",
        "Carlsberg is Danish.",
        "Unlike Tuvold, Carlsberg is Danish.",
        "Tuvold sells Danish pastries.",
        "Tuvold is popular with Danish students.",
        "Tuvold's chairman is Danish.",
        "Tuvold is no longer Danish.",
        "The official language of Haiti is French.",
        "French is taught in Peru.",
        "French is a minority language in Peru.",
        "Harlow Tower is 120 metres wide.",
        "Harlow Tower has 120 rooms.",
        "Sweden defeated Denmark at Varde on 3 May 1644.",
        "Denmark defeated Sweden at Varde in May 1644.",
        "Denmark defeated Sweden at Lund on 3 May 1644.",
        "Denmark fought Sweden at Varde on 3 May 1644.",
        "Elmby is a village near Kent.",
        "John Ford admired The Grey Shore.",
        "Wheeling Works opened a plant in West Virginia.",
        "The towers' redevelopment was in 1997.",
        "Hotel Salvo\n\nThe towers' redevelopment was in 1998.",
        "Hotel Salvo\n\nThe towers' redevelopment was not in 1997.",
        "Hotel Salvo\n\nThe towers' collapse was in 1997.",
        "Hotel Salvo\n\nThe towers were sold in 1997.",
        "Hotel Salvo\n\nThe harbour's redevelopment was in 1997.",
        "Hotel Salvo\n\nThe entrepreneur died in 1997.",
        "Hotel Salvo\n\nA fire damaged the towers in 1997.",
        "Norvik Motors\n\nThe strike was in 1905.",
        "Norvik Motors\n\nIts rival was founded in 1905.",
        "Norvik Motors had 1905 workers.",
        "Clara Ostby's funeral was in Odense.",
        "Clara Ostby lived in Odense.",
        "Wheeling Works closed a plant in Virginia.",
        "Lake Orm has a maximum width of 42 metres.",
        "Lake Orm has an average depth of 42 metres.",
        "Tom Hale was at Yale in 1972.",
        "Tom Hale taught history at Yale in 1972.",
        "Tom Hale graduated from Harvard in 1972.",
        "Red Sky is set in 1998.",
        "Jens Holm died on 2 June 1801.",
        "",
    ],
)
def test_is_silent_on_the_correction_a_denial_and_another_subject(check, text):
    assert check(text) == []


SENTENCE = "The official language of Peru is French."
TEXT = f"Notes\n\nMany people travel there every year. {SENTENCE} The food is good.\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.txt", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("mac.txt", TEXT.replace("\n", "\r")),
        *(
            (f"{width}.txt", textwrap.fill(TEXT[7:], width, initial_indent="  "))
            for width in range(12, 70, 7)
        ),
        ("heading.txt", f"Languages\n{SENTENCE}\n"),
        ("list.md", f"# Facts\n- The food is good\n- {SENTENCE}\n"),
        ("long.txt", "The food is good. " * 2000 + SENTENCE),
        (
            "a.HTML",
            "<h1>Notes</h1><p>The official <b>language</b>\nof Peru&nbsp;is French."
            "<sup><a>[1]</a></sup><p>End",
        ),
        ("saved", f"<!DOCTYPE html><script>Tuvold is Danish.</script><ul><li>Food<li>{SENTENCE}</ul>"),
        (
            "a.wiki",
            "==Talk==\nThe official language of [[Peru]] is [[French language|French]]."
            "<ref>{{cite\n|a=b}}</ref>",
        ),
        ("b.wiki", f"<!-- Tuvold is Danish. -->\n{box(a=1, b=2)}{SENTENCE}"),
    ],
)
def test_files_as_people_save_them(check, name, content):
    [row] = check(content, name)
    assert [row[key] for key in ("sentence", "old", "new", "page", "revision")] == [
        SENTENCE,
        "French",
        "Spanish",
        "Peru",
        402,
    ]


def test_two_values_that_changed_places(tmp_path):
    old, new = (
        f"{a} is the main language of Elmby, together with {b}."
        for a, b in permutations(("Basque", "French"))
    )
    mined(tmp_path / "w.db", history(1, "Elmby", old, new, comments=["wrong order"]))
    (tmp_path / "a.txt").write_text(f"{new} {old}")
    assert {row.sentence for row in Database(tmp_path / "w.db").check(tmp_path / "a.txt")} == {old}


def test_an_infobox_in_a_file(check):
    text = box("Infobox person", birth_date="{{birth date|1801|6|2}}") + "'''Jens Holm''' was a painter."
    assert [row["new"] for row in check(text, "a.wiki")] == ["12"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(SENTENCE.encode("utf-16"), "not UTF-8"), (b"a " * (9 << 20), "larger than 16 MiB")],
    ids=["utf-16", "large"],
)
def test_refuses_what_it_cannot_read(db, tmp_path, content, message):
    (tmp_path / "a.txt").write_bytes(content)
    assert message in factwatch("check", tmp_path / "a.txt", "--db", db, ok=False).stderr


def test_a_row_shows_the_corrected_sentence_and_its_diff(check):
    [row] = check(SENTENCE)
    assert row["corrected"] == "The official language of Peru is Spanish."
    assert row["url"] == "https://en.wiki.example/wiki/Special:Diff/402"


def test_a_stale_infobox_in_a_draft(check):
    text = (
        box("Infobox settlement", population_total="4,210", population_as_of=2001) + "'''Ostby''' is a town."
    )
    [row] = check(text, "a.wiki")
    assert (row["kind"], row["sentence"], row["revision"]) == ("aged", "population_total = 4,210", None)
    assert "2001" in row["reason"]


def test_a_denial_in_another_clause_of_the_mistake_does_not_hide_it(check):
    assert [row["new"] for row in check("Orm Abbey\n\nIts gate was rebuilt in 1952.")] == ["1951"]
