"""A finding is a field and the meaning of its value, and only a settled edit ends it."""

import sqlite3
from contextlib import closing

import pytest

import factwatch
import storykit
from dumpkit import box, dump, ingest, page, revision, tables
from factwatch.store.database import open_database
from factwatch.store.findings import feedback
from factwatch_models.findings import policy
from officialkit import Official, estimates


def town(number, *later):
    """`later` holds a day, and the fields that then differ from the last regular update."""
    fields = {"area": 10 + number}
    edits = []
    for year in range(5):
        people = 10_000 + 777 * number + 400 * year
        fields = fields | {"people": people, "year": 2019 + year, "density": people // (10 + number)}
        edits.append((365 * year + 60, fields))
    edits += [(day, changed and fields | changed) for day, changed in later]
    texts = (
        revision(100 * number + n, None if own is None else box("Infobox thing", **own), day)
        for n, (day, own) in enumerate(edits)
    )
    return page(number, f"Town {number}", texts)


# The density should become 1200.
FORGOT = {"people": 13_200, "year": 2024}


class Story:
    """Town 1's edits, with a run after each."""

    def __init__(self, path):
        self.path, self.edits = path, [(1890, FORGOT)]
        ingest(path, dump(*map(town, range(2, 30))))
        self.listed = self.run(1900)

    def run(self, day):
        clock = page(99, "Clock", [revision(10_000 + int(day * 10), "Now.", day)])
        ingest(self.path, dump(town(1, *self.edits), clock))
        return [row for row in factwatch.Database(self.path).stale() if row.page == "Town 1"]

    def edit(self, day, **fields):
        self.edits.append((day, FORGOT | fields))
        return self.run(day)

    @property
    def findings(self):
        query = "SELECT code, outcome FROM findings WHERE page_id = 1 AND field = 'density' ORDER BY id"
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query).fetchall()

    @property
    def outcomes(self):
        return [outcome for _, outcome in self.findings]


@pytest.fixture
def story(tmp_path):
    story = Story(tmp_path / "w.db")
    assert [(row.field, row.value, row.expected) for row in story.listed] == [("density", "1125", "1,200")]
    return story


@pytest.mark.parametrize("spelling", ["1,125", "1125<ref>Atlas</ref>", "{{formatnum:1125}}"])
def test_a_respelling_leaves_it_the_same_finding_and_listed(story, spelling):
    before = story.findings
    assert [row.wikitext for row in story.edit(1901, density=spelling)] == [spelling]
    assert story.findings == before


def test_a_fix_counts_once_it_has_settled(story):
    assert (story.edit(1901, density=1200), story.outcomes) == ([], ["open"])
    assert (story.run(1902.5), story.outcomes) == ([], ["fixed"])


@pytest.mark.parametrize("vandalism", [{"density": 5}, {"people": 12_377}, {"density": ""}])
def test_passing_vandalism_of_the_field_or_its_trigger_ends_nothing(story, vandalism):
    before = story.findings
    assert story.edit(1901, **vandalism) == []
    assert story.edit(1901.1) == story.listed
    assert story.findings[:1] == before


def test_a_fix_that_is_reverted_later_is_no_fix(story):
    before = story.findings
    story.edit(1901, density=1200)
    story.run(1905)
    assert story.edit(1906) == story.listed
    assert story.findings == before


def test_a_new_value_that_is_still_wrong_is_no_fix(story):
    story.edit(1901, density=900)
    assert [row.value for row in story.run(1903)] == ["900"]
    assert story.outcomes == ["withdrawn", "open"]


def test_what_the_wiki_hides_leaves_the_findings_at_once(story):
    story.edit(1901, density="1125<ref>a secret</ref>")
    assert "secret" in repr(tables(story.path, ["findings"]))
    ingest(story.path, dump(town(1, story.edits[0], (1901, None))))
    assert "secret" not in repr(tables(story.path, ["findings"]))
    assert (story.run(1903), story.outcomes) == (story.listed, ["open"])


def test_rules_of_the_past_change_no_finding(story):
    db = factwatch.Database(story.path)
    assert not [rule for rule in db.train(as_of="2020-06-01") if rule.kind == "relation"]
    assert story.run(1901) == story.listed
    assert story.outcomes == ["open"]


def person(revision_id, year, tail=""):
    text = (
        box("Infobox person", birth_date="{{birth date|1950|3|8}}")
        + f"'''Ann''' (born 8 March {year}) sings."
    )
    return revision(revision_id, text + tail)


@pytest.mark.parametrize(("mended", "outcome"), [(True, "fixed"), (False, "withdrawn")])
def test_only_an_edit_makes_a_contradiction_fixed(tmp_path, mended, outcome):
    db, edits = factwatch.Database(tmp_path / "w.db"), [person(1, 1951), person(5, 1951, " Loudly.")]
    ingest(db.path, dump(page(1, "Ann", edits), page(2, "Clock", [revision(9, "Now.")])))
    assert [row.kind for row in db.stale()] == ["contradiction"]
    if mended:
        ingest(db.path, dump(page(1, "Ann", [person(10, 1950)]), page(2, "Clock", [revision(20, "Later.")])))
    else:
        (profile := tmp_path / "profile.yaml").write_text("mirrors: {facts: {birth: {fields: []}}}")
        db.train(profile=profile)
    assert db.stale() == []
    with closing(sqlite3.connect(db.path)) as connection:
        assert connection.execute("SELECT outcome FROM findings").fetchall() == [(outcome,)]


def test_a_dismissal_of_the_year_holds_for_its_due_figure(tmp_path):
    """The first release listed the year, and its ignore lines carry that row's code."""
    text = box("Infobox company", revenue="$5 million", revenue_year=2012) + "It is a company."
    ingest(path := tmp_path / "w.db", dump(page(1, "Acme", [revision(1, text)])))
    assert [row.field for row in factwatch.Database(path).stale()] == ["revenue"]
    with open_database(path, write=True) as db:
        feedback.dismiss(
            db, [feedback.Dismissal(policy.code(1, "revenue_year", "2012"), "Ann", False, True, 1)]
        )
    assert factwatch.Database(path).stale() == []


@pytest.mark.parametrize(
    ("added", "outcome"), [("18,654", "fixed"), ("about 18,700", "fixed"), ("7", "withdrawn")]
)
@pytest.mark.parametrize("today", [30, 2000], ids=["the count is the latest", "the count stays due"])
def test_a_figure_that_is_added_beside_the_old_one_fixes_it(tmp_path, added, outcome, today):
    def saved(day, **fields):
        fields = {"population_total": "19,249", "population_as_of": 2010, "blank_info": "09-01150"} | fields
        text = box("Infobox settlement", **fields, subdivision_name="United States") + "It is a city."
        return page(1, "Alder, Connecticut", [revision(day, text)])

    def after(day, *pages):
        ingest(files.db, dump(*pages, page(2, "Clock", [revision(10_000 + day, "Now.", day)])))
        rows = factwatch.Database(files.db).stale()
        with closing(sqlite3.connect(files.db)) as connection:
            stored = connection.execute(
                "SELECT code, outcome FROM findings WHERE kind = 'official' ORDER BY id"
            )
            return {row.kind for row in rows if row.field == "population_total"}, stored.fetchone()

    files = Official(tmp_path)
    ingest(files.db, dump(saved(1)))
    files.read(estimates(("01150", "Alder city", 19_249, 19_275, 19_100, 18_654)))
    kinds, (code, _) = after(today)
    assert kinds == {"official"}
    assert after(today + 1, saved(today + 1, population_est=added, pop_est_as_of=2012)) == (
        set(),
        (code, "open"),
    )
    kinds, ended = after(today + 5)
    assert ended == (code, outcome) and kinds <= {"aged"}
    assert after(today + 9) == (kinds, ended)


def test_emptying_a_field_as_a_row_without_a_fix_asked_is_a_fix(tmp_path):
    def band(**members):
        return (
            box("Infobox musical artist", years_active="2001–2009", **members) + "'''Ada''' was a rock band."
        )

    story = storykit.Story(tmp_path / "w.db")
    row = story.edit(band(current_members="Al<br>Bo", past_members="Cy, Di"))["field"]
    assert (row["field"], row["expected"], row["diff"]) == ("current_members", "", "")
    assert not story.edit(band(current_members="", past_members="Al, Bo, Cy, Di"))
    assert [outcome for _, outcome in story.findings("field")] == ["fixed"]
