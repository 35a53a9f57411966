"""The guards around every save."""

import re
import signal
import threading
import time
import unicodedata
from itertools import pairwise

import pytest

from wikikit.bot import APPROVAL, HOME, IGNORE, LINKS, LIST, SHUTOFF, town
from wikikit.proxy import Reply, json_reply
from wikikit.server import BOT, BOT_PASSWORD

pytestmark = pytest.mark.wiki


def before(action):
    """A hook that lets something happen while the request is on its way."""
    return lambda forward: (action(), forward())[1]


def test_a_dry_run_needs_no_account_and_shows_what_write_then_saves(bot, wiki, monkeypatch):
    bot.allow_notices()
    bot.configure(bot=BOT, marks=True)
    bot.towns("Aton")
    with monkeypatch.context() as patch:
        patch.delenv("FACTWATCH_USERNAME")
        patch.delenv("FACTWATCH_PASSWORD")
        shown = bot("run", "--diff").stdout
        assert "--write needs the bot's account" in bot.write(ok=False).stderr
    assert not bot.proxy.sent(action="edit")
    assert [bot.sql(f"SELECT * FROM {name}") for name in ("posts", "notices", "listed", "own_lines")] == [
        []
    ] * 4
    bot.write()
    assert re.findall(r"(?m)^\+\+\+ (.*)\t", shown) == wiki.bot_edits() and len(wiki.bot_edits()) == 5
    assert all(f"\n+{line}\n" in shown for line in wiki.text(LIST).split("\n"))


@pytest.mark.parametrize(
    ("title", "approval", "cause"),
    [
        ("Aton", APPROVAL, "never edits"),
        ("Template:Stale", APPROVAL, "never edits"),
        ("Project:Stale", "", "names no `approval`"),
        (f"User:{BOT}2/list", "", "names no `approval`"),
        ("Project:Stale", "pending", "is no page of this wiki"),
    ],
)
def test_it_stays_out_of_articles_and_in_its_user_space(bot, wiki, title, approval, cause):
    bot.allow_notices()
    bot.towns("Aton")
    bot.configure(approval=approval, projects=[{"category": "Towns", "list_page": title}])
    assert cause in bot.write(ok=False).stderr
    assert wiki.bot_edits() == [IGNORE]


def test_an_approval_that_is_no_page_is_told_once(bot, wiki):
    projects = [{"category": "Towns", "talk_notices": True}, {"titles": ["Aton"], "list_page": "Project:A"}]
    bot.configure(approval=APPROVAL, projects=projects)
    bot.towns("Aton", "Bton", "Cton")
    log = bot.write(ok=False).stderr
    assert log.count("`approval`") == 1 and f"{APPROVAL}, is no page of this wiki" in log
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST]


def test_a_bot_password_without_its_suffix_gets_a_hint(bot, monkeypatch):
    monkeypatch.setenv("FACTWATCH_USERNAME", BOT)
    assert f"the user name is {BOT}@SUFFIX" in bot.run(ok=False).stderr


def test_an_approval_opens_project_pages_but_a_move_opens_no_article(bot, wiki):
    bot.allow_notices()
    bot.configure(projects=[{"category": "Towns", "list_page": "project:stale"}])
    bot.towns("Aton")
    bot.write()
    assert f"[[{APPROVAL}|factwatch]]" in wiki.history("Project:Stale")[0]["comment"]
    wiki.admin.move("Project:Stale", "Stale")
    bot.towns("Bton")
    assert "never edits" in bot.write(ok=False).stderr
    assert bot.listed("Stale") == ["Aton"]


def test_the_shut_off_page_is_read_before_each_save(bot, wiki):
    bot.towns("Aton")
    bot.proxy.on(before(lambda: wiki.ann.edit(SHUTOFF, "Stop, please.")), action="edit")
    assert "shut off" in bot.write(ok=False).stderr
    assert wiki.bot_edits() == [IGNORE]
    wiki.ann.edit(SHUTOFF, "")
    bot.write()
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST]


def test_the_caps_and_the_edit_rate_hold_across_runs(bot, wiki):
    bot.allow_notices()
    bot.configure(max_edits=2, trial_edits=3, edit_seconds=1)
    bot.towns("Aton", "Bton")
    assert "Reached max_edits" in bot.write().stderr
    assert len(wiki.bot_edits()) == 2
    for _ in range(2):
        assert "the trial's 3 edits are made" in bot.write(ok=False).stderr
        assert len(wiki.bot_edits()) == 3
    assert all(late.time - early.time >= 1 for early, late in pairwise(bot.proxy.sent(action="edit")))


@pytest.mark.parametrize("exists", [True, False])
def test_a_persons_edit_between_read_and_save_is_kept(bot, wiki, exists):
    bot.towns("Aton")
    if exists:
        wiki.ann.edit(LIST, "A lead.")
    bot.proxy.on(before(lambda: wiki.ann.edit(LIST, "A better lead.")), action="edit", title=LIST)
    bot.write()
    assert wiki.text(LIST).startswith("A better lead.") and bot.listed() == ["Aton"]


def test_a_page_that_is_deleted_between_read_and_save_is_not_made_again(bot, wiki):
    bot.towns("Aton")
    bot.write()
    bot.towns("Bton")
    bot.proxy.on(before(lambda: wiki.admin.do("delete", title=LIST)), action="edit")
    assert "was deleted" in bot.write(ok=False).stderr
    assert wiki.text(LIST) is None


@pytest.mark.parametrize("stored", [True, False])
def test_a_lost_reply_makes_one_post(bot, wiki, stored):
    bot.allow_notices()
    wiki.ann.edit("Talk:Bton", "Old talk.")
    bot.towns("Aton", "Bton")
    bot.proxy.on(lambda forward: stored and forward() and None, action="edit", title="Talk:Aton")
    bot.proxy.on(
        lambda forward: (stored and forward(), Reply(504, [], b"Late"))[1], action="edit", title="Talk:Bton"
    )
    bot.write()
    bot.write()
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST, "Talk:Aton", "Talk:Bton"]
    assert bot.sql("SELECT state, count(*) FROM posts GROUP BY 1") == [("saved", 5)]


@pytest.mark.parametrize(
    ("number", "stored"), [(signal.SIGKILL, True), (signal.SIGKILL, False), (signal.SIGTERM, True)]
)
def test_a_kill_between_saving_and_recording_makes_one_post(bot, wiki, number, stored):
    bot.allow_notices()
    bot.towns("Aton")

    def kill(forward):
        if stored:
            forward()
        process.send_signal(number)
        process.wait()

    bot.proxy.on(kill, action="edit", title="Talk:Aton")
    process = bot.start("publish", "--write")
    process.communicate()
    assert process.returncode != 0
    if stored:
        wiki.ann.edit("Talk:Aton", "")
    bot.write()
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST, "Talk:Aton"]
    assert bot.sql("SELECT outcome FROM runs")[1:] == [
        ("killed" if number == signal.SIGKILL else "stopped",),
        ("ok",),
    ]


def test_sigterm_ends_a_waiting_run_at_once_and_a_second_writer_is_refused(bot):
    bot.towns("Aton")
    waiting = threading.Event()
    bot.proxy.on(lambda forward: waiting.set() or Reply(429, [("Retry-After", "300")], b""), list="logevents")
    process = bot.start("run", "--write")
    assert waiting.wait(60)
    assert "another factwatch command is writing" in bot("run", ok=False).stderr
    started = time.monotonic()
    process.terminate()
    _, log = process.communicate()
    assert time.monotonic() - started < 5 and process.returncode == 1
    assert log.splitlines()[-1].startswith("Error: stopped by SIGTERM")
    bot("run")


def test_a_finding_is_checked_against_the_live_page_up_to_the_save(bot, wiki):
    bot.towns("Aton", "Bton", "Cton", "Dton", "Eton", "Fton", "Gton")
    wiki.replace("Aton", "2010", "2020")
    wiki.replace("Bton", "1,000", "900")  # what the finding rests on
    wiki.admin.do("delete", title="Cton")
    wiki.ann.edit("Dton", "#REDIRECT [[Eton]]")
    wiki.admin.move("Eton", "New Eton")
    bot.proxy.on(before(lambda: wiki.replace("Fton", "2010", "2020")), action="edit", title=IGNORE)
    bot.write()
    assert bot.listed() == ["New Eton", "Gton"] and len(wiki.history(LIST)) == 1


def test_no_text_comes_from_a_hidden_revision(bot, wiki):
    wiki.ann.edit("Bton", town())
    secret = wiki.ann.edit("Aton", town(population="A home address"), summary="New")
    wiki.ann.edit("Aton", town())
    bot.find("Aton", "Bton")
    wiki.admin.hide(secret, suppress="yes")  # which no public log shows
    bot.write()
    assert bot.listed() == ["Bton"]
    assert bot.sql("SELECT id FROM revisions WHERE hidden") == [(secret,)]
    assert b"A home address" not in bot.db.read_bytes()


def test_a_block_stops_the_run(bot, wiki):
    bot.allow_notices()
    bot.towns("Aton")
    wiki.admin.do("block", user=BOT)
    assert "blocked" in bot.write(ok=False).stderr
    assert len(bot.proxy.sent(action="edit")) == 1


def test_a_protected_page_stops_no_other(bot, wiki):
    bot.allow_notices()
    bot.towns("Aton", "Bton")
    for title in (LIST, "Talk:Aton"):
        wiki.admin.do("protect", title=title, protections="create=sysop")
    log = bot.write(ok=False).stderr
    assert "Skipped: cannot save Talk:Aton" in log and f"Error: cannot save {LIST}" in log
    assert wiki.bot_edits() == [IGNORE, LINKS, "Talk:Bton"]


def test_a_filters_warning_is_not_overridden(bot, wiki):
    wiki.server.configure(
        "$wgHooks['EditFilterMergedContent'][] = function ( $context, $content, $status ) {"
        "if ( $context->getUser()->getName() != 'TestBot' ) return true;"
        "$status->fatal( ApiMessage::create( 'edit', 'abusefilter-warning' ) );"
        "$status->value = EditPage::AS_HOOK_ERROR_EXPECTED; return false; };"
    )
    bot.towns("Aton")
    assert "abusefilter-warning" in bot.write(ok=False).stderr
    assert [one.parameters["title"] for one in bot.proxy.sent(action="edit")] == [IGNORE, LINKS, LIST]


def test_an_expired_login_and_a_lagging_wiki_only_delay_a_save(bot, wiki):
    bot.towns("Aton")
    log_out = before(lambda: wiki.server.sql("DELETE FROM objectcache", database="wikicache"))
    bot.proxy.seen.clear()
    bot.proxy.on(log_out, prop="info|revisions", titles=IGNORE)
    bot.proxy.on(log_out, action="edit", title=IGNORE)
    bot.proxy.on(
        lambda forward: json_reply({"error": {"code": "maxlag", "info": ""}}), action="edit", title=LIST
    )
    bot.write()
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST] and len(bot.proxy.sent(action="login")) == 3


def test_a_wrong_password_is_one_line_and_no_secret_is_kept(bot, monkeypatch):
    bot.towns("Aton")
    bot.write()
    monkeypatch.setenv("FACTWATCH_PASSWORD", wrong := "v" * 32)
    process = bot.start("run", "--write")
    _, log = process.communicate()
    assert process.returncode == 1 and log.startswith("Error: cannot log in") and log.count("\n") == 1
    assert {path.name for path in bot.folder.iterdir()} == {
        "factwatch.yaml",
        "factwatch.db",
        "factwatch.db.lock",
        "suspects.json",
    }
    assert not any(secret in log + bot.db.read_text("latin-1") for secret in (wrong, BOT_PASSWORD))


def test_values_stay_text(bot, wiki):
    values = [
        "&#126;&#126;&#126;&#126; &#123;&#123;subst:CURRENTYEAR&#125;&#125;",
        "&#91;&#91;Category:Trap]] &#123;&#123;nobots&#125;&#125; __NOINDEX__ ISBN 0306406152",
        "&lt;/nowiki>&lt;!-- factwatch:end --> &#124;&#124; &#39;&#39;&#39;b",
        "e&#769; http&#58;//spam.example/x",
    ]
    titles = ["A=b & c?", "Don''t", "100% -x", "É/ü"]
    for title, value in zip(titles, values, strict=True):
        wiki.ann.edit(title, town(population=value, year=value, **{"__TOC__ ~~": 1}))
    with pytest.raises(AssertionError, match="spamblacklist"):
        wiki.ann.edit("Spam", "http://spam.example/x")
    bot.allow_notices()
    bot.find(*titles)
    bot.write()
    for title in (LIST, *(f"Talk:{title}" for title in titles)):
        page, text = wiki.parse(title), wiki.text(title)
        assert not page["categories"] and not page["properties"]
        assert {template["title"] for template in page["templates"]} <= {LINKS}
        assert not any("spam" in link for link in page["externallinks"])
        assert "BookSources" not in page["text"] and text.count("(UTC)") == (title != LIST)
        assert text == unicodedata.normalize("NFC", text)
    assert wiki.parse(LIST)["text"].count("<td") == 4 * len(titles)
    assert sorted(bot.listed()) == sorted(titles)
    edits = wiki.bot_edits()
    bot.write()
    assert len(bot.proxy.sent(action="edit")) == len(edits) == 7


def test_two_things_cannot_share_a_page(bot):
    bot.configure(
        projects=[{"category": "Towns", "list_page": f"{HOME}/shutoff".lower().replace("testbot", BOT)}]
    )
    assert "for two things" in bot("run", ok=False).stderr


def test_without_an_account_the_list_page_tells_the_bots_name(bot, no_account):
    bot.configure(projects=[{"category": "Towns", "list_page": LIST}])
    bot.towns("Aton")
    assert re.findall(r"(?m)^\+\+\+ (.*)\t", bot("run", "--diff").stdout) == [IGNORE, LINKS, LIST]


def test_a_talk_page_near_the_size_limit_is_skipped(bot, wiki):
    bot.allow_notices()
    wiki.ann.edit("Talk:Aton", f"<!--{'x' * 1_999_500}-->")
    bot.towns("Aton")
    assert "Skipped: Talk:Aton would be over" in bot.write().stderr
    assert wiki.bot_edits() == [IGNORE, LINKS, LIST]
