import re

import pytest

from akbkit import dropped, edited, history, mined, needs_language
from dumpkit import SHARED, box, needs_shared, page, revision, rows
from factwatch_models.corrections.evidence import LISTED

pytestmark = needs_language


def sides(marked):
    return (re.sub(r"\{(.*?)>(.*?)\}", side, marked) for side in (r"\1", r"\2"))


KEPT = [
    "The Ostby bridge was opened in {1931>1934}.",
    "Ostby Ales is {Belgian>Swedish}.",
    "Tuvold is {[[Kingdom of Denmark|Danish]]>[[The Netherlands|Dutch]]}.",
    "Tuvold is {Danish>Dutch}",
    "The treaty was signed in {Iran>Iraq} that spring.",
    "The composer was born in {Austria>Australia} to a poor family.",
    "The painter was born in {North Korea>South Korea} to a poor family.",
    "The painter was born in {Russia>Ukraine} to a poor family.",
    "The castle was built by {Henry II>Henry III} on a hill.",
    "Ann Ostby was born on {3 May 1902>4 May 1903} in Leeds.",
    "Songs of the North with the Ostby Choir ({1998>1999})",
    "The tunnel is {150>180} metres long.",
    "The expedition had {three>four} ships.",
    "The capital of Australia is {Sydney>Canberra}.",
    "The novel was written by {Charles Dickens>Jane Austen} in London.",
    "The church was built in the {13th>14th} century.",
]
DROPPED = [
    ("The firm moved to {Pittsburg>Pittsburgh} in 1950.", "", "spelling"),
    ("The firm moved to {Bombay>Mumbai} in 1950.", "", "synonym"),
    ("The firm moved to {Bavaria>Germany} in 1950.", "", "containment"),
    ("The firm moved to {Gelderland>Netherlands} in 1950.", "", "containment"),
    ("The poet was a leading {Scottish>British} writer.", "", "containment"),
    ("The poem was written by {Ostby>Ann Ostby} in 1950.", "", "substring"),
    ("The poem was written by {Mr Ostby>Professor Ostby} in 1950.", "", "substring"),
    ("The poem was written by {[[Mark Twain]]>[[Mark Twain|Samuel Clemens]]} in 1880.", "", "same referent"),
    ("The poem was printed by the {OUP>Ostby University Press} in 1950.", "", "same referent"),
    ("Ann Ostby was a poet. In 1950 {Ann>Ostby} wrote a book.", "", "same referent"),
    ("{She>Ostby} wrote the poem in 1950.", "", "wording"),
    ("{Initially>Ultimately}, the plan was given up.", "", "wording"),
    ("The church was built in the {nineteenth>19th} century.", "", "formatting"),
    ("The army had {12000>12,000} men.", "", "formatting"),
    ("The army had {twenty-four>24} guns.", "", "formatting"),
    ("The town was founded on {May 3rd>May 3}, 1850.", "", "formatting"),
    ("The war of 1936–{39>1939} ruined the town.", "", "formatting"),
    ("The port was built in the {1860s>1866} by convicts.", "", "formatting"),
    ("He served from 2003{ to 2006>–06} as mayor.", "", "formatting"),
    ("The army lost {48,000>48,213} men.", "", "formatting"),
    ("She was born in Leeds to Peter Hood {Ostby II>Ostby Jr}, a miller.", "", "substring"),
    ("{The Senator>Ostby} wrote the poem in 1950.", "", "wording"),
    ("The town was re-elected capital in {2016>2019}.", "", "update"),
    ("Committee on {Homeland Security>Armed Services}", "", "no claim"),
    ("The town was founded in {1850>1851}.", "rv vandalism", "vandalism"),
    ("The town was founded by {Poop Face>John Ostby} in 1850.", "", "vandalism"),
    ("The town was founded in {1850>2050}.", "", "vandalism"),
    ("As of {2018>2019}, the town had {500>520} people.", "", "update"),
    ("The chain has {40>42} shops.", "", "update"),
    ("The video was viewed over {four>five} million times.", "", "update"),
    ("The population was {500>520} at the {2001>2011} census.", "", "update"),
    ("The singer lives in {Paris>London} with a cat.", "", "update"),
    ("The mayor of the town is {John Smith>Mary Jones}.", "", "former name"),
    ("The song peaked at number {12>9} on the chart.", "", "update"),
    ("The album was certified {2>3}× Platinum.", "", "update"),
    ("columns:{3>4} width:800", "", "no claim"),
    ("Ostby performing in Leeds in {2012>2019}", "", "no claim"),
    ("Ostby and the Choir in Leeds ({2012>2019})", "", "no claim"),
    ("The album would be released in {2018>2019}.", "", "update"),
    ("The drums were played by {Tom Quill>Laura Quill} in 1990.", "wrong name", "former name"),
    ("The drums were played by {Ann Quill>Ann Ostby} in 1990.", "", "former name"),
    ("The drums were played by {Tom Gable>Laura Jane Marsh} in 1990.", "corrected name", "former name"),
    ("The drums were played by {Tom Gable>Laura Jane Marsh} in 1990.", "wrong name", "former name"),
    ("The drums were played by {Tom Gable>Laura Marsh} in 1990.", "wrong, a deadname", "former name"),
    ("The singer was born {Tom Gable>Jon Marsh} in Leeds.", "wrong", "former name"),
    ("The stadium will open in {2021>2022}.", "", "update"),
    ("The stadium was last renovated in {1984>2009}.", "", "update"),
    ("The abbey was founded in {1169>6969}.", "fixed typo", "vandalism"),
    ("The abbey was founded in {1969>2069}.", "fixed typo", "vandalism"),
    ("The abbey was founded in {1201>1488}.", "lol", "vandalism"),
    ("The club won {five>six} cups.", "updated", "update"),
    ("See also: {Marxism>Liberalism} and other matters", "", "no claim"),
]


@pytest.mark.parametrize("marked", KEPT)
def test_a_correction_is_listed_without_any_summary_or_source(tmp_path, marked):
    assert len(edited(tmp_path / "w.db", *sides(marked))) == 1, dropped(tmp_path / "w.db")


@pytest.mark.parametrize(("marked", "comment", "reason"), DROPPED)
def test_each_filter_records_why(tmp_path, marked, comment, reason):
    assert edited(tmp_path / "w.db", *sides(marked), comment) == []
    assert set(dropped(tmp_path / "w.db")) == {reason}


@needs_shared
def test_the_papers_table_4(tmp_path):
    text = (SHARED / "papers" / "anti-knowledge-base.txt").read_text()
    table = text.partition("Table 4:")[2].split("\n\n")[1].splitlines()[2:]
    pages, mistakes = [], set()
    for number, line in enumerate(table, 1):
        sentence, swap, category = (cell.strip() for cell in line.strip("|").split("|"))
        old, new = (
            re.sub(r"\\\w+|[${}]", "", side).strip() for side in re.split(r"\\rightarrow|\\to\b", swap)
        )
        pages.append(history(number, f"Row {number}", sentence, new.join(sentence.rsplit(old, 1))))
        if category == "Factual Mistake":
            mistakes.add((old, new))
    assert {(row["old"], row["new"]) for row in mined(tmp_path / "w.db", *pages)} == mistakes
    assert (len(mistakes), len(dropped(tmp_path / "w.db"))) == (3, 6)


def bridge(year, more=""):
    return f"The Ostby bridge was opened in {year}.{more}"


@pytest.mark.parametrize(
    ("texts", "reasons"),
    [
        ([bridge(1931), bridge(1934), bridge(1931)], ["reverted"]),
        ([bridge(1931), bridge(1934), bridge(1931), bridge(1934)], ["contested"]),
        ([bridge(1931), bridge(1934), bridge(1931, " It is long.")], ["reverted", "contested"]),
        (
            [bridge(1931), bridge(1666), bridge(1777), bridge(1931, " It is long.")],
            ["superseded", "superseded", "vandalism"],
        ),
    ],
)
def test_disputes_drop_both_directions(tmp_path, texts, reasons):
    assert mined(tmp_path / "w.db", history(1, "Ostby bridge", *texts)) == []
    assert dropped(tmp_path / "w.db") == reasons


def test_vandalism_long_after_does_not_withdraw_a_correction(tmp_path):
    texts = bridge(1931), bridge(1934), bridge(1931, " Ha, fooled."), bridge(1934)
    revisions = [
        revision(at + 1, text, day)
        for at, (text, day) in enumerate(zip(texts, (0, 1, 300, 301), strict=True))
    ]
    assert [row["new"] for row in mined(tmp_path / "w.db", page(1, "Ostby bridge", revisions))] == ["1934"]


def test_a_swap_is_found_beside_other_changes_and_a_new_reference(tmp_path):
    new = bridge(1934, "<ref>County record, 1934</ref> Nobody uses it much.")
    [entry] = edited(tmp_path / "w.db", bridge(1931, " It is made of stone."), new)
    assert "a source was added; a source holds the new value" in entry["evidence"]


@pytest.mark.parametrize(
    ("field", "old", "new", "triple"),
    [
        ("birth_date", "{{birth date|1902|5|3}}", "{{birth date|1902|5|4}}", ("birth date", "4 May 1902")),
        ("birthPlace", "[[Leeds]], England", "[[Bristol]], England", ("birth place", "Bristol, England")),
        ("founded", "1850", "1805", ("founded", "1805")),
        ("population", "500", "520", None),
        ("density", "1524", "1577", None),
        ("team", "Leeds", "Bristol", None),
        ("census", "2011", "2020", None),
        ("caption", "Ostby in 1990", "Ostby in 1995", None),
        ("image", "a.jpg", "b.jpg", None),
        ("birth_date", "3 May 1902", "{{birth date|1902|5|3}}", None),
    ],
)
def test_infobox_values(tmp_path, field, old, new, triple):
    found = edited(tmp_path / "w.db", box(**{field: old}), box(**{field: new}), title="Ostby")
    assert [(row["kind"], row["subject"], row["new_predicate"], row["new_object"]) for row in found] == (
        [("infobox", "Ostby", *triple)] if triple else []
    )


@pytest.mark.parametrize(
    ("field", "old", "new"),
    [
        ("caption", "Ostby in 1990", "Ostby in 1985"),
        ("birth_name", "Tom Gable", "Jon Marsh"),
        ("label", "EMI", "Sony"),
    ],
)
def test_a_field_counts_only_if_its_fact_is_fixed_whatever_the_summary(tmp_path, field, old, new):
    assert edited(tmp_path / "w.db", box(**{field: old}), box(**{field: new}), "wrong") == []
    assert dropped(tmp_path / "w.db") == ["no fixed fact"]


@pytest.mark.slow
@pytest.mark.parametrize(("changed", "count"), [(2, 2), (12, 0)])
def test_the_history_shows_a_field_to_be_fixed(tmp_path, changed, count):
    texts = box(chartered=1850), box(chartered=1849)
    pages = (history(at, f"Town {at}", *texts[: 1 + (at <= changed)]) for at in range(1, 41))
    assert len(mined(tmp_path / "w.db", *pages)) == count


def test_history_alone_orders_the_confidence(tmp_path):
    comments = "", "wrong year", "copyedit for style"
    pages = [
        history(at, f"Bridge {at}", bridge(1900 + at), bridge(1950 + at), comments=[comment])
        for at, comment in enumerate(comments, 1)
    ]
    mined(tmp_path / "w.db", *pages)
    found = {row["page"]: row["confidence"] for row in rows("akb", "--all", "--db", tmp_path / "w.db")}
    assert found["Bridge 2"] > found["Bridge 1"] > LISTED > found["Bridge 3"]


def test_the_infobox_and_other_pages_add_evidence(tmp_path):
    first = history(1, "Ostby bridge", box(opened=1934) + bridge(1931), box(opened=1934) + bridge(1934))
    second = history(2, "Ostby", bridge(1931), bridge(1934))
    evidence = {row["page"]: row["evidence"] for row in mined(tmp_path / "w.db", first, second)}
    assert "the infobox and the prose agree" in evidence["Ostby bridge"]
    assert all("the same fix on another page" in reasons for reasons in evidence.values())


@pytest.mark.parametrize(
    "marked",
    [
        "He beat the {Democrat>Democratic} challenger in 1950.",
        "He practised medicine for over {25>24} years.",
        "The mill was built by {Bill Green>William Green} on a hill.",
        "Ann Ostby (born 1950) is a poet. She edits a journal with {John Smith>Mary Jones}.",
        "Ann Ostby (born 1950) is a poet. In 1980 {Ann Ostby>Lady Lazarus} wrote a book.",
    ],
)
def test_what_may_both_be_true_is_not_listed(tmp_path, marked):
    assert edited(tmp_path / "w.db", *sides(marked), title="Ann Ostby") == []


MAYOR = {"office": "[[Mayor of Leeds]]", "term_start": "3 May 1990", "predecessor": "[[John Smith]]"}
SENATOR = {"office": "[[Senator]]", "term_start": "4 June 1991", "predecessor": "[[Mary Jones]]"}


def offices(*groups):
    return box(
        **{f"{name}{at or ''}": value for at, group in enumerate(groups) for name, value in group.items()}
    )


def test_a_renumbered_office_is_no_correction(tmp_path):
    assert edited(tmp_path / "w.db", offices(MAYOR), offices(SENATOR, MAYOR)) == []
    assert set(dropped(tmp_path / "w.db")) == {"renumbered"}


def test_a_numbered_field_says_which_office_it_tells_of(tmp_path):
    new = offices(SENATOR, MAYOR | {"term_start": "8 May 1990"})
    [entry] = edited(tmp_path / "w.db", offices(SENATOR, MAYOR), new)
    assert entry["predicate"] == "term start (office: Mayor of Leeds)"


def test_an_office_that_was_rewritten_since_is_not_quoted(tmp_path):
    corrected = MAYOR | {"term_start": "8 May 1990"}
    texts = (offices(SENATOR, term) for term in (MAYOR, corrected, corrected | {"office": "big fat liar"}))
    assert [row["predicate"] for row in mined(tmp_path / "w.db", history(1, "Ostby", *texts))] == [
        "term start"
    ]


@pytest.mark.parametrize(
    ("fields", "agrees"),
    [({"opened": "3 May 1934"}, True), ({"opened": 1934}, False), ({"painted": "8 June 1934"}, False)],
)
def test_the_infobox_agrees_only_with_a_date_that_it_holds(tmp_path, fields, agrees):
    [entry] = edited(tmp_path / "w.db", bridge("3 May 1931"), bridge("3 May 1934"), lead=box(**fields))
    assert ("the infobox and the prose agree" in entry["evidence"]) is agrees


def test_a_year_in_an_unrelated_field_is_no_agreement(tmp_path):
    [entry] = edited(tmp_path / "w.db", bridge(1931), bridge(1934), lead=box(painted=1934))
    assert "infobox" not in entry["evidence"]
