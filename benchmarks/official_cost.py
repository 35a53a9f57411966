"""What official sources cost: python benchmarks/official_cost.py [STEP]...

files: reading the SEC's real files for the wanted figures, beside `json.loads` on the same bytes; and the
whole command on all real files.
days: daily runs over 5,000 made-up companies, against a stand-in that serves the largest real file for each,
and a real MediaWiki. It needs `make test-needs`.
wikidata: the memory for one reply of 12 MB, made of real items.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import yaml

import officialkit
from common import DATA, FACTWATCH, database, measure, scratch
from compare_cost import cpu
from factwatch import profiles
from factwatch.dumps.official import reading
from factwatch.dumps.official.files import files as opened
from factwatch.store.database import open_database
from factwatch.store.facts import members
from factwatch_models.official_profile import sources
from factwatch_models.records import DAY, day
from outsidekit import articles
from wikikit import server, wikibase

HERE = Path(__file__).resolve().parent
COMPANIES, FILED_IN_A_DAY = 5000, 400


def companies():
    return [file for file in opened([officialkit.REAL / "sec.tar.xz"]) if "CIK" in file.name]


def files():
    real, known = companies(), sources(profiles.load("en"))
    ours = cpu(lambda: [reading.releases(file, known) for file in real])
    theirs = cpu(lambda: [len(json.loads(file.content)) for file in real])
    print(f"{len(real)} companies: {ours:.2f} s, {theirs / ours:.1f} times as fast as json.loads")
    db = shutil.copy(database("company-en"), scratch("official.db"))
    cost = measure(*FACTWATCH, "compare", "--db", db, "--official", officialkit.REAL)
    print(f"all real files: {cost.cpu:.1f} s, {cost.megabytes:.0f} MB")


@contextmanager
def project(texts, **settings):
    """A folder with a config, and a database whose pages are all in a project."""
    with tempfile.TemporaryDirectory() as folder, server.serve() as wiki:
        os.chdir(folder)
        wiki.configure(wikibase.named("enwiki"))
        config = {"wiki": wiki.api, "contact": "operator@example.org", "projects": [{"category": "A"}]}
        Path("factwatch.yaml").write_text(yaml.safe_dump(config | settings))
        Path("wiki.xml").write_text(articles(texts).replace("https://en.wiki.example/wiki/Main_Page", ""))
        measure(*FACTWATCH, "ingest", "wiki.xml")
        with open_database(Path("factwatch.db"), write=True) as db, db.atomic():
            listed = [members.Member(page_id) for [page_id] in db.execute("SELECT id FROM pages")]
            members.replace(db, "category:A", listed, now=int(time.time()))
        yield


def days():
    largest = json.loads(max(companies(), key=lambda file: len(file.content)).content)
    body = json.dumps(largest | {"cik": "NUMBER", "entityName": "Firm"}).encode()

    class Facts(dict):
        def get(self, path, default):
            return (
                body.replace(b'"NUMBER"', path[4:14].lstrip("0").encode())
                if "CIK" in path
                else super().get(path, default)
            )

    names = {f"{n:04}".translate(str.maketrans("0123456789", "ABCDEFGHIJ")): n + 1 for n in range(COMPANIES)}
    texts = {f"Firm {name}": officialkit.firm(traded_as=f"{{{{NYSE|{name}}}}}") for name in names}
    with ExitStack() as stack:
        services = stack.enter_context(officialkit.serve())
        services.files = Facts({"/tickers.json": officialkit.tickers(**names)})
        stack.enter_context(
            project(texts, profile="p.yaml", compare={"official": ["sec"], "official_requests": 9999})
        )
        Path("p.yaml").write_text(yaml.safe_dump(officialkit.profile_for(services.url)))
        for ahead, (name, filed) in enumerate({"first": 0, "quiet": 0, "busy": FILED_IN_A_DAY}.items()):
            index = f"master.{day(int(time.time()) + ahead * DAY).replace('-', '')}.idx"
            lines = "".join(f"{n + 1}|A|10-K|20240301|a.txt\n" for n in range(filed))
            services.files |= {
                "/index/index.json": index,
                f"/index/{index}": f"CIK|Company Name|Form Type|\n{lines}",
            }
            with open_database(Path("factwatch.db"), write=True) as db, db.atomic():
                db.execute("UPDATE official_requests SET asked_at = asked_at - ?", [DAY])
            cost, judging = measure(*FACTWATCH, "compare"), measure(*FACTWATCH, "stale")
            print(
                f"{name} day: {len(services.asked()):,} requests, {cost.cpu:.0f} s, {cost.megabytes:.0f} MB;",
                end=" ",
            )
            print(f"then stale {judging.cpu:.0f} s, {judging.megabytes:.0f} MB")


def wikidata():
    with gzip.open(DATA / "wikidata/first-1000-2015.json.gz") as file:
        items = [json.loads(line.rstrip(b",\n")) for line in file if line.startswith(b"{")]
    largest = sorted(items, key=lambda item: -len(json.dumps(item["claims"])))[:50]
    repeats = round(12e6 / len(json.dumps([item["claims"] for item in largest])))
    with (
        wikibase.serve() as site,
        project({f"A {n}": "A page." for n in range(50)}, compare={"wikidata": site.api}),
    ):
        for n, item in enumerate(largest):
            claims = {id_: statements * repeats for id_, statements in item["claims"].items()}
            site.put(wikibase.item(n + 1, enwiki=f"A {n}", **claims))
        size = len(json.dumps(list(site.items.values())))
        # A child's peak starts at its parent's size, so a small process starts the one that is measured.
        probe = "from common import *; print(f'{measure(*FACTWATCH, \"compare\").megabytes:.0f} MB')"
        print(f"a reply of {size / 1e6:.0f} MB:", end=" ", flush=True)
        subprocess.run([sys.executable, "-c", probe], env=os.environ | {"PYTHONPATH": str(HERE)}, check=True)


if __name__ == "__main__":
    steps = {step.__name__: step for step in (files, days, wikidata)}
    for name in sys.argv[1:] or steps:
        steps[name]()
