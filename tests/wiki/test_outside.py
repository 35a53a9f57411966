"""What Wikidata and a sister say, through to lists, marks and notices: with the real kinds."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from dumpkit import box, rows
from factwatch.render import notice
from factwatch.store.database import open_database
from outsidekit import FINE, articles, fine_sisters, german, people
from report.kit import all_text
from wikikit import wikibase
from wikikit.bot import APPROVAL, IGNORE, LIST, SHUTOFF
from wikikit.towns import MARKS
from wikikit.wikibase import item, named, statement

pytestmark = pytest.mark.wiki
TALK, MONTH = "Talk:Birch", 31 * 24
CROOK = "<ref>[https://crook.example/a The mayor is a crook]</ref>"


def town(total, year, **fields):
    fields |= {"subdivision_name": "[[Canada]]", "population_total": total, "population_as_of": year}
    infobox = box("Infobox settlement", **fields)
    return f"{infobox}It is a town.\n[[Category:Towns]]"


def birke(count="10.987", year=2011, ref="<ref>[https://amt.example/zahl Zahl]</ref>"):
    return german(Einwohner=count + ref, Stand=year)


class World:
    """Birch is behind its sister, and has a notice that says so."""

    def __init__(self, bot, wiki, sister, wikidata):
        self.bot, self.wiki, self.sister, self.wikidata = bot, wiki, sister, wikidata

    def wait(self, hours):
        self.wiki.wait(hours)
        self.sister.wait(hours)

    def now(self):
        return f"{datetime.now(UTC) + timedelta(seconds=self.wiki.ahead):%Y-%m-%dT%H:%M:%SZ}"

    def settle(self, hours=25):
        self.bot.run()
        self.wait(hours)
        self.bot.run()

    def public(self):
        return "".join(self.wiki.text(title) or "" for title in (LIST, MARKS, TALK))

    def suppress(self):
        """The sister goes back to this wiki's figure, and suppresses all that it said before."""
        earlier = [revision["revid"] for revision in self.sister.history("Birke")]
        self.sister.ann.edit("Birke", birke("10.123", 2010, ref=""))
        self.sister.admin.hide(*earlier, suppress="yes")


@pytest.fixture
def world(bot, wiki, sister_wiki):
    towns = {f"Fine {n}": town(f"{people(n):,}", 2009) for n in range(FINE)}
    towns["Birch"] = town("10,123<ref>An atlas</ref>", 2010, leader_name="[[Ann Ames]]")
    others = {"Bob Birk": "'''Bob Birk''' (born 1970) is a politician.", "Goat": "A goat is an animal."}
    wiki.server.configure(named("enwiki"))
    wiki.server.load(articles(towns | others))
    sister_wiki.server.configure(named("dewiki"))
    sister_wiki.server.load(articles(fine_sisters(2009) | {"Birke": birke()}, "dewiki"))
    with wikibase.serve() as wikidata:
        wikidata.put(*(item(100 + n, enwiki=f"Fine {n}", dewiki=f"Gut {n}") for n in range(FINE)))
        wikidata.put(item(1, enwiki="Birch", dewiki="Birke"))
        bot.allow_notices()
        sources = {"wikidata": wikidata.api, "sisters": [sister_wiki.server.api]}
        bot.configure(compare=sources, settle_hours=24, marks=True, mark_pages=1)
        bot.run()
        assert all(
            "10,987" in wiki.text(title) and "amt.example" in wiki.text(title) for title in (LIST, TALK)
        )
        yield World(bot, wiki, sister_wiki, wikidata)


def test_a_citation_is_repeated_only_once_it_has_stood_for_long(world):
    world.sister.ann.edit("Birke", birke("10.999", 2020, CROOK))
    world.settle()
    assert "10,999" in world.wiki.text(TALK) and "10,987" not in world.public()
    assert "crook" not in world.public() and "cites nothing" not in world.public()
    assert '"fix": {' not in world.wiki.text(MARKS)
    world.wait(MONTH)
    world.bot.run()
    assert "crook.example" in world.wiki.text(LIST) and '"fix": {' in world.wiki.text(MARKS)


def test_a_files_words_are_not_published_until_the_site_confirms_them(bot, wiki, tmp_path):
    cites = {"P854": "https://crook.example/a", "P1476": {"text": "A crook", "language": "en"}}
    wiki.server.configure(named("enwiki"))
    wiki.server.load(articles({"Birch": town("10,123", 2010)}))
    birch = item(1, enwiki="Birch", P1082=[statement(11_456, P585="2019", cites=cites)])
    (path := tmp_path / "items.json").write_text(json.dumps(birch))
    bot.configure(marks=True, mark_pages=1)
    bot("sync")
    bot("compare", "--wikidata", path)
    bot.write()
    assert "11,456" in wiki.text(LIST) and "crook" not in wiki.text(LIST) + wiki.text(MARKS)


@pytest.mark.parametrize("live", ["the same", "reverted", "deleted", "out of reach"])
@pytest.mark.parametrize("revision", [1, 0])
def test_a_files_figure_is_published_only_once_its_site_confirms_it(bot, wiki, tmp_path, live, revision):
    wiki.server.configure(named("enwiki"))
    wiki.server.load(articles({"Birch": town("10,123", 2010)}))
    later = [statement(11_456, P585="2019")]
    (path := tmp_path / "items.json").write_text(
        json.dumps(item(1, enwiki="Birch", P1082=later, revision=revision))
    )
    bot("sync")
    bot("compare", "--wikidata", path)
    with wikibase.serve() as wikidata:
        edits = {"deleted": [], "reverted": [later, []]}.get(live, [later])
        wikidata.put(*(item(1, enwiki="Birch", P1082=figures) for figures in edits))
        bot.configure(compare={"wikidata": wikidata.api})
        if live != "out of reach":
            bot.write()
    if live == "out of reach":
        bot.write()
    assert ("11,456" in (wiki.text(LIST) or "")) == (live == "the same")


@pytest.mark.parametrize(("title", "is_fit"), [("Bob Birk", True), ("Goat", False), ("", False)])
def test_a_holder_is_proposed_only_as_a_link_to_a_fitting_article(world, title, is_fit):
    cites = {"P854": "https://town.example/mayor"}
    terms = [statement("Q2", P582="2025"), statement("Q3", P580="2025", cites=cites)]
    world.wikidata.put(
        item(2, enwiki="Ann Ames"), item(3, "A rude label", **{"enwiki": title} if title else {})
    )
    world.wikidata.put(item(1, enwiki="Birch", dewiki="Birke", P6=terms, modified=world.now()))
    world.settle()
    assert "successor" not in world.public()
    world.wait(MONTH)
    world.bot.run()
    assert ("Bob Birk" in world.wiki.text(LIST)) == is_fit
    assert ("successor" in world.public()) == (title != "Goat")
    assert "Goat" not in world.public() and "rude" not in world.public()


@pytest.mark.parametrize("command", ["run", "publish"])
def test_what_a_sister_suppresses_comes_off_every_page(world, command):
    world.suppress()
    world.bot(command, "--write")
    assert "10,987" not in world.public() and "amt.example" not in world.public()
    assert notice.verdict_on(world.wiki.text(TALK)) == "withdrawn"
    assert "Birch" in world.bot.listed(), "its figure is still due"


def test_a_notice_follows_a_changed_proposal_and_keeps_replies(world):
    world.wiki.ann.append(TALK, "\n:Is that so? Ann")
    world.sister.ann.edit("Birke", birke("10.999", 2020))
    world.bot.run()
    assert "10,987" not in world.public() and "10,999" not in world.public()
    world.wait(25)
    world.bot.run()
    talk = world.wiki.text(TALK)
    assert "10,999" in talk and notice.verdict_on(talk) is None and talk.endswith(":Is that so? Ann")
    edits = world.wiki.bot_edits().count(TALK)
    world.sister.ann.append("Birke", "\nMehr Text.")
    world.settle(hours=8 * 24)
    assert world.wiki.bot_edits().count(TALK) == edits


def test_words_that_an_editor_wrote_into_a_point_outlive_each_rewriting(world):
    words = "{{not done}} That is the ''district''. Ann"
    world.wiki.replace(TALK, "* '''", f"* {words} '''")
    world.sister.ann.edit("Birke", birke("10.999", 2020))
    world.settle()
    talk = world.wiki.text(TALK)
    assert talk.count(words) == 1 and "10,999" in talk and "10,987" not in talk


def test_an_uncited_figure_that_is_new_on_the_sister_is_listed_and_gets_no_notice(world):
    world.sister.ann.edit("Gut 0", birke("21.333", 2020, ref=""))
    world.settle()
    assert "21,333" in world.wiki.text(LIST) and world.wiki.text("Talk:Fine 0") is None


@pytest.mark.parametrize(
    ("total", "year", "verdict"),
    [("", 2011, "withdrawn"), ("109,870", 2011, "withdrawn"), ("10,124", 2010, None)],
)
def test_an_edit_that_does_not_bring_the_figure_is_no_fix(world, total, year, verdict):
    world.wiki.ann.edit("Birch", town(total, year))
    world.settle()
    talk = world.wiki.text(TALK)
    assert notice.verdict_on(talk) == verdict and "Fixed since" not in world.wiki.text(LIST)
    assert verdict or (total in talk and notice.codes(talk)[0] in world.wiki.text(LIST))


def test_a_dismissed_notice_keeps_nothing_of_the_sisters(world):
    world.wiki.ann.append(IGNORE, "\n* [[Birch]] population_total")
    world.settle()
    assert notice.verdict_on(world.wiki.text(TALK)) == "withdrawn" and "10,987" not in world.public()


def test_what_rests_on_a_failing_source_comes_down_and_the_run_fails(world):
    world.sister.server.configure("http_response_code( 403 ); exit;")
    world.settle()
    assert "10,987" in world.wiki.text(TALK)
    world.wait(3 * 24)
    assert "could not be read since" in world.bot.run(ok=False).stderr
    world.bot("report", "out")
    assert "10,987" not in world.public() + all_text(world.bot.folder / "out")
    assert notice.verdict_on(world.wiki.text(TALK)) == "withdrawn"
    (world.bot.folder / "factwatch.yaml").unlink()
    assert "10,987" not in world.bot("publish").stdout


def test_after_a_trial_the_bot_takes_down_in_its_own_space_and_names_the_rest(world):
    world.bot.configure(trial_edits=1)
    with open_database(world.bot.db, write=True) as db, db.atomic():
        db.execute("UPDATE posts SET trial = ?", [APPROVAL])
    world.suppress()
    errors = world.bot.run(ok=False).stderr
    assert "10,987" not in world.wiki.text(LIST) + world.wiki.text(MARKS)
    assert "10,987" in world.wiki.text(TALK) and f"{TALK} quotes" in errors
    world.wiki.ann.edit(TALK, "Removed.")
    assert TALK not in world.bot.run(ok=False).stderr


def test_a_bot_that_is_shut_off_names_each_page(world):
    world.wiki.admin.edit(SHUTOFF, "Stop.")
    assert "by hand" not in world.bot.run(ok=False).stderr
    world.suppress()
    edits, errors = world.wiki.bot_edits(), world.bot.run(ok=False).stderr
    assert all(f"{title} quotes" in errors for title in (LIST, MARKS, TALK))
    assert world.wiki.bot_edits() == edits


def test_max_edits_keeps_nothing_up(world):
    world.bot.configure(max_edits=1)
    world.suppress()
    world.bot.run()
    assert "10,987" not in world.public()


@pytest.mark.parametrize("is_recorded", [True, False], ids=["recorded", "as after an upgrade"])
def test_the_list_of_a_project_that_left_the_config_loses_what_is_hidden(world, is_recorded):
    world.wiki.ann.edit("Elm", "[[Category:Trees]]")
    world.bot.configure(projects=[{"category": "Trees"}], marks=False)
    if not is_recorded:
        with open_database(world.bot.db, write=True) as db, db.atomic():
            db.execute("DELETE FROM shown")
    world.wiki.ann.edit("Birch", town("10,500", 2015))
    world.wiki.admin.hide(world.wiki.history("Birch")[-1]["revid"], suppress="yes")
    world.bot.run()
    assert "10,123" not in world.public() and "Fine 0" in world.bot.listed()


@pytest.mark.parametrize("command", ["run", "publish"])
def test_what_is_hidden_comes_down_after_the_last_project_has_left(world, command):
    world.bot.configure(projects=[])
    world.wiki.ann.edit("Birch", town("10,500", 2015))
    world.wiki.admin.hide(world.wiki.history("Birch")[-1]["revid"], suppress="yes")
    assert "10,123" in world.public()
    assert "needs `projects`" in world.bot(command, "--write", ok=False).stderr
    assert "10,123" not in world.public()


def test_entering_the_proposed_value_is_a_fix_though_that_is_old_too(world):
    world.wiki.ann.edit("Birch", town("10,987<ref>Zahl</ref>", 2011, leader_name="[[Ann Ames]]"))
    world.bot.run()
    assert notice.verdict_on(world.wiki.text(TALK)) is None and "10,987" in world.wiki.text(TALK)
    world.wait(25)
    world.bot.run()
    assert notice.verdict_on(world.wiki.text(TALK)) == "resolved"
    assert [row["tier"] for row in rows("stale", "--all") if row["page"] == "Birch"] == ["due"]
    assert "Fixed since the last update" in world.wiki.text(LIST)


@pytest.mark.parametrize(("year", "verdict"), [("2011", None), ("2026", "withdrawn")])
def test_a_new_year_for_the_old_figure_is_no_fix(world, year, verdict):
    world.wiki.replace("Birch", "2010", year)
    world.settle()
    assert notice.verdict_on(world.wiki.text(TALK)) == verdict
    assert verdict or "left the figure as it was" in world.wiki.text(TALK)
    assert "Fixed since the last update" not in world.wiki.text(LIST)


def test_a_holder_who_is_linked_through_a_redirect_is_known(world):
    world.wiki.ann.edit("Ann Ames", "#REDIRECT [[Ann Ames (mayor)]]")
    terms = [statement("Q2", P582="2025"), statement("Q3", P580="2025")]
    world.wikidata.put(item(2, enwiki="Ann Ames (mayor)"), item(3, enwiki="Bob Birk"))
    world.wikidata.put(item(1, enwiki="Birch", dewiki="Birke", P6=terms, modified=world.now()))
    world.settle(MONTH)
    assert "successor" in world.wiki.text(LIST)


def test_the_bot_never_keeps_its_own_words_as_an_editors(world):
    world.wiki.replace("Birch", "2010", "2011")
    world.settle()
    assert world.wiki.text(TALK).count("left the figure as it was") == 1
    world.sister.ann.edit("Birke", birke("10.988"))
    world.settle()
    world.wait(MONTH)
    world.bot.run()
    assert "10,988" in world.wiki.text(TALK) and world.wiki.text(TALK).count("left the figure as it was") == 1


def test_a_death_is_no_longer_told_once_it_is_reverted_in_an_article_that_left_the_project(world):
    lead = "'''Ann Ames''' ({}) {} the mayor of [[Birch]].\n[[Category:{}]]"
    world.wiki.ann.edit("Ann Ames", lead.format("1960–2026", "was", "2026 deaths") + "[[Category:Towns]]")
    world.settle(MONTH)
    assert "their death" in world.public()
    world.wiki.ann.edit("Ann Ames", lead.format("born 1960", "is", "Living people"))
    world.bot.run()
    assert "their death" not in world.public()
