"""Made-up towns and firms, their items and their German articles, compared through files."""

import json
from datetime import UTC, datetime

from dumpkit import box, dump, factwatch, ingest, page, revision, rows
from factwatch.store.database import open_database
from factwatch.store.findings.findings import open_findings
from wikikit.wikibase import item, statement

KINDS = ("wikidata", "sister")
FINE = 6  # pages that agree with the outside, and so teach which fields correspond


def just_now():
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


def people(number):
    return 20_011 + 1_357 * number


def fine_towns(year=2018):
    """By title, each with its text and its item."""
    return {
        f"Fine {n}": (
            box(inhabitants=f"{people(n):,} ({year})"),
            item(
                100 + n, enwiki=f"Fine {n}", dewiki=f"Gut {n}", P1082=[statement(people(n), P585=str(year))]
            ),
        )
        for n in range(FINE)
    }


def german(**fields):
    return box("Infobox Ort", **fields)


def fine_sisters(year=2018):
    return {f"Gut {n}": german(Einwohner=f"{people(n):,}".replace(",", "."), Stand=year) for n in range(FINE)}


def articles(texts, dbname="enwiki", first=1):
    """A dump. A text is a page's only revision; a list is its history, a year apart."""
    pages = []
    for number, (title, text) in enumerate(texts.items(), 1):
        history = enumerate(text if isinstance(text, list) else [text])
        pages.append(
            page(number, title, [revision(first + 10 * number + n, one, day=365 * n) for n, one in history])
        )
    language = dbname.removesuffix("wiki")
    xml = dump(*pages, host=f"{language}.wiki.example").replace('xml:lang="en"', f'xml:lang="{language}"')
    return xml.replace("<base>", f"<dbname>{dbname}</dbname><base>")


class Files:
    def __init__(self, folder):
        self.folder, self.db = folder, folder / "wiki.db"

    def write(self, name, content):
        (path := self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def ingest(self, texts):
        # The last page's edit lets all the others settle.
        ingest(self.db, articles(texts | {"Clock": [box("Infobox clock", time=time) for time in "abcd"]}))

    def compare(self, items=(), ok=True, **sisters):
        options = (
            ["--wikidata", self.write("items.jsonl", "\n".join(map(json.dumps, items)))] if items else []
        )
        for dbname, texts in sisters.items():
            options += "--sister", self.write(f"{dbname}.xml", articles(texts, dbname))
        return factwatch("compare", "--db", self.db, *options, ok=ok)

    def rows(self):
        """What is listed on the outside's word, by page."""
        return {row["page"]: row for row in rows("stale", "--db", self.db) if row["kind"] in KINDS}

    def judge(self, cases, others=(), **sisters):
        """`cases` has each title's text and item. Gives the rows, also those that are held back."""
        self.ingest({title: text for title, (text, _) in cases.items()})
        self.compare([*(one for _, one in cases.values()), *others], **sisters)
        listed = self.rows()
        with open_database(self.db) as db:  # another kind may list a field for which ours is held back
            found = open_findings(db, held_too=True)
        held = {
            one.page: {"held": reason.held} for one in found for reason in one.reasons if reason.kind in KINDS
        }
        return held | listed
