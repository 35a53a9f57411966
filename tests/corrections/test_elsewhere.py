from akbkit import dropped, needs_language
from dumpkit import box, factwatch, rows
from outsidekit import Files, german
from wikikit.wikibase import item, statement

pytestmark = needs_language


def mined_beside(tmp_path, texts, statements=(), **sisters):
    files = Files(tmp_path)
    files.ingest({"Elmby": texts})
    factwatch("mine", "--db", files.db)
    files.compare([item(1, enwiki="Elmby", dewiki="Ulmdorf", P1082=list(statements))], **sisters)
    factwatch("mine", "--db", files.db)
    return rows("akb", "--all", "--db", files.db)


def test_a_figure_that_was_true_in_its_time_is_an_update(tmp_path):
    texts = [box(name="Elmby") + f"Elmby had {count} inhabitants." for count in ("4,213", "4,871")]
    assert mined_beside(tmp_path, texts, [statement(4213, P585="2010"), statement(4871, P585="2020")]) == []
    assert dropped(tmp_path / "wiki.db")[0] == "update"


def test_another_language_bears_a_correction_out(tmp_path):
    texts = [box(name="Elmby") + f"Elmby was founded on {day} May 1850." for day in (3, 8)]
    [entry] = mined_beside(
        tmp_path, texts, dewiki={"Ulmdorf": german(Einwohner="4.213", Gründung="8. Mai 1850")}
    )
    assert "another wiki has the new value" in entry["evidence"]
