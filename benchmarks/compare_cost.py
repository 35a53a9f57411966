"""What `compare` costs: python benchmarks/compare_cost.py [STEP]...

dump: skipping unwanted real items, beside `json.loads` on the same lines; and memory on a 1 GB file of them.
requests: daily runs over 5,000 made-up articles, against the stand-in for Wikibase and four real MediaWikis.
Each item has a mayor and links to all four; 100 of those pages exist, since asking for a missing one costs
the same. It needs `make test-needs`.
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import yaml

import factwatch
from common import FACTWATCH, database, measure, scratch
from dumpkit import box
from factwatch.dumps.decompress import open_dump
from factwatch.dumps.entities import entities, linking_to
from factwatch.store.database import open_database
from factwatch_models.records import DAY
from outside_data import WIKIDATA
from outsidekit import articles, german
from wikikit import server, wikibase
from wikikit.wikibase import item, named, statement

ARTICLES, DAYS = 5000, 6
SISTERS = ("de", "fr", "es", "it")


def cpu(work):
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def skipping(name):
    with gzip.open(WIKIDATA / name) as packed, (path := scratch("items.json")).open("wb") as file:
        shutil.copyfileobj(packed, file)

    def parse():
        with path.open("rb") as file:
            for line in file:
                if line.startswith(b"{"):
                    json.loads(line.rstrip(b",\n"))

    def skip():
        with open_dump(path) as (chunks, _):
            assert not list(entities(chunks, linking_to("enwiki", {"No such title"})))

    print(f"{name}: skipped {cpu(parse) / cpu(skip):.0f} times as fast as json.loads reads it")
    return path


def dump():
    skipping("first-1000-2015.json.gz")
    small = skipping("sao-paulo-2018.jsonl.gz")
    with (large := scratch("large.json")).open("wb") as file:
        while file.tell() < 1e9:
            with small.open("rb") as part:
                shutil.copyfileobj(part, file)
    for path in (small, large):
        db = shutil.copy(database("company-en"), scratch("streaming.db"))
        cost = measure(*FACTWATCH, "compare", "--wikidata", path, "--db", db)
        print(
            f"{path.stat().st_size / 1e6:,.0f} MB: {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB of memory"
        )
    large.unlink()


def town(n, amount=11_456):
    links = {f"{code}wiki": f"Town {n}" for code in ("en", *SISTERS)}
    return item(
        n + 1, **links, P1082=[statement(amount, P585="2019")], P6=[statement(f"Q{ARTICLES + n + 1}")]
    )


def requests():
    with ExitStack() as stack:
        os.chdir(stack.enter_context(tempfile.TemporaryDirectory()))
        wikidata, wikis = stack.enter_context(wikibase.serve()), {}
        wikidata.put(*map(town, range(ARTICLES)), *(item(ARTICLES + n + 1, "Ann") for n in range(ARTICLES)))
        for code in ("en", *SISTERS):
            wikis[code] = stack.enter_context(server.serve())
            wikis[code].configure(named(f"{code}wiki"))
        for code in SISTERS:
            wikis[code].load(articles({f"Town {n}": german(Einwohner="11,456 (2019)") for n in range(100)}))
        texts = {
            f"Town {n}": box(
                "Infobox settlement", population_total="10,123 (2010)" if n % 5 == 0 else "11,456 (2019)"
            )
            for n in range(ARTICLES)
        }
        Path("wiki.xml").write_text(articles(texts).replace("https://en.wiki.example/wiki/Main_Page", ""))
        sources = {"wikidata": wikidata.api, "sisters": [wikis[code].api for code in SISTERS]}
        config = {"wiki": wikis["en"].api, "contact": "operator@example.org", "requests_per_minute": 600_000}
        Path("factwatch.yaml").write_text(
            yaml.safe_dump(config | {"compare": sources, "projects": [{"category": "A"}]})
        )
        with factwatch.Database("wiki.db") as db:
            db.ingest("wiki.xml", workers=1)
            print(f"first day: {db.compare()} Rows: {sum(row.kind == 'wikidata' for row in db.stale()):,}.")
        for day in range(DAYS + 1):
            with open_database(Path("wiki.db"), write=True) as stored, stored.atomic():
                for table in ("items", "item_names", "sister_pages"):
                    stored.execute(f"UPDATE {table} SET looked_at = looked_at - ?", [DAY])
                [(oldest,)] = stored.execute("SELECT min(looked_at) FROM sister_pages")
            if day == DAYS:
                wikidata.put(*(town(n, 11_457) for n in range(0, ARTICLES, 21)))
            with factwatch.Database("wiki.db") as db:
                kind = "5% of the items edited" if day == DAYS else "quiet day"
                age = (time.time() - oldest) // DAY
                print(f"{kind}: {db.compare()} The oldest look was {age:.0f} days ago.")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (dump, requests)}
    for name in sys.argv[1:] or steps:
        steps[name]()
