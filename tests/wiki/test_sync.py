import random
import time

import pytest

from dumpkit import box, dump, ingest, page, revision, rows, tables
from factwatch.wiki import channel
from wikikit.bot import LIST, town
from wikikit.dumps import exported, from_dump
from wikikit.proxy import Reply, json_reply
from wikikit.server import free_port

pytestmark = pytest.mark.wiki


def history(length, seed=1, start=1):
    """Updates, corrections in the prose, vandalism and reverts."""
    rng, texts = random.Random(seed), []
    for number in range(length):
        prose = f"\nThe town was founded in {1500 + number // 3} by traders from the north."
        texts.append(texts[-2] if number > 2 and rng.random() < 0.2 else town(rng.randrange(9), tail=prose))
    return [
        revision(start + number, text, day=number, comment=f"c{number}") for number, text in enumerate(texts)
    ]


def pages(bot):
    return dict(bot.sql("SELECT title, gone FROM pages"))


@pytest.mark.parametrize("cut_replies", [False, True])
def test_a_dump_the_api_and_half_of_each_give_the_same_rows(bot, wiki, no_account, cut_replies):
    early, other = history(120), history(5, seed=2, start=500)
    wiki.server.load(dump(page(1, "Aton", early[:55]), page(2, "Bton", other)))
    half = exported(wiki)
    wiki.server.load(dump(page(1, "Aton", early[55:])))
    hidden = wiki.ann.edit("Aton", town("Libel"), summary="Libel")
    wiki.ann.edit("Aton", town(77))
    wiki.admin.hide(hidden, what="content|comment|user")
    wiki.admin.move("Bton", "Btown", noredirect=1)
    if cut_replies:
        wiki.server.configure("$wgAPIMaxResultSize = 6000;")
    bot("sync")
    ingest(bot.folder / "half.db", half)
    bot("sync", "--db", "half.db")
    expected = from_dump(bot, wiki)
    assert len(expected["revisions"]) == 128 and expected["swaps"]
    assert tables(bot.db) == tables(bot.folder / "half.db") == expected


@pytest.mark.parametrize("depth", [1, 10, 60])
def test_backfill_stops_at_the_depth_and_can_be_deepened(bot, wiki, depth):
    wiki.server.load(dump(page(1, "Aton", history(70))))
    advice = bot("run", "--depth", depth).stdout
    assert bot.sql("SELECT count(*) FROM revisions") == [(depth,)] and f"--depth {4 * depth}" in advice
    bot("sync")
    assert tables(bot.db) == from_dump(bot, wiki) and not bot.sql("SELECT * FROM backfills")


def many_towns(wiki, count, edits=2):
    """In the category Towns. The last has the most figures."""

    def edits_of(number):
        figures = {f"rank{n}": n for n in range(3 * (number == count))}
        return [revision(edits * number + n, town(n, **figures), day=n) for n in range(edits)]

    wiki.server.load(dump(*(page(n, f"Town {n}", edits_of(n)) for n in range(1, count + 1))))
    return [f"Town {n}" for n in range(1, count + 1)]


@pytest.mark.parametrize("kind", ["category", "titles"])
def test_texts_come_first_and_history_follows_within_the_budget(bot, wiki, no_account, kind):
    titles = many_towns(wiki, 60)
    bot.configure(projects=[{kind: {"category": "Towns", "titles": titles}[kind]}], history_requests=40)
    assert "The history of 60 articles follows" in bot("sync").stderr
    assert len(bot.proxy.seen) <= 4
    assert bot.sql("SELECT count(*) FROM texts") == bot.sql("SELECT count(*) FROM backfills") == [(60,)]
    assert "The history of 20 articles follows" in bot("sync").stderr
    waiting = [title for [title] in bot.sql("SELECT title FROM pages JOIN backfills ON page_id = id")]
    assert waiting == titles[39:59]
    bot("sync")
    assert tables(bot.db) == from_dump(bot, wiki) and not bot.sql("SELECT * FROM backfills")


def test_pages_that_were_edited_once_share_a_request(bot, wiki):
    titles = many_towns(wiki, 5, edits=1)
    bot("sync")
    for title in [*titles, titles[0]]:
        wiki.ann.append(title, " More.")
    bot.proxy.seen.clear()
    assert "New revisions: 6." in bot("sync").stderr
    assert len([one for one in bot.proxy.seen if "rvslots" in one.parameters]) == 2
    assert tables(bot.db) == from_dump(bot, wiki)


def test_max_new_pages_leaves_the_rest_to_later_runs(bot, wiki):
    many_towns(wiki, 3)
    bot.configure(max_new_pages=2)
    assert "Articles: 2." in bot("sync").stderr
    assert "Articles: 3." in bot("sync").stderr


def test_a_dump_of_current_revisions_gets_its_history_from_the_wiki(bot, wiki):
    many_towns(wiki, 2, edits=3)
    (bot.folder / "titles.txt").write_text(bot("scope").stdout)
    ingest(bot.db, exported(wiki, "--current"), options=("--workers", 1, "--titles", "titles.txt"))
    assert bot.sql("SELECT depth FROM backfills") == [(1,), (1,)]
    assert "Articles: 2. New revisions: 4." in bot("sync").stderr
    assert tables(bot.db) == from_dump(bot, wiki)


@pytest.mark.parametrize(
    "scope", [{"category": "Towns"}, {"titles": ["Aton", "Bton", "Cton", "Dton", "Eton"]}]
)
def test_moves_deletions_redirects_and_returns(bot, wiki, scope):
    bot.configure(projects=[{"name": "Towns", **scope}])
    bot.towns("Aton", "Bton", "Cton", "Dton", "Eton")
    wiki.admin.move("Aton", "Atown")
    wiki.admin.move("Bton", "Btown", noredirect=1)
    wiki.admin.do("delete", title="Cton")
    wiki.ann.edit("Dton", "#REDIRECT [[Atown]]")
    wiki.admin.move("Eton", "User:Ann/Eton")
    bot("run", "--write")
    assert pages(bot) == {"Atown": 0, "Btown": 0, "Cton": 1, "Dton": 1, "Eton": 1}
    assert bot.listed() == ["Atown", "Btown"]
    wiki.admin.do("undelete", title="Cton")
    wiki.ann.edit("Dton", town())
    bot("run", "--write")
    assert bot.listed() == ["Atown", "Btown", "Cton", "Dton"]


def test_late_reverts_and_late_hiding(bot, wiki):
    wiki.ann.edit("Aton", town())
    wiki.ann.edit("Aton", town(2000))
    vandalism = wiki.ann.edit("Aton", town("Libel"), summary="More libel")
    bot("sync")
    assert [row["new"] for row in rows("changes")] == ["2000", "Libel"]
    wiki.ann.edit("Aton", town(2000))
    bot("sync")
    assert [row["new"] for row in rows("changes")] == ["2000"]
    wiki.admin.hide(vandalism, what="content|comment")
    bot("sync")
    assert b"ibel" not in bot.db.read_bytes() and tables(bot.db) == from_dump(bot, wiki)


def test_a_bot_that_was_off_for_two_months_misses_nothing(bot, wiki):
    edits = history(90)
    wiki.server.load(dump(page(1, "Aton", edits[:20])))
    bot("sync")
    wiki.server.load(dump(page(1, "Aton", edits[20:])))  # too old for recent changes
    bot.configure(depth=10)
    assert "New revisions: 70." in bot("sync").stderr
    assert tables(bot.db) == from_dump(bot, wiki)


def test_maxlag_429s_and_broken_replies_are_waited_out(bot, wiki, monkeypatch):
    wiki.ann.edit("Aton", town())
    pauses = []
    monkeypatch.setattr(channel, "sleep", pauses.append)

    def lagging(forward):
        wiki.server.configure("$wgHooks['ApiMaxLagInfo'][] = function ( &$info ) { $info['lag'] = 9; };")
        reply = forward()
        wiki.server.configure("")
        return reply

    for hook in (
        lagging,
        lambda forward: Reply(429, [("Retry-After", "42")], b"<html>Slow down</html>"),
        lambda forward: json_reply({"httpCode": 429}, 429),
        lambda forward: forward()._replace(missing=10),
        lambda forward: forward()._replace(body=b'{"query":{"pa'),
        lambda forward: Reply(503, [], b"Down"),
        lambda forward: None,
    ):
        bot.proxy.on(hook, prop="info|revisions")
    bot("sync")
    assert pauses == [5, 42, 4, 8, 16, 32, 60] and tables(bot.db) == from_dump(bot, wiki)
    bot.proxy.on(lambda forward: Reply(503, [], b"Down"), times=9, generator="categorymembers")
    assert "503" in bot("sync", ok=False).stderr.splitlines()[-1]


def test_a_wrong_address_fails_at_once(bot, wiki):
    started = time.monotonic()
    assert "HTTP 404" in bot("sync", "--wiki", f"{wiki.url}/w/api.php", ok=False).stderr
    assert (
        "cannot connect" in bot("sync", "--wiki", f"http://127.0.0.1:{free_port()}/api.php", ok=False).stderr
    )
    assert time.monotonic() - started < 10


def test_a_quiet_day_costs_a_few_requests_that_name_the_operator(bot, wiki, no_account):
    wiki.server.load(dump(*(page(n, f"Town {n}", [revision(n, town())]) for n in range(1, 61))))
    bot.configure(contact="Zoë {x} <zoe@example.org>")
    bot("run")
    bot.proxy.seen.clear()
    bot("run")
    assert not any("pageids" in one.parameters for one in bot.proxy.seen) and len(bot.proxy.seen) <= 12
    assert all("zoe@example.org" in one.headers["User-Agent"] for one in bot.proxy.seen)


def test_every_kind_of_scope(bot, wiki, no_account):
    wiki.ann.edit("Template:Infobox town", "A box")
    wiki.ann.edit("Template:Town", "#REDIRECT [[Template:Infobox town]]")
    wiki.ann.edit("Category:Villages", "[[Category:Towns]]")
    wiki.ann.edit("Category:Towns", "[[Category:Villages]]")
    wiki.ann.edit("Aton", town())
    wiki.ann.edit("Bton", box("Town", a=1) + "[[Category:Villages]]")
    wiki.ann.edit("Cton", "No box.")
    wiki.ann.edit("Old Cton", "#REDIRECT [[Cton]]")
    wiki.ann.edit("Talk:Cton", "{{WikiProject Towns}}[[Category:Rated]]")
    wiki.ann.edit("User:Ann", town())
    (bot.folder / "titles.txt").write_bytes(b"\xef\xbb\xbfaton\r\n\r\n* [[Old_Cton]]\r\nNowhere\r\na|b\r\n")
    for scope, titles in [
        ({"category": "category:towns"}, "Aton"),
        ({"category": "Towns", "subcategories": 5}, "Aton Bton"),
        ({"category": "Rated"}, "Cton"),
        ({"infobox": "{{town}}"}, "Aton Bton"),
        ({"banner": "Template:WikiProject Towns"}, "Cton"),
        ({"titles_file": "titles.txt"}, "Aton Cton"),
    ]:
        bot.configure(projects=[scope])
        result = bot("scope")
        assert result.stdout.split() == titles.split(), scope
    assert "Nowhere; A|b" in result.stderr
    assert "no PageAssessments" in bot("scope", "--wikiproject", "Towns", ok=False).stderr


def test_importance_comes_from_the_wikiproject_or_the_banner(bot, wiki):
    bot.towns("Aton", "Bton", "Cton")
    ids = dict(bot.sql("SELECT title, id FROM pages"))

    def reply(grades, **rest):
        members = [
            {"pageid": ids[t], "ns": 0, "title": t, "assessment": {"importance": g}}
            for t, g in grades.items()
        ]
        return lambda forward: json_reply(
            {"query": {"projects": {"Towns": members} if grades else {}}, **rest}
        )

    bot.proxy.on(
        reply({"Aton": "Low", "Bton": "Unknown"}, **{"continue": {"wppcontinue": "1"}}), wppprojects="Towns"
    )
    bot.proxy.on(reply({"Cton": "Top"}), wppcontinue="1")
    bot("run", "--write", "--wikiproject", "WikiProject Towns")
    assert bot.listed(LIST.replace("Towns", "WikiProject Towns")) == ["Cton", "Bton", "Aton"]
    bot.proxy.on(reply({}), wppprojects="Twons")
    assert "wikiproject Twons: it has no articles" in bot("run", "--wikiproject", "Twons", ok=False).stderr
    wiki.ann.edit("Template:Shell", "{{{1}}}")
    wiki.ann.edit("Talk:Aton", "{{Towns|importance=low}}")
    wiki.ann.edit("Talk:Bton", "{{Shell|{{Other|importance=low}}{{towns|importance= high }}}}")
    bot("run", "--write", "--banner", "Towns")
    assert bot.listed() == ["Bton", "Aton"] and "| High ||" in wiki.text(LIST)


@pytest.mark.parametrize("generator", [True, False])
def test_a_large_wikiproject_is_described_by_its_generator_or_else_by_id(bot, wiki, no_account, generator):
    wiki.server.load(dump(*(page(n, f"Town {n}", [revision(n, town())]) for n in range(1, 52))))
    info = wiki.person().query(
        generator="categorymembers", gcmtitle="Category:Towns", gcmlimit=99, prop="info"
    )
    bot.proxy.on(
        lambda forward: json_reply({"query": {"projects": {"T": info["pages"]}}}), list="projectpages"
    )
    bot.proxy.on(lambda forward: json_reply({"query": info}), times=generator, generator="projectpages")
    assert len(bot("scope", "--wikiproject", "T").stdout.splitlines()) == 51
    assert len([one for one in bot.proxy.seen if "pageids" in one.parameters]) == (0 if generator else 2)
