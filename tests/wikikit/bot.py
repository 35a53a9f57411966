"""The bot as its operator sees it, and towns with findings to give it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import yaml

from dumpkit import box, factwatch
from factwatch.cli.main import main
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import history
from factwatch.tasks.detect import detect, judge
from factwatch_models.detectors import detectors
from factwatch_models.findings.evidence import Detector, Evidence, Measured, Proposal
from factwatch_models.records import Rule, Tier
from factwatch_models.wikitext.infoboxes import infoboxes
from factwatch_models.wikitext.values import Comparison, compare

from .server import BOT

HOME = f"User:{BOT}/factwatch"
LIST, IGNORE, SHUTOFF = f"{HOME}/Towns", f"{HOME}/ignore", f"{HOME}/shutoff"
LINKS = f"{IGNORE}/links"
APPROVAL = "Project:Bot approval"
_SUSPECTS = Path("suspects.json")  # in the bot's folder


def town(population="1,000", year=2010, tail="", **fields):
    return box(population=population, year=year, **fields) + f"It is a town.{tail}\n[[Category:Towns]]"


def _accuse(page, context):
    """Whatever `Bot.find` has named, for as long as its value and the population mean the same."""
    read, suspect = page.reader.read, json.loads(_SUSPECTS.read_text()).get(str(page.id))
    for one in page.boxes if suspect else ():
        now = {name: one.filled[name].raw if name in one.filled else "" for name in suspect["fields"]}
        if all(
            was == now[name] or compare(read(was), read(now[name])) is Comparison.SAME
            for name, was in suspect["fields"].items()
        ):
            step = one.fields["population"].steps[-1]
            new, expected = page.quote(step.new), suspect["expected"]
            yield Evidence(
                part=one.fields[suspect["field"]],
                rule=Rule(kind="test", template="", field="", support=suspect["confidence"]),
                message="test",
                quotes={"new": new},
                since=step.time,
                sources=[new.source],
                premises=[one.fields["population"]],
                proposal=Proposal(value=read(expected), source=new.source) if expected else None,
                doubt=suspect["held"],
            )


@contextmanager
def _detecting():
    """Once `Bot.find` was called, its detector is the only one. All else is the product's own."""
    if not _SUSPECTS.exists():
        yield
        return
    messages = {"test": "The population became {new}."}
    only = Detector(
        kind="test",
        description="What a test names.",
        tier=Tier.STALE,
        order=0,
        messages=messages,
        check=_accuse,
        measured=Measured(true=100, judged=100),
    )
    with mock.patch.dict(detectors(), {"test": only}, clear=True), mock.patch.object(judge, "MIN_WAIT", 0):
        yield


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
        with _detecting():
            return factwatch(*args, ok=ok)

    def write(self, ok=True):
        return self("publish", "--write", ok=ok)

    def run(self, ok=True):
        return self("run", "--write", ok=ok)

    def start(self, *args):
        """In a process of its own, with nobody to answer a prompt."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        module = __name__ if _SUSPECTS.exists() else "factwatch"
        path = os.pathsep.join([str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")])
        env = os.environ | {"PYTHONPATH": path}
        return subprocess.Popen([sys.executable, "-m", module, *args], text=True, env=env, **pipes)

    def sql(self, query, *parameters):
        with open_database(self.db) as db:
            return db.execute(query, parameters).fetchall()

    def find(self, *titles, field="year", confidence=0.99, expected="2020", held=""):
        """Sync, and make one field of each of these pages the open findings, whatever the rules say."""
        self("sync")
        suspects = {}
        with open_database(self.db, write=True) as db:
            for title in titles:
                [page_id] = db.execute(
                    "SELECT id FROM pages WHERE title = ? AND NOT gone", [title]
                ).fetchone()
                fields = infoboxes(history.current_text(db, page_id))[0].fields
                suspects[page_id] = {
                    "field": field,
                    "fields": {name: fields[name] for name in (field, "population")},
                    "confidence": confidence[title] if isinstance(confidence, dict) else confidence,
                    "expected": expected,
                    "held": held,
                }
            _SUSPECTS.write_text(json.dumps(suspects))
            meta.put(db, "rules_applied", "")
            with _detecting():
                detect.refresh(db)

    def towns(self, *titles, **finding):
        """Make the towns, each with a finding."""
        for title in titles:
            self.wiki.ann.edit(title, town())
        self.find(*titles, **finding)

    def rate(self, importance):
        with open_database(self.db, write=True) as db, db.atomic():
            query = "UPDATE members SET importance = ? WHERE page_id = (SELECT id FROM pages WHERE title = ?)"
            db.conn.executemany(query, [(grade, title) for title, grade in importance.items()])

    def listed(self, title=LIST):
        """The articles of a list's rows, in order."""
        return re.findall(r"(?m)^\| (?:<!--)?\[\[:(.*?)\]\]", self.wiki.text(title))


if __name__ == "__main__":
    with _detecting():
        main()
