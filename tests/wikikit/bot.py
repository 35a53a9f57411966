"""The bot as its operator sees it, and towns with findings to give it."""

import subprocess
import sys

import yaml

from dumpkit import box, factwatch
from factwatch.store.database import open_database
from factwatch.store.findings import findings
from factwatch.store.history import history
from factwatch_models.records import Finding, Reason
from factwatch_models.wikitext.infoboxes import infoboxes

from .server import BOT

HOME = f"User:{BOT}/factwatch"
LIST, IGNORE, SHUTOFF = f"{HOME}/Towns", f"{HOME}/ignore", f"{HOME}/shutoff"
APPROVAL = "Project:Bot approval"


def town(population="1,000", year=2010, tail="", **fields):
    return box(population=population, year=year, **fields) + f"It is a town.{tail}\n[[Category:Towns]]"


class Bot:
    def __init__(self, wiki, proxy, folder):
        self.wiki, self.proxy, self.folder, self.db = wiki, proxy, folder, folder / "factwatch.db"
        self.settings = {"wiki": f"{proxy.url}/api.php", "contact": "operator@example.org"}
        quick = {"edit_seconds": 0, "settle_hours": 0, "requests_per_minute": 600_000, "akb": {"mine": False}}
        self.configure(projects=[{"category": "Towns"}], **quick)

    def configure(self, **settings):
        self.settings |= settings
        (self.folder / "factwatch.yaml").write_text(yaml.safe_dump(self.settings), encoding="utf-8")

    def allow_notices(self):
        self.wiki.admin.edit(APPROVAL, "Approved.")
        self.configure(approval=APPROVAL, projects=[{"category": "Towns", "talk_notices": True}])

    def __call__(self, *args, ok=True):
        return factwatch(*args, ok=ok)

    def write(self, ok=True):
        return self("publish", "--write", ok=ok)

    def start(self, *args):
        """In a process of its own, with nobody to answer a prompt."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([sys.executable, "-m", "factwatch", *args], text=True, **pipes)

    def sql(self, query, *parameters):
        with open_database(self.db) as db:
            return db.execute(query, parameters).fetchall()

    def find(self, *titles, field="year", confidence=0.99, expected="", held="", fixed=True):
        """Sync, and make one field of each of these pages the open findings, whatever the rules say."""
        self("sync")
        with open_database(self.db, write=True) as db:
            found = []
            for title in titles:
                query = "SELECT id, revision FROM pages WHERE title = ? AND NOT gone"
                page_id, revision = db.execute(query, [title]).fetchone()
                fields = infoboxes(history.current_text(db, page_id))[0].fields
                facts, wording = {"new": fields["population"]}, "The population became {new}."
                sure = confidence[title] if isinstance(confidence, dict) else confidence
                evidence = sure, 1_600_000_000, (revision,), expected, {"population": facts["new"]}, held
                reason = Reason("test", "rule", wording, "test", facts, *evidence)
                found.append(Finding(page_id, title, 0, "Infobox town", field, fields[field], (reason,)))
            findings.record(db, "test", found, page_ids=None, now=1_700_000_000, is_fixed=lambda one: fixed)

    def towns(self, *titles, **finding):
        """Make the towns, each with a finding."""
        for title in titles:
            self.wiki.ann.edit(title, town())
        self.find(*titles, **finding)

    def age(self, title):
        """As if the page's edits had been made two days earlier."""
        with open_database(self.db, write=True) as db, db.atomic():
            for table in ("revisions", "changes"):
                where = "page_id = (SELECT id FROM pages WHERE title = ?)"
                db.execute(f"UPDATE {table} SET timestamp = timestamp - 172800 WHERE {where}", [title])

    def rate(self, importance):
        with open_database(self.db, write=True) as db, db.atomic():
            query = "UPDATE members SET importance = ? WHERE page_id = (SELECT id FROM pages WHERE title = ?)"
            db.conn.executemany(query, [(grade, title) for title, grade in importance.items()])

    def listed(self, title=LIST):
        """The articles of a list's rows, in order."""
        rows = (line for line in self.wiki.text(title).split("\n") if line.startswith("| [[:"))
        return [row[5:].partition("]]")[0] for row in rows]
