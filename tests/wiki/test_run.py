"""The daily job from end to end, on the demo's history, with nothing put in by hand."""

import pytest

from dumpkit import rows
from factwatch.tasks.demo import made_up
from wikikit.bot import HOME, IGNORE, LINKS
from wikikit.server import BOT, BOT_PASSWORD

pytestmark = pytest.mark.wiki
TOWNS = f"{HOME}/Infobox town"


@pytest.fixture
def demo(bot, wiki):
    wiki.server.load("".join(made_up.dump()))
    bot.configure(projects=[{"infobox": "Infobox town"}])


def test_a_first_dry_run_from_one_command_line(bot, wiki, demo, no_account):
    (bot.folder / "factwatch.yaml").unlink()
    (bot.folder / "few.txt").write_text("Fableton\nFibton\nMythton\n")
    first = "run", "--wiki", bot.settings["wiki"], "--contact", "User:Ann"
    shown = bot(*first, "--titles", "few.txt").stdout
    assert "Held back: its rule held in" in shown
    assert "more history" in shown
    shown = bot(*first, "--infobox", "Infobox town", "--diff").stdout
    assert (
        "+++ User:YourBot/factwatch/Infobox town" in shown and "+| [[:Mockford]] || population_year" in shown
    )
    assert not bot.proxy.sent(action="edit") and not bot.proxy.sent(action="login")
    requests = len(bot.proxy.seen)
    assert "| [[:Mockford]] ||" in bot("publish").stdout and len(bot.proxy.seen) == requests


def test_a_finding_is_listed_fixed_and_reported(bot, wiki, demo):
    bot("run", "--write")
    assert sorted(bot.listed(TOWNS)) == sorted(row["page"] for row in rows("stale"))
    assert {"Mockford", "Shamwick"} <= set(bot.listed(TOWNS))
    bot("run", "--write")
    assert wiki.bot_edits() == [IGNORE, LINKS, TOWNS]
    wiki.replace("Mockford", "population_year = 2023", "population_year = 2024")
    bot("run", "--write")
    assert "Mockford" not in bot.listed(TOWNS) and "'''1''' ([[:Mockford]])" in wiki.text(TOWNS)
    assert [outcome for [outcome] in bot.sql("SELECT outcome FROM runs")] == ["ok"] * 3


def test_the_account_can_come_from_user_config(bot, wiki, no_account, request):
    sample = (request.config.rootpath / "user-config.py.sample").read_text()
    (bot.folder / "user-config.py").write_text(sample.replace("ExampleBot", BOT))
    (bot.folder / "user-password.py").write_text(f"('{BOT}', BotPassword('factwatch', '{BOT_PASSWORD}'))\n")
    bot.towns("Aton")
    process = bot.start("publish", "--write")
    assert process.wait() == 0, process.communicate()
    assert len(wiki.bot_edits()) == 3
    (bot.folder / "user-config.py").write_text(f"usernames['*']['*'] = '{BOT}'")
    assert "--write needs the bot's account" in bot.start("publish", "--write").communicate()[1]


def test_oauth_signs_each_request(bot, monkeypatch):
    """The test wiki has no OAuth extension, so it then takes the bot for a stranger."""
    for name in ("CONSUMER_TOKEN", "CONSUMER_SECRET", "ACCESS_TOKEN"):
        monkeypatch.setenv(f"FACTWATCH_{name}", name.lower())
    assert "also needs FACTWATCH_ACCESS_SECRET" in bot("sync", ok=False).stderr
    monkeypatch.setenv("FACTWATCH_ACCESS_SECRET", "access_secret")
    assert f"takes the bot for 127.0.0.1, not {BOT}" in bot.start("sync").communicate()[1]
    [request] = bot.proxy.seen
    assert 'oauth_token="access_token"' in request.headers["Authorization"] and "secret" not in str(request)
