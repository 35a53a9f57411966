import subprocess
import sys
from dataclasses import replace

import pytest

from akbkit import clock, dropped, history, mined, needs_language
from dumpkit import dump, factwatch, ingest, page, revision, rows, tables
from factwatch.render import akb_log
from factwatch.render.wording import Wording
from factwatch.store.corrections import akb, ranks, repeats, verdicts
from factwatch.store.database import open_database
from factwatch.store.findings import findings
from factwatch.store.history import pending
from factwatch.tasks.corrections import language, mine
from factwatch.tasks.detect import detect
from factwatch_models.detectors.consistency import known_mistake

pytestmark = [needs_language, pytest.mark.slow]

WRONG, RIGHT = (f"Elmby Bridge was opened in {year}." for year in (1931, 1934))
REWORDED = "In 1931, Elmby Bridge was inaugurated."
BRIDGE = history(1, "Elmby Bridge", WRONG, RIGHT, comments=["wrong year"])
TOWN = history(2, "Elmby", f"Elmby is a town. {REWORDED}")
STATE = ("verdicts", "entries", "repeats", "article_hits", "pending", "meta")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "w.db"


def found(db, held_too=False):
    with open_database(db, write=True) as opened:
        detect.refresh(opened)
        return findings.open_findings(opened, held_too=held_too)


def outcomes(db):
    found(db)
    with open_database(db) as opened:
        return [fate.outcome for fate in findings.outcomes(opened)]


def update(db, **options):
    with open_database(db, write=True) as opened:
        mine.update(opened, **options)


def bridge(*later):
    return page(
        1, "Elmby Bridge", [revision(101, WRONG, 0), revision(102, RIGHT, 10, comment="wrong year"), *later]
    )


def test_an_entry_keeps_both_sides_and_its_revisions(db):
    [row] = mined(db, BRIDGE)
    assert (row["page"], row["parent"], row["revision"], row["kind"]) == ("Elmby Bridge", 101, 102, "number")
    assert (row["sentence"], row["new_sentence"]) == (WRONG, RIGHT)
    assert (row["subject"], row["predicate"], row["object"]) == ("Elmby Bridge", "was opened in", "1931")
    assert (row["new_object"], row["old_hits"], row["new_hits"], row["living"]) == ("1934", 0, 0, False)
    assert 0 < row["score"] < row["confidence"] < 1


@pytest.mark.parametrize(
    ("query", "count"),
    [("ELM 1931", 1), ("opened 1934", 1), ("ridge", 0), ("bridge tunnel", 0), ('" OR *', 0), ("%", 0)],
)
def test_search(db, query, count):
    mined(db, BRIDGE)
    assert len(rows("akb", query, "--db", db)) == count


def test_a_mistake_in_another_article_is_a_finding_until_it_is_fixed(db):
    mined(db, BRIDGE, TOWN)
    [finding] = found(db)
    assert (finding.page, finding.place.kind, finding.value, finding.revisions) == (
        "Elmby",
        "sentence",
        REWORDED,
        (102,),
    )
    assert (finding.best.kind, finding.best.expected) == ("known-mistake", "1934")
    mined(db, history(2, "Elmby", f"Elmby is a town. {REWORDED}", "Elmby is a town with a bridge."))
    assert outcomes(db) == ["fixed"]


def test_a_new_entry_is_looked_for_in_articles_that_did_not_change(db):
    mined(db, TOWN)
    mined(db, BRIDGE)
    assert [finding.page for finding in found(db)] == ["Elmby"]


@pytest.mark.parametrize("text", [f"{RIGHT} It is long. {REWORDED}", f"{WRONG} It is long."])
def test_a_mistake_that_returns_is_a_finding(db, text):
    assert len(mined(db, bridge(revision(103, text, 300)))) == 1
    assert [finding.page for finding in found(db)] == ["Elmby Bridge"]


def test_a_namesake_is_another_subject(db):
    mined(db, BRIDGE, history(2, "Elmby Bridge (Ohio)", WRONG))
    assert found(db) == []


@pytest.mark.parametrize(
    "later",
    [
        bridge(revision(103, WRONG, 300)),
        page(1, "Elmby Bridge", [revision(102, None, 10)]),
        page(1, "Elmby Bridge", [revision(101, None, 0)]),
    ],
    ids=["reverted", "hidden", "parent hidden"],
)
def test_a_revert_or_a_hidden_revision_withdraws_the_entry_at_once(db, later):
    mined(db, BRIDGE, TOWN)
    assert found(db)
    ingest(db, dump(later))
    assert rows("akb", "--all", "--db", db) == []
    assert mined(db) == []
    assert outcomes(db) == ["withdrawn"]


def test_hidden_text_leaves_the_file(db):
    slur = "Elmby Bridge was built by Zebulon Quixley."
    fixed = slur.replace("Zebulon Quixley", "Thomas Telford")
    assert mined(db, history(1, "Elmby Bridge", slur, fixed, comments=["wrong builder"]))
    ingest(db, dump(page(1, "Elmby Bridge", [revision(101, None, 0)])))
    assert b"quixley" not in db.read_bytes().lower()


def test_an_entry_matures_without_a_new_edit(db):
    assert mined(db, history(1, "Elmby Bridge", WRONG, RIGHT), TOWN, day=10) == []
    assert len(mined(db, day=13)) == len(found(db)) == 1


def test_a_fresh_correction_is_not_published(db):
    assert mined(db, BRIDGE, TOWN, day=10)
    assert [finding.best.held for finding in found(db, held_too=True)] == [known_mistake.UNSETTLED]
    mined(db, day=13)
    assert len(found(db)) == 1


def test_nothing_public_shows_an_entry_about_a_living_person(db):
    wrong, right = (f"Ann Ostby is a poet. Ann Ostby was born in {year}." for year in (1971, 1974))
    mined(db, BRIDGE, history(3, "Ann Ostby", wrong, right), history(4, "Poets", wrong))
    assert found(db) == []
    assert [finding.best.held for finding in found(db, held_too=True)] == [known_mistake.LIVING]
    with open_database(db) as opened:
        assert [entry.page for entry in akb.entries(opened, publishable=True)] == ["Elmby Bridge"]
        log = akb_log.render([entry for entry in akb.entries(opened) if entry.publishable], Wording())
    assert "[[Special:Diff/102|diff]]" in log
    assert "Ostby" not in log


def test_the_log_keeps_wiki_text_as_text(db):
    mined(db, BRIDGE)
    with open_database(db) as opened:
        [entry] = akb.entries(opened)
    hostile = replace(entry, old="{{subst:x}}", mistake=entry.mistake._replace(subject="</nowiki>~~~~"))
    log = akb_log.render([hostile], Wording())
    assert "<nowiki>{{subst:x}}</nowiki>" in log
    assert "<nowiki>&lt;/nowiki&gt;~~~~" in log


@pytest.mark.parametrize(
    ("module", "step"),
    [(verdicts, "save"), (pending, "done"), (ranks, "save_ranks"), (repeats, "announce"), (repeats, "save")],
)
def test_a_killed_run_ends_in_the_same_state(db, tmp_path, monkeypatch, module, step):
    mined(tmp_path / "whole.db", BRIDGE, TOWN)
    ingest(db, dump(BRIDGE, TOWN, clock()))
    real = getattr(module, step)

    def killed(*args, **options):
        real(*args, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, step, killed)
        update(db)
    update(db)
    assert tables(db, STATE) == tables(tmp_path / "whole.db", STATE)


def test_nothing_is_parsed_twice(db, monkeypatch):
    tools, parsed = language.load(), []

    def parse(sentences):
        parsed.extend(sentences)
        return tools.parse(sentences)

    monkeypatch.setattr(language, "load", lambda nli=False: tools._replace(parse=parse))
    typo = history(3, "Mill", "The mill is in Pittsburg today.", "The mill is in Pittsburgh today.")
    mined(db, BRIDGE, typo)
    mined(db, bridge(revision(103, RIGHT + " It is long.", 20)))
    assert (parsed, dropped(db)) == ([WRONG], ["spelling"])


def test_without_language_data_dates_are_mined_and_the_rest_follows_setup(db, tmp_path, monkeypatch):
    treaty = history(3, "Treaty", *(f"The treaty was signed in {land}." for land in ("Iran", "Iraq")))
    with monkeypatch.context() as patch:
        patch.setenv("FACTWATCH_DATA", str(tmp_path))
        assert [(row["new"], row["living"]) for row in mined(db, BRIDGE, TOWN, treaty)] == [("1934", True)]
    assert {row["predicate"] for row in mined(db)} == {"was opened in", "was signed in"}
    assert [finding.page for finding in found(db)] == ["Elmby"]


def test_language_data_that_went_missing_costs_no_entry(db, tmp_path, monkeypatch, caplog):
    entries = mined(db, BRIDGE)
    monkeypatch.setenv("FACTWATCH_DATA", str(tmp_path))
    assert "factwatch setup" in factwatch("mine", "--db", db, ok=False).stderr
    monkeypatch.setattr(mine.log, "handlers", [caplog.handler])
    monkeypatch.setattr(mine.log, "propagate", False)
    update(db)
    assert ["factwatch setup" in message for message in caplog.messages] == [True]
    assert rows("akb", "--db", db) == entries


def test_torch_stays_unloaded_without_nli(db):
    ingest(db, dump(BRIDGE, clock()))
    script = (
        "import sys; from factwatch.cli.main import main; main(sys.argv[1:], standalone_mode=False); "
        "print(*(name in sys.modules for name in ('spacy', 'torch', 'pywikibot')))"
    )
    run = subprocess.run([sys.executable, "-c", script, "mine", "--db", db], capture_output=True, text=True)
    assert run.stdout == "True False False\n", run.stderr


@pytest.mark.skipif(bool(language.lacking(nli=True)), reason="needs the nli extra and `setup --nli`")
def test_nli_drops_what_does_not_contradict(db):
    old, new = (f"Ann Ostby was born in {place}." for place in ("Shoreditch", "London"))
    pages = BRIDGE, history(3, "Ann Ostby", old, new, comments=["correction"])
    assert len(mined(db, *pages)) == 2
    assert [row["page"] for row in mined(db, options=["--nli"])] == ["Elmby Bridge"]
    assert (len(mined(db)), dropped(db)) == (1, ["no contradiction"])
    assert len(mined(db, options=["--no-nli"])) == 2
