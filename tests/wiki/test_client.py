"""Connections: accounts, manners, and what they leave of the calling program."""

import subprocess
import sys
import time

import pytest

from factwatch import web
from factwatch.config import Config
from factwatch.errors import FactwatchError
from factwatch.wiki import articles, channel, search
from factwatch.wiki.client import connect, visit
from factwatch_models.wikitext.titles import TitleRule
from wikikit.bot import town
from wikikit.proxy import Reply, json_reply
from wikikit.server import BOT, BOT_PASSWORD, ROOT

pytestmark = pytest.mark.wiki

CONTACT = "operator@example.org"
FAST = 600_000


@pytest.fixture
def api(bot):
    return bot.settings["wiki"]


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(channel, "sleep", (seen := []).append)
    return seen


def who(wiki):
    return wiki.call("query", meta="userinfo")["query"]["userinfo"]


def test_a_visitor_is_never_logged_in_and_leaves_the_login_alone(bot, api, sister_wiki):
    with connect(Config(api, CONTACT)) as own, visit(api, CONTACT) as visitor:
        with visit(sister_wiki.server.api, CONTACT) as sister:
            assert who(sister)["anon"] and (sister.language, own.language) == ("de", "en")
        assert who(visitor)["anon"] and "Cookie" not in bot.proxy.seen[-1].headers
        with pytest.raises(FactwatchError, match="write action"):
            visitor.call("edit", title="Aton", text="x", token="+\\")
        assert who(own)["name"] == BOT and len(bot.proxy.sent(action="login")) == 1
    assert not bot.proxy.sent(action="edit")


def test_reads_are_gets_unless_they_are_too_long(bot, api):
    with visit(api, CONTACT) as wiki:
        for length in 5, 200:
            wiki.call("query", titles=[f"{n}{'é' * (length // 2)}" for n in range(20)])
    assert [one.method for one in bot.proxy.seen] == ["GET", "POST"]


CALLER = """
import logging, os, signal, warnings
import pywikibot
from pywikibot.comms import http
from pathlib import Path
from factwatch import yaml_file
from factwatch.config import Config
from factwatch.tasks.session import open_session
from factwatch.tasks.sync.sync import sync

def state():
    settings = {key: repr(value) for key, value in vars(pywikibot.config).items() if key[0] != "_"}
    logger = logging.getLogger("pywiki")
    hooks = warnings.showwarning, signal.getsignal(signal.SIGTERM), pywikibot.logging.logoutput
    network = http.session, list(http.cookie_jar)
    return settings, dict(os.environ), network, logger.disabled, logger.handlers[:], hooks

before = state()
with open_session(Path("factwatch.db"), yaml_file.read(Path("factwatch.yaml"), Config), "sync") as session:
    sync(session)
    assert session.wiki.logged_in and state() == before
assert state() == before
"""


def test_a_program_that_uses_pywikibot_itself_keeps_its_settings(bot, wiki, monkeypatch):
    """The account comes from the sample's user-config.py."""
    wiki.ann.edit("Aton", town())
    monkeypatch.delenv("FACTWATCH_USERNAME")
    monkeypatch.delenv("FACTWATCH_PASSWORD")
    sample = (ROOT / "user-config.py.sample").read_text().replace("ExampleBot", BOT)
    (bot.folder / "user-config.py").write_text(sample + "\nsimulate = True\nmax_retries = 3\n")
    (bot.folder / "user-password.py").write_text(f'("{BOT}", BotPassword("factwatch", "{BOT_PASSWORD}"))')
    done = subprocess.run([sys.executable, "-c", CALLER], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {path.name.partition(".")[0] for path in bot.folder.iterdir()} == {
        "factwatch",
        "user-config",
        "user-password",
    }


# MediaWiki's OAuth extension is not packaged. This takes the header as the extension would.
TOKEN_SESSIONS = """
class TokenSessions extends MediaWiki\\Session\\ImmutableSessionProviderWithCookie {
    public function provideSessionInfo( $request ) {
        $header = (string)$request->getHeader( 'Authorization' );
        if ( $header !== 'Bearer a.b.c' && !str_contains( $header, 'oauth_token="a.b.c"' ) ) return null;
        $user = MediaWiki\\Session\\UserInfo::newFromName( 'TestBot', true );
        $id = $this->hashToSessionId( 'token' );
        return new MediaWiki\\Session\\SessionInfo(
            100, [ 'provider' => $this, 'id' => $id, 'userInfo' => $user, 'persisted' => true ]
        );
    }
}
$wgSessionProviders[] = [ 'class' => 'TokenSessions' ];
"""


@pytest.mark.parametrize(
    "others", [(), ("CONSUMER_TOKEN", "CONSUMER_SECRET", "ACCESS_SECRET")], ids=["2.0", "1.0a"]
)
def test_oauth_saves_without_a_password(bot, wiki, monkeypatch, others):
    wiki.server.configure(TOKEN_SESSIONS)
    monkeypatch.delenv("FACTWATCH_PASSWORD")
    monkeypatch.setenv("FACTWATCH_USERNAME", BOT)
    for name in "ACCESS_TOKEN", *others:
        monkeypatch.setenv(f"FACTWATCH_{name}", "a.b.c\n")
    with connect(Config(bot.settings["wiki"], CONTACT), write=True) as own:
        token = own.call("query", meta="tokens")["query"]["tokens"]["csrftoken"]
        own.call("edit", title=f"User:{BOT}", text="Hello", token=token)
        with visit(own.api_url, CONTACT) as visitor:
            assert who(visitor)["anon"]
    assert wiki.bot_edits() == [f"User:{BOT}"] and not bot.proxy.sent(action="login")
    monkeypatch.setenv("FACTWATCH_ACCESS_TOKEN", "expired")
    log = bot("sync", ok=False).stderr
    assert "takes the bot for" in log and "expired" not in log


def test_half_of_oauth_is_named(bot, monkeypatch):
    monkeypatch.setenv("FACTWATCH_CONSUMER_TOKEN", "x")
    assert "also needs FACTWATCH_CONSUMER_SECRET" in bot("sync", ok=False).stderr


@pytest.mark.parametrize(("on_toolforge", "rests"), [(False, 1), (True, 0)])
def test_a_slow_request_to_wikimedia_is_followed_by_a_rest(
    bot, api, monkeypatch, pauses, on_toolforge, rests
):
    monkeypatch.setattr(web, "is_wikimedia", lambda url: True)
    monkeypatch.setattr(channel, "_SLOW_SECONDS", 0.2)
    monkeypatch.setenv("TOOL_DATA_DIR", "/") if on_toolforge else monkeypatch.delenv("TOOL_DATA_DIR", False)
    for seconds in 0, 0.3, 0:
        bot.proxy.on(lambda forward, seconds=seconds: time.sleep(seconds) or json_reply({"query": {}}))
    with visit(api, "User:Ann", per_minute=FAST) as wiki:
        for _ in range(3):
            wiki.call("query")
    assert sum(4 < pause <= 5 for pause in pauses) == rests


def test_a_403_shows_its_reason_and_is_not_repeated(bot, wiki):
    wiki.ann.edit("Aton", town())
    body = b"<html><style>p {}</style><p>Please respect our robot policy &amp; write to us.</p></html>"
    bot.proxy.on(lambda forward: Reply(403, [], body), times=2, generator="categorymembers")
    assert "HTTP 403: Please respect our robot policy & write to us." in bot("sync", ok=False).stderr
    assert len(bot.proxy.sent(generator="categorymembers")) == 1


def test_a_busy_search_is_asked_again_and_then_given_up_as_busy(bot, api, pauses):
    busy = json_reply({"error": {"code": "cirrussearch-too-busy-error", "info": "Try later"}})
    find = search.searcher(api, CONTACT, per_minute=FAST)
    bot.proxy.on(lambda forward: busy, times=2)
    assert find("anything") == [] and pauses[-2:] == [1, 2]
    bot.proxy.on(lambda forward: busy, times=4)
    with pytest.raises(channel.Busy):
        find("anything")


def test_articles_by_typed_title(api, wiki):
    wiki.ann.edit("New Aton", town(1))
    newest = wiki.ann.edit("New Aton", town(2))
    wiki.ann.edit("Aton", "#REDIRECT [[New Aton]]")
    wiki.ann.edit("თბილისი", town(3))
    typed = [
        "new_Aton",
        "[[aton|it]]",
        f"{wiki.url}/index.php?title=Aton",
        "თბილისი",
        "Nowhere",
        "a|b",
        "User:Ann",
    ]
    with visit(api, CONTACT) as site:
        found = articles.by_title(site, typed)
    assert list(found) == typed[:4]
    assert {(one.title, one.revision.id, one.revision.text) for one in list(found.values())[:3]} == {
        ("New Aton", newest, town(2))
    }


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ("", TitleRule("en")),
        ("$wgLanguageCode = 'tr';", TitleRule("tr")),
        ("$wgCapitalLinks = false;", TitleRule("en", is_case_sensitive=True)),
    ],
)
def test_titles_are_spelled_as_the_wiki_spells_them(api, wiki, settings, rule):
    wiki.server.configure(settings)
    typed = [
        "istanbul",
        "ılgaz",
        "თბილისი",
        "ǆep",
        "élan_ vital",
        "\u200eiPod\u200f",
        "москва#История",
        "e\u0301",
    ]
    with visit(api, CONTACT, per_minute=FAST) as site:
        assert site.title_rule() == rule
        for one in typed:
            [page] = site.pages(titles=[one])
            assert site.title(one) == page["title"]
