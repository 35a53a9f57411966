"""`compare` through the APIs: two real wikis, and the stand-in for Wikibase."""

import pytest

from dumpkit import box, rows
from factwatch.config import WIKIDATA, Compare, Config
from factwatch.tasks.compare.sites import needs_confirming
from outsidekit import KINDS, articles, fine_sisters, fine_towns, german, just_now
from wikikit import wikibase
from wikikit.bot import LIST
from wikikit.server import free_port
from wikikit.wikibase import item, named, statement

pytestmark = pytest.mark.wiki

LATER = [statement(11_456, P585="2019", cites={"P854": "https://census.example/2019"})]
NEWER = german(Einwohner="10.987<ref>[https://amt.example/zahl Zahl]</ref>", Stand=2019)


@pytest.fixture
def wikidata(bot, wiki, sister_wiki):
    """Wikidata knows better of Ash, and the sister of Birch."""
    old = box(inhabitants="10,123 (2010)")
    towns = fine_towns() | {
        "Ash": (old, item(1, enwiki="Ash", P1082=LATER, P6=[statement("Q9")])),
        "Birch": (old, item(2, enwiki="Birch", dewiki="Birke")),
        "Cedar": (old, item(3)),
    }
    wiki.server.configure(named("enwiki"))
    wiki.server.load(articles({title: text + "[[Category:Towns]]" for title, (text, _) in towns.items()}))
    sister_wiki.server.configure(named("dewiki"))
    sister_wiki.server.load(articles(fine_sisters() | {"Birke": NEWER}, "dewiki"))
    with wikibase.serve() as running:
        running.put(item(9, "Ann"), *(one for _, one in towns.values()))
        bot.configure(compare={"wikidata": running.api, "sisters": [sister_wiki.server.api]})
        bot("sync")
        yield running


def proposed():
    return {row["page"]: row["expected"] for row in rows("stale") if row["kind"] in KINDS}


def fetched(wikidata):
    """What was fetched whole since the last call."""
    forms = [form for form, _ in wikidata.requests if "claims" in form["props"]]
    wikidata.requests.clear()
    return sorted(name for form in forms for name in (form.get("titles") or form["ids"]).split("|"))


def test_a_run_lists_both_sources_and_only_reads_them(bot, wiki, sister_wiki, wikidata):
    bot("run", "--write")
    text = wiki.text(LIST)
    for part in ("11,456", "census.example", "10,987", "amt.example", "index.php?oldid=", "not a source"):
        assert part in text
    assert {form["action"] for form, _ in wikidata.requests} == {"wbgetentities"}
    for form, headers in wikidata.requests:
        assert not {"Cookie", "Authorization"} & headers.keys() and not {"assert", "maxlag"} & form.keys()
        assert "operator@example.org" in headers["User-Agent"]
    assert not sister_wiki.bot_edits()


def test_only_what_changed_is_fetched_again(bot, sister_wiki, wikidata):
    bot("compare")
    assert len(fetched(wikidata)) == 10
    assert "changed facts: 0; outside requests: 4." in bot("compare").output
    assert not fetched(wikidata)
    wikidata.put(item(3, enwiki="Cedar", P1082=LATER), item(9, "Anne"))
    sister_wiki.ann.edit("Birke", german(Einwohner="10.999", Stand=2020))
    bot("compare")
    assert fetched(wikidata) == ["Cedar", "Q9"]
    assert proposed() == {"Ash": "11,456", "Birch": "10,999", "Cedar": "11,456"}


def test_new_facts_wait_until_they_are_seen_again(bot, sister_wiki, wikidata):
    bot.configure(settle_hours=24)
    wikidata.put(item(1, enwiki="Ash", P1082=LATER, modified=just_now()))
    sister_wiki.ann.edit("Birke", german(Einwohner="10.999", Stand=2020))
    bot("compare")
    assert not proposed()
    bot.configure(settle_hours=0)
    assert not proposed()
    bot("compare")
    assert proposed() == {"Ash": "11,456", "Birch": "10,999"}


def test_what_a_sister_hides_or_deletes_leaves_the_database(bot, sister_wiki, wikidata):
    bad = sister_wiki.ann.edit(
        "Birke", german(Einwohner="10.666<ref>[https://a.example Slander]</ref>", Stand=2020)
    )
    bot("compare")
    assert proposed()["Birch"] == "10,666"
    sister_wiki.ann.edit("Birke", NEWER)
    sister_wiki.admin.hide(bad)
    bot("compare")
    assert proposed()["Birch"] == "10,987"
    assert b"Slander" not in bot.db.read_bytes()
    sister_wiki.admin.do("delete", title="Birke")
    del wikidata.items["Q1"]
    bot("compare")
    assert not proposed()
    assert b"amt.example" not in bot.db.read_bytes()


def test_a_redirect_on_the_sister_is_another_subject(bot, sister_wiki, wikidata):
    sister_wiki.ann.move("Birke", "Landkreis")
    bot("compare")
    assert "Birch" not in proposed()


def test_a_source_that_is_down_closes_nothing(bot, wiki, sister_wiki, wikidata):
    bot("compare")
    replies = "{}", '{"entities": {"Q1": 5}}', '{"error": {"code": "readonly"}}'
    for fault in [(403, "<html>No</html>"), *((200, reply) for reply in replies)]:
        wikidata.fault = fault
        sister_wiki.server.configure(f"http_response_code( {fault[0]} ); echo '{fault[1]}'; exit;")
        assert bot("run", "--write").output.count("cannot be read") == 2
        assert "11,456" in wiki.text(LIST) and "10,987" in wiki.text(LIST)


def test_a_sister_that_is_unreachable_does_not_stop_the_others(bot, sister_wiki, wikidata):
    sisters = [f"http://127.0.0.1:{free_port()}/api.php", sister_wiki.server.api]
    bot.configure(compare={"wikidata": wikidata.api, "sisters": sisters})
    assert "cannot connect" in bot("compare").output
    assert proposed().keys() == {"Ash", "Birch"}


def test_cut_replies_and_a_small_budget_only_take_longer(bot, sister_wiki, wikidata):
    wikidata.room = 2
    bot.configure(compare={"wikidata": wikidata.api, "sisters": [sister_wiki.server.api], "max_requests": 4})
    assert "left for the next run" in bot("compare").output
    for _ in range(6):
        assert len(wikidata.requests) <= 4
        wikidata.requests.clear()
        bot("compare")
    assert proposed().keys() == {"Ash", "Birch"}


def test_a_source_that_is_turned_off_is_forgotten(bot, wikidata):
    bot("compare")
    bot.configure(compare={"wikidata": wikidata.api})
    bot("compare")
    assert proposed().keys() == {"Ash"}


@pytest.mark.parametrize(
    ("wiki", "site", "waits"),
    [
        ("en", "https://nl.wikipedia.org/w/index.php", True),
        ("en", "https://www.wikidata.org/w/index.php", True),
        ("en", "https://wiki.example/index.php", False),
        ("https://wiki.example/api.php", "https://nl.wikipedia.org/w/index.php", False),
    ],
)
def test_within_wikimedia_a_files_figure_always_waits_for_its_site(wiki, site, waits):
    config = Config(wiki=wiki, contact="User:Ann", compare=Compare(wikidata=False))
    assert needs_confirming(site, config) == waits


def test_the_defaults_are_on_only_for_wikimedia():
    def sources(wiki, **compare):
        config = Config(wiki=wiki, contact="User:Ann", compare=Compare(**compare))
        return config.wikidata_api, [sister.code for sister in config.sisters]

    assert sources("de") == (WIKIDATA, ["en", "fr", "es"])
    assert sources("de", wikidata=False, sisters=()) == ("", [])
    assert sources("https://wiki.example/api.php") == ("", [])
