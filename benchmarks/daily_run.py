"""Requests and memory of `run`, on a real MediaWiki on loopback: python benchmarks/daily_run.py [STEP]...

The wiki holds 10,000 real English articles: those of en-mixed, and as many of them again as that needs,
under a second title. Each has a one-line revision before its text. A proxy counts the requests. The wiki
has no PageAssessments or PageViewInfo, so the proxy answers for those. It needs `make test-needs`.
first: the first dry run without an account, for each kind of scope.
later: the next run, which reads history; quiet days; and a day on which 1% of the articles were edited.
stop: how long the first run takes to end after SIGTERM.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from common import FACTWATCH, HISTORIES, SCRATCH, measure
from dumpkit import dump, page, revision
from factwatch.dumps.current import open_current
from factwatch.titles import is_title
from wikikit import server
from wikikit.bot import Bot
from wikikit.people import TestWiki
from wikikit.proxy import json_reply, proxy

ARTICLES = HISTORIES.with_name("articles") / "en-mixed.xml.7z"
SIZE = 10_000
NAME = "Watched"  # of the category, the banner and the WikiProject
SETTINGS = "$wgExtensionCredits['other'][] = [ 'name' => 'PageViewInfo' ];"


def articles():
    for turn in count(1):
        with open_current(ARTICLES, lambda title: is_title(title) and ":" not in title) as real:
            for head, newest in real.articles:
                yield f"{head.title} ({turn})" if turn > 1 else head.title, newest.text


def fill(wiki):
    """Importing takes minutes, so the wiki's database is kept in the scratch folder."""
    if not (kept := SCRATCH / "daily-wiki").exists():
        head, tail = dump("@").split("@")
        with Path("wiki.xml").open("w") as file:  # in pieces: a child's peak memory starts from its parent's
            file.write(head)
            for number, (title, text) in enumerate(islice(articles(), SIZE + 50), 1):  # a few titles clash
                file.write(page(number, title, [revision(1, "A stub."), revision(2, text)]))
                file.write(page(number, f"Talk:{title}", [revision(1, f"{{{{{NAME}|importance=low}}}}")], 1))
            file.write(tail)
        wiki.server.maintenance("importDump", "--quiet", "--no-updates", "--username-prefix", "", "wiki.xml")
        wiki.server.sql(
            "INSERT INTO categorylinks (cl_from, cl_to, cl_sortkey, cl_timestamp) "
            "SELECT page_id, ?, page_title, page_touched FROM page WHERE page_namespace = 0 AND page_id > 1 "
            "ORDER BY page_id LIMIT ?",
            NAME,
            SIZE,
        )
        wiki.server.sql("INSERT INTO linktarget VALUES (1000, 10, ?)", NAME)
        wiki.server.sql(
            "INSERT INTO templatelinks (tl_from, tl_from_namespace, tl_target_id) "
            "SELECT page_id, 1, 1000 FROM page WHERE page_namespace = 1 "
            "AND page_title IN (SELECT cl_sortkey FROM categorylinks)"
        )
        SCRATCH.mkdir(exist_ok=True)
        wiki.server.keep(kept)
    wiki.server.restore(kept)
    wiki.server.configure(SETTINGS)
    members = "SELECT page_id, page_title FROM page JOIN categorylinks ON cl_from = page_id WHERE cl_to = ?"
    return dict(wiki.server.sql(members, NAME))


def stand_in(bot, titles, per_request):
    """Answers as PageAssessments and PageViewInfo would."""

    def assessments(forward):
        asked = bot.proxy.seen[-1].parameters
        start = int(asked.get("wppcontinue", 0))
        part = list(titles)[start : start + per_request]
        rest = {"continue": {"wppcontinue": start + per_request}} if start + per_request < len(titles) else {}
        if "list" in asked:
            return json_reply(
                {"query": {"projects": {NAME: [{"pageid": id_, "ns": 0} for id_ in part]}}, **rest}
            )
        batches = ("|".join(map(str, part[at : at + 50])) for at in range(0, len(part), 50))
        info = [one for ids in batches for one in bot.wiki.person().query(pageids=ids, prop="info")["pages"]]
        return json_reply({"query": {"pages": info}, **rest})

    def views(forward):
        ids = map(int, bot.proxy.seen[-1].parameters["pageids"].split("|"))
        return json_reply({"query": {"pages": [{"pageid": id_, "pageviews": {"day": id_}} for id_ in ids]}})

    bot.proxy.hooks.clear()
    for module in "list", "generator":
        bot.proxy.on(assessments, times=SIZE // per_request, **{module: "projectpages"})
    bot.proxy.on(views, times=100, prop="pageviews")


def cost(label, bot, titles, *, account=False, write=False):
    os.environ["FACTWATCH_USERNAME"] = f"{server.BOT}@factwatch" * account
    os.environ["FACTWATCH_PASSWORD"] = server.BOT_PASSWORD * account
    stand_in(bot, titles, 5000 if account else 500)
    bot.proxy.seen.clear()
    took = measure(*FACTWATCH, "run", *["--write"] * write)
    keys = "generator", "list", "prop", "meta", "action"
    kinds = Counter(next(filter(None, map(one.parameters.get, keys))) for one in bot.proxy.seen)
    [[found]] = bot.sql("SELECT count(*) FROM findings WHERE outcome = 'open'")
    print(f"{label}: {kinds.total()} requests, {took.megabytes:.0f} MiB, {took.cpu:.0f} s of CPU")
    print(f"  {found:,} open findings; {dict(kinds.most_common(6))}", flush=True)


def scopes(titles):
    Path("titles.txt").write_text("\n".join(titles.values()), encoding="utf-8")
    return {"wikiproject": NAME, "banner": NAME, "titles_file": "titles.txt", "category": NAME}


def first(bot, titles):
    for kind, name in scopes(titles).items():
        bot.db.unlink(missing_ok=True)
        bot.configure(projects=[{kind: name}])
        cost(f"First run on {len(titles):,} articles by {kind}", bot, titles)


def later(bot, titles):
    if not bot.db.exists():
        cost("First run", bot, titles)
    cost("Second run, with history", bot, titles)
    bot.configure(history_requests=0)
    for kind, name in scopes(titles).items():
        bot.configure(projects=[{kind: name}])
        cost(f"Saving the list by {kind}", bot, titles, account=True, write=True)
        cost(f"Quiet day by {kind}, with a bot account", bot, titles, account=True, write=True)
        cost(f"Quiet day by {kind}, without an account", bot, titles)
    for title in list(titles.values())[::100]:
        bot.wiki.ann.append(title, "\nMore.")
    cost("A day on which 1% of the articles were edited", bot, titles, account=True, write=True)


def stop(bot, titles):
    waits = []
    for seconds in 2, 5, 10, 20, 30:
        Path("stopped.db").unlink(missing_ok=True)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*FACTWATCH, "run", "--db", "stopped.db"], **quiet) as process:
            time.sleep(seconds)
            start = time.monotonic()
            process.terminate()
        waits.append(time.monotonic() - start)
    print(f"Slowest of five stops after SIGTERM: {max(waits):.1f} s", flush=True)


def main():
    if not ARTICLES.exists():
        sys.exit(f"This benchmark needs the real articles; {ARTICLES} is absent.")
    steps = {step.__name__: step for step in (first, later, stop)}
    if "FACTWATCH_DATA" in os.environ:
        os.environ["FACTWATCH_DATA"] = os.path.abspath(os.environ["FACTWATCH_DATA"])
    with server.serve() as running, proxy(running.port) as between, tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        bot = Bot(TestWiki(running), between, Path(folder))
        bot.configure(akb={}, bot=server.BOT, settle_hours=24, projects=[{"category": NAME}])
        titles = fill(bot.wiki)
        for name in sys.argv[1:] or steps:
            steps[name](bot, titles)


if __name__ == "__main__":
    main()
