"""Builds small dumps, and runs the command line on them."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import pytest
from click.testing import CliRunner

from factwatch.cli.main import main
from factwatch.store.database import open_database

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real data in ../shared is absent")
START = datetime(2020, 1, 1, tzinfo=UTC)


def box(template="Infobox town", **fields):
    return "{{" + template + "".join(f"\n| {name} = {value}" for name, value in fields.items()) + "\n}}\n"


def revision(id, text, day=None, user="Ann", comment=""):
    """`text` None is a hidden revision. It is made `day` days after START; by default, `id` days."""
    when = START + timedelta(days=id if day is None else day)
    body = '<text bytes="-1" deleted="deleted" />' if text is None else f"<text>{escape(text)}</text>"
    return (
        f"<revision><id>{id}</id><timestamp>{when:%Y-%m-%dT%H:%M:%SZ}</timestamp><contributor>"
        f"<username>{escape(user)}</username><id>1</id></contributor>"
        f"<comment>{escape(comment)}</comment>{body}</revision>\n"
    )


def page(id, title, revisions, ns=0):
    return f"<page><title>{escape(title)}</title><ns>{ns}</ns><id>{id}</id>\n{''.join(revisions)}</page>\n"


def dump(*pages, host="en.wiki.example"):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n'
        f"<siteinfo><base>https://{host}/wiki/Main_Page</base></siteinfo>\n{''.join(pages)}</mediawiki>\n"
    )


def factwatch(*args, ok=True):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert ok is None or (result.exit_code == 0) == ok, result.output
    return result


def rows(*args):
    return [json.loads(line) for line in factwatch(*args, "--format", "jsonl").stdout.split("\n") if line]


@cache
def _empty_database():
    """Its bytes. To migrate a new one for each test would take a third of their time."""
    with TemporaryDirectory() as folder:
        with open_database(path := Path(folder, "empty.db"), create=True):
            pass
        return path.read_bytes()


def ingest(db, *xmls, options=("--workers", 1), ok=True):
    """Write the dumps beside the database, and ingest them in one command."""
    if ok and not db.exists():
        db.write_bytes(_empty_database())
    paths = [db.with_name(f"{db.stem}-{number}.xml") for number in range(len(xmls))]
    for path, xml in zip(paths, xmls, strict=True):
        path.write_text(xml, encoding="utf-8")
    return factwatch("ingest", *paths, "--db", db, *options, ok=ok)


def tables(db, names=("pages", "texts", "revisions", "changes", "swaps")):
    with closing(sqlite3.connect(db)) as connection:
        return {name: sorted(connection.execute(f"SELECT * FROM {name}"), key=repr) for name in names}
