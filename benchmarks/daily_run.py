"""Requests on a quiet day, memory, and the time to stop, against a real MediaWiki on loopback.

    make mediawiki language && FACTWATCH_DATA=.data .venv/bin/python benchmarks/daily_run.py

The towns are made up. Loading them into the wiki takes most of the time.
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL, Popen

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from common import FACTWATCH, measure
from dumpkit import box, dump, page, revision
from factwatch.wiki.client import batches
from wikikit import server
from wikikit.bot import Bot
from wikikit.people import TestWiki
from wikikit.proxy import json_reply, proxy

QUIET_PAGES = 5000
FILLER = "\n\n".join(
    f"The {n}th ward has a market, a school and a church beside the river." * 4 for n in range(12)
)


def name(number):
    return "Town" + "".join("bcdfgklmnr"[int(digit)] + "a" for digit in str(number))


def history(number, rng):
    """Four yearly updates. One town in 50 ends with a stale year, and one in 50 has a correction."""
    people, founded = rng.randrange(1000, 90_000), rng.randrange(1200, 1800)
    for year in range(4):
        people += rng.randrange(50, 900)
        stale, mended = year == 3 and number % 50 == 0, year == 2 and number % 50 == 1
        founded += 27 * mended
        fixed = {f"detail_{n}": f"Value {n} of {number}" for n in range(15)}
        text = box(population=people, population_year=2020 + year - stale, **fixed)
        text += f"'''{name(number)}''' is a town. It was founded in {founded} by traders.\n\n"
        text += FILLER + "\n[[Category:Towns]]" + "[[Category:Quiet]]" * (number < QUIET_PAGES)
        yield revision(
            4 * number + year + 1, text, 365 * year + rng.randrange(60), comment="Wrong year" * mended
        )


def fill(wiki, bot, size):
    rng = random.Random(1)
    xml = bot.folder / "wiki.xml"
    head, tail = dump("@").split("@")
    with xml.open("w") as file:  # in pieces, since a child's peak memory starts from its parent's
        file.write(head)
        file.writelines(page(n + 1, name(n), list(history(n, rng))) for n in range(size))
        file.write(tail)
    wiki.server.maintenance("importDump", "--quiet", "--no-updates", "--username-prefix", "", xml)
    for category, limit in (("Towns", size), ("Quiet", QUIET_PAGES)):
        wiki.server.sql(
            "INSERT INTO categorylinks (cl_from, cl_to, cl_sortkey, cl_timestamp) "
            "SELECT page_id, ?, page_title, page_touched FROM page "
            "WHERE page_title GLOB 'Town*' ORDER BY page_id LIMIT ?",
            *(category, limit),
        )
    wiki.server.maintenance("dumpBackup", "--full", "--quiet", f"--output=file:{xml}")
    measure(*FACTWATCH, "ingest", xml)


def log_in(wanted):
    os.environ["FACTWATCH_USERNAME"] = f"{server.BOT}@factwatch" * wanted
    os.environ["FACTWATCH_PASSWORD"] = server.BOT_PASSWORD * wanted


def cost(label, bot, *command):
    bot.proxy.seen.clear()
    took = measure(*FACTWATCH, *command)
    print(
        f"{label}: {len(bot.proxy.seen)} requests, {took.megabytes:.0f} MB, {took.seconds:.0f} s", flush=True
    )
    return took


def stopping(fresh, seconds):
    """SIGTERM at five moments of the first run."""
    waits = []
    for fifth in range(5):
        shutil.copy(fresh, "stopped.db")
        process = Popen([*FACTWATCH, "run", "--db", "stopped.db"], stdout=DEVNULL, stderr=DEVNULL)
        time.sleep(seconds * (fifth + 0.5) / 5)
        start = time.monotonic()
        process.terminate()
        process.wait()
        waits.append(time.monotonic() - start)
    print(f"Slowest stop after SIGTERM: {max(waits):.1f} s", flush=True)


def fake_assessments(bot, wiki, members, size):
    """The test wiki has no PageAssessments. This answers as it would, `size` pages at a time."""
    for start in range(0, len(members), size):
        part = members[start : start + size]
        rest = {"continue": {"wppcontinue": start + size}} if members[start + size :] else {}
        ids = (map(str, (one["pageid"] for one in batch)) for batch in batches(part, 50))
        info = [
            one for batch in ids for one in wiki.person().query(pageids="|".join(batch), prop="info")["pages"]
        ]
        for module, content in ("list", {"projects": {"Quiet": part}}), ("generator", {"pages": info}):
            reply = json_reply({"query": content, **rest})
            bot.proxy.on(lambda forward, reply=reply: reply, **{module: "projectpages"})


def quiet_days(bot, wiki):
    in_category = "SELECT cl_from FROM categorylinks WHERE cl_to = 'Quiet'"
    quiet = wiki.server.sql(f"SELECT page_id, page_title FROM page WHERE page_id IN ({in_category})")
    members = [{"pageid": id_, "ns": 0, "title": title} for id_, title in quiet]
    for kind, scope in {
        "category": "Quiet",
        "wikiproject": "Quiet",
        "titles": [one for _, one in quiet],
    }.items():
        bot.configure(projects=[{kind: scope}])
        for who, account in ("saving the list", True), ("a bot account", True), ("no account", False):
            log_in(account)
            if kind == "wikiproject":
                fake_assessments(bot, wiki, members, 5000 if account else 500)
            cost(f"Quiet day, {len(members)} pages by {kind}, {who}", bot, "run", *["--write"] * account)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=20_000)
    size = parser.parse_args().pages
    if "FACTWATCH_DATA" in os.environ:
        os.environ["FACTWATCH_DATA"] = os.path.abspath(os.environ["FACTWATCH_DATA"])
    with server.serve() as running, proxy(running.port) as between, tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        wiki = TestWiki(running)
        bot = Bot(wiki, between, Path(folder))
        bot.configure(akb={}, bot=server.BOT)
        fill(wiki, bot, size)
        fresh = shutil.copy(bot.db, "fresh.db")
        log_in(True)
        first = cost(f"First run on {size} pages, with training and mining", bot, "run", "--write")
        print("Open findings:", *bot.sql("SELECT count(*) FROM findings WHERE held = ''")[0])
        stopping(fresh, first.seconds)
        for number in range(0, size, 100):
            wiki.replace(name(number), "founded in 1", "founded in 2")
        cost("A day on which 1% of the pages were edited", bot, "run", "--write")
        quiet_days(bot, wiki)


if __name__ == "__main__":
    main()
