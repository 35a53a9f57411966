"""What administrators do to a history reaches the database, whether or not a log tells of it."""

import os
import random
import time
import zlib

import pytest

from dumpkit import dump, ingest, page, revision, rows, tables
from factwatch.store.database import open_database
from factwatch.store.history import visibility
from wikikit.bot import town
from wikikit.dumps import exported, from_dump

pytestmark = pytest.mark.wiki

SECRET = "A home address"


def holds_secret(bot):
    return SECRET.encode() in bot.db.read_bytes() or any(
        SECRET.encode() in zlib.decompress(text) for [text] in bot.sql("SELECT text FROM texts")
    )


def vandalised(wiki, title="Aton"):
    wiki.ann.edit(title, town())
    secret = wiki.ann.edit(title, town(SECRET), summary=SECRET)
    wiki.ann.edit(title, town(2000))
    return secret


def checked_at(bot):
    with open_database(bot.db) as db:
        return visibility.checked_at(db)


@pytest.mark.parametrize("suppress", ["no", "yes"])
@pytest.mark.parametrize("is_member", [True, False])
def test_a_hidden_or_suppressed_revision_leaves_the_database(bot, wiki, suppress, is_member):
    wiki.ann.edit("Bton", town())
    secret = vandalised(wiki)
    bot("sync")
    if not is_member:
        wiki.replace("Aton", "[[Category:Towns]]", "")
        bot("sync")
    assert holds_secret(bot)
    wiki.admin.hide(secret, what="content|comment", suppress=suppress)
    bot("sync")
    assert not holds_secret(bot)


@pytest.mark.parametrize("is_logged", [True, False])
def test_an_article_deleted_before_the_first_sync_leaves_it_and_no_old_dump_brings_it_back(
    bot, wiki, is_logged
):
    wiki.ann.edit("Bton", town())
    wiki.ann.edit("Aton", town(SECRET))
    ingest(bot.db, old := exported(wiki))
    assert holds_secret(bot) and not checked_at(bot)
    wiki.admin.do("delete", title="Aton")
    if not is_logged:
        wiki.server.sql("DELETE FROM logging")
    bot("sync")
    assert not holds_secret(bot) and abs(checked_at(bot) - time.time()) < 60
    ingest(bot.db, old)
    assert not holds_secret(bot) and bot.sql("SELECT title FROM pages WHERE gone") == [("Aton",)]


def test_a_page_that_is_gone_keeps_no_text_and_is_read_anew_when_it_returns(bot, wiki):
    wiki.ann.edit("Bton", town())
    vandalised(wiki)
    bot("sync")
    wiki.ann.edit("Aton", "#REDIRECT [[Bton]]")
    bot("sync")
    assert not holds_secret(bot) and bot.sql("SELECT count(*) FROM revisions") == [(1,)]
    wiki.ann.edit("Aton", town(3000))
    bot("sync")
    assert tables(bot.db) == from_dump(bot, wiki)


def test_a_long_round_goes_on_over_runs_and_recent_edits_are_checked_at_once(bot, wiki, no_account):
    texts = [town(SECRET if number == 110 else number) for number in range(1, 121)]
    wiki.server.load(dump(page(1, "Aton", [revision(n, text) for n, text in enumerate(texts, 1)])))
    fresh = vandalised(wiki, "Bton")
    ingest(bot.db, exported(wiki))
    [(old,), _] = bot.sql("SELECT revision FROM changes WHERE new = ? ORDER BY 1", SECRET)
    for one in old, fresh:
        wiki.admin.hide(one, what="content|comment", suppress="yes")
    bot.configure(hiding_requests=1)
    bot("sync")
    assert bot.sql("SELECT id FROM revisions WHERE hidden") == [(fresh,)]
    bot("sync")
    assert holds_secret(bot) and not checked_at(bot)
    bot("sync")
    assert not holds_secret(bot) and checked_at(bot)


def test_a_revision_that_is_shown_again_is_read_again(bot, wiki):
    secret = vandalised(wiki)
    wiki.admin.hide(secret)
    bot("sync")
    wiki.admin.do("revisiondelete", type="revision", ids=secret, show="content")
    bot("sync")
    assert [row["new"] for row in rows("changes")] == [SECRET, "2000"]


@pytest.mark.parametrize("way", ["mergehistory", "delete and restore", "import"])
def test_a_history_merge_is_read(bot, wiki, way):
    early, late = ([revision(n, town(n)) for n in numbers] for numbers in ((1, 2, 3), (4, 5)))
    wiki.server.load(dump(page(2, "Aton", late), *[page(1, "Old Aton", early)] * (way != "import")))
    bot("sync")
    if way == "mergehistory":
        wiki.admin.do("mergehistory", **{"from": "Old Aton", "to": "Aton"})
    elif way == "import":
        form = {"action": "import", "format": "json", "interwikiprefix": "old", "token": wiki.admin.token}
        files = {"xml": dump(page(1, "Aton", early))}
        assert "import" in wiki.admin.session.post(wiki.admin.api, form, files=files).json()
    else:
        wiki.admin.do("delete", title="Aton")
        wiki.admin.move("Old Aton", "Aton", noredirect=1)
        wiki.admin.do("undelete", title="Aton")
        wiki.ann.edit("Aton", town(5))
    bot("sync")
    assert [row["new"] for row in rows("changes", "--page", "Aton")][:4] == ["2", "3", "4", "5"]
    assert [row["page"] for row in rows("changes") if row["page"] != "Aton"] == []


def test_an_old_dump_undoes_no_move(bot, wiki):
    wiki.ann.edit("Bton", town())
    wiki.ann.edit("Aton", town())
    old = exported(wiki)
    bot("sync")
    wiki.admin.move("Aton", "Draft Aton", noredirect=1)
    wiki.replace("Draft Aton", "[[Category:Towns]]", "")  # so that its new revisions are never read
    bot("sync")
    ingest(bot.db, old)
    assert bot.sql("SELECT title FROM pages ORDER BY 1") == [("Bton",), ("Draft Aton",)]


def test_another_wiki_on_the_same_host_is_refused(bot, wiki, sister_wiki):
    for one in wiki, sister_wiki:
        one.ann.edit("Aton", town(one.server.port))
    bot("sync")
    before = tables(bot.db)
    assert "use one --db for each wiki" in bot("run", "--wiki", sister_wiki.server.api, ok=False).stderr
    assert tables(bot.db) == before


def test_a_second_config_and_a_broken_project_leave_other_projects_alone(bot, wiki):
    secret = vandalised(wiki)
    wiki.ann.edit("Bton", town().replace("Towns", "Villages"))
    bot("sync")
    bot("sync", "--category", "Villages")
    scopes = "SELECT scope FROM members ORDER BY 1"
    assert bot.sql(scopes) == [("category:Towns",), ("category:Villages",)]
    wiki.admin.hide(secret, what="content|comment")
    wiki.replace("Bton", "1,000", "5")
    broken = [{"titles_file": "lost.txt"}, {"category": "Empty"}, {"infobox": "a|b"}]
    bot.configure(projects=[*broken, {"category": "Villages"}])
    log = bot("sync", ok=False).stderr
    assert all(cause in log for cause in ("No such file", "has no articles", "not a valid page title"))
    assert "New revisions: 1." in log and not holds_secret(bot)
    with open_database(bot.db, write=True) as db, db.atomic():
        db.execute("UPDATE scopes SET listed_at = listed_at - 31 * 86400")
    bot("sync", "--category", "Villages")
    assert bot.sql(scopes) == [("category:Villages",)]


def live_rows(db):
    """Swaps are left out: those beside a revision that was hidden for a while need its neighbours' texts."""
    found = tables(db, ("pages", "texts", "changes"))
    return found | {"pages": [row for row in found["pages"] if not row[-1]]}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_after_any_events_the_database_agrees_with_a_new_dump(bot, wiki, seed):
    rng, titles = random.Random(seed), ["Aton", "Bton"]
    wiki.ann.edit("Keeps the category filled", town())
    dumps, deleted = [], set()

    def change_visibility(title, how):
        if older := wiki.history(title)[1:]:
            options = {how: "content", "suppress": rng.choice(["yes", "no"]) if how == "hide" else "no"}
            wiki.admin.do("revisiondelete", type="revision", ids=rng.choice(older)["revid"], **options)

    for step in range(40):
        title, event = rng.choice(titles), rng.randrange(12)
        exists = wiki.text(title) is not None
        if event == 0 and exists:
            wiki.admin.do("delete", title=title)
            deleted.add(title)
        elif event == 1 and title in deleted:
            wiki.admin.do("undelete", title=title)
            deleted.remove(title)
        elif event == 2 and exists:
            titles[titles.index(title)] = f"Town {step}"
            wiki.admin.move(title, f"Town {step}", noredirect=1)
        elif event in (3, 4):
            change_visibility(title, "hide" if event == 3 else "show")
        elif event == 5:
            dumps.append(exported(wiki))
            ingest(bot.db, rng.choice(dumps))
        elif event in (6, 7):
            bot("sync")
        else:
            wiki.ann.do("edit", title=title, text=town(rng.randrange(4), tail=str(step // 8)))
    bot("sync")
    ingest(bot.folder / "new.db", exported(wiki))
    assert live_rows(bot.db) == live_rows(bot.folder / "new.db")
