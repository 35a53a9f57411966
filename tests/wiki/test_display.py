"""Page views and labels."""

import json

import pytest

from factwatch.config import Config, Project
from factwatch.store.facts import display as stored
from factwatch.tasks.session import open_session
from factwatch.tasks.sync import display
from wikikit.proxy import json_reply

pytestmark = pytest.mark.wiki

# PageViewInfo is not packaged. The wiki only claims to have it, and the proxy answers as it would.
CLAIM = "$wgExtensionCredits['other'][] = [ 'name' => 'PageViewInfo' ];"


def refreshed(bot, page_ids=(), templates=(), *, settle_hours=0, is_first=False):
    quick = {"settle_hours": settle_hours, "requests_per_minute": 600_000}
    config = Config(bot.settings["wiki"], "a@example.org", (Project(category="Towns"),), **quick)
    with open_session(bot.db, config, "run") as session:
        session.is_first = is_first
        display.refresh(session, page_ids, templates)
        return stored.views(session.db), stored.labels(session.db)


def describe(wiki, label):
    fields = {"pop": {"label": label, "aliases": ["people"]}, "year": {}, "area": {"label": "Long " * 20}}
    wiki.ann.edit("Template:Infobox town", f"<templatedata>{json.dumps({'params': fields})}</templatedata>")


def test_labels_cover_aliases_and_redirects_and_wait_until_they_have_settled(bot, wiki):
    describe(wiki, {"de": "Einwohner", "en": "Population"})
    wiki.ann.edit("Template:Town", "#REDIRECT [[Template:Infobox town]]")
    wiki.ann.edit("Template:Bare", "No data")
    names = ["Infobox town", "Town", "Bare", "Missing", "a{b", ""]
    assert refreshed(bot, templates=names, settle_hours=24)[1] == {}
    labels = {"pop": "Population", "people": "Population"}
    expected = {"Infobox town": labels, "Town": labels, "Bare": {}}
    assert refreshed(bot, templates=names)[1] == refreshed(bot, templates=names)[1] == expected
    assert len(bot.proxy.sent(action="templatedata")) == 1
    describe(wiki, "An insult")
    assert refreshed(bot, templates=names, settle_hours=24)[1] == expected


def test_views_fill_in_within_a_budget_and_a_failure_stops_nothing(bot, wiki):
    def answer(forward):
        ids = map(int, bot.proxy.seen[-1].parameters["pageids"].split("|"))
        days = [
            {"pageid": id_, "pageviews": {"2026-12-01": id_, "2026-12-02": 1, "2026-12-03": None}}
            for id_ in ids
        ]
        return json_reply({"query": {"pages": days}})

    assert refreshed(bot, range(1, 61))[0] == {} and not bot.proxy.sent(prop="pageviews")
    wiki.server.configure(CLAIM)
    bot.proxy.on(answer, times=12, prop="pageviews")
    assert refreshed(bot, range(1, 61), is_first=True)[0] == {id_: id_ + 1 for id_ in range(1, 51)}
    assert len(refreshed(bot, range(1, 61))[0]) == 60 and len(bot.proxy.sent(prop="pageviews")) == 12
    bot.proxy.on(lambda forward: json_reply({"error": {"code": "pvi-invalidresponse"}}), prop="pageviews")
    assert len(refreshed(bot, [99])[0]) == 60
