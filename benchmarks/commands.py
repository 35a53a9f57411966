"""Times each offline command, and its method of the Python API, on small and large databases.

python benchmarks/commands.py [DATABASE...]

A database is the name of real data, or a number of generated changes. Each cell is the CPU time of a fresh
process with its workers, and the memory of the largest of them. `mine` and `check` need `factwatch setup`.
"""

import os
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from common import DATA, FACTWATCH, SCRATCH, Cost, archive, measure, scratch

T = TypeVar("T")

DATABASES = "en-rock", "en-mixed", "vep", "250000", "2500000"
TEST_START = "2020-01-01"
EDITED_PAGES = 200
MAX_FOR_SLOW_STEPS = 1_000_000  # changes; with more, `mine` and the learned predictor take many minutes
# The rows of an iterator are read to the end, and not kept.
CALL = """
import collections, factwatch
result = factwatch.Database({db!r}).{method}(*{args!r}, **{options!r})
collections.deque(result if hasattr(result, "__next__") else (), 0)
"""


class Step(NamedTuple):
    """A method's call, from which the command follows."""

    label: str
    args: tuple[object, ...]
    options: dict[str, object]

    @property
    def name(self) -> str:
        return self.label.split()[0].rstrip(",")

    def command(self, db: Path) -> list[object] | None:
        if self.name == "iter_changes":
            return None
        words = [*FACTWATCH, self.name, *self.args]
        for key, value in self.options.items():
            words += ["--" + key.replace("_", "-"), *([] if value is True else [value])]
        return words if self.name in ("--help", "setup") else [*words, "--db", db]

    def call(self, db: Path) -> list[object] | None:
        if self.name == "--help" or "format" in self.options:
            return None
        code = CALL.format(db=str(db), method=self.name, args=self.args, options=self.options)
        return [sys.executable, "-c", code]


def step(label: str, *args: object, **options: object) -> Step:
    def plain(value: object) -> object:
        return str(value) if isinstance(value, Path) else value

    return Step(label, tuple(map(plain, args)), {key: plain(value) for key, value in options.items()})


def empty_folder(name: str) -> Path:
    shutil.rmtree(SCRATCH / name, ignore_errors=True)
    return SCRATCH / name


def apart(work: Callable[..., T], *args: object) -> T:
    """In another process, since the memory of this one would count as that of all that it starts."""
    with ProcessPoolExecutor(1) as other:
        return other.submit(work, *args).result()


def generated_file(changes: int) -> Path:
    from generated import generated

    return generated(changes)


def language_folders() -> dict[str, Path]:
    from factwatch.tasks.corrections.language import PARSER, WORDNET, data_folder

    return {"parser": data_folder() / PARSER, "wordnet": data_folder() / WORDNET}


def a_day() -> Path:
    """One more edit of each of the first generated pages."""
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    from dumpkit import START, box, dump, page, revision
    from generated import DAYS, FIRST_DAY

    when, ids = FIRST_DAY + DAYS - START.timestamp() / 86_400, range(1, EDITED_PAGES + 1)
    edits = (page(id_, f"Page {id_:x}", [revision(10**9 + id_, box(games=999), when)]) for id_ in ids)
    (path := scratch("day.xml")).write_text(dump(*edits, host="made-up.example"))
    return path


def sample(db: Path) -> tuple[str, str, Path]:
    """The title, a field and the text of the article with the most findings."""
    query = """
        SELECT title, max(field), text
        FROM findings JOIN pages p ON p.id = page_id LEFT JOIN texts USING (page_id)
        GROUP BY page_id ORDER BY sum(held = '') DESC, title LIMIT 1
    """
    with closing(sqlite3.connect(db)) as connection:
        title, field, text = connection.execute(query).fetchone()
    (draft := scratch("draft.wiki")).write_bytes(zlib.decompress(text) if text else b"It was built in 1900.")
    return title, field, draft


def filling(name: str, db: Path) -> Iterator[Step]:
    """Makes the database, and trains it."""
    if name.isdecimal():
        shutil.copy(apart(generated_file, int(name)), db)
        yield step("train")
        yield step("ingest, again", apart(a_day))
        yield step("stale, after that")
        return
    shards = [scratch(f"shard-{number}.db") for number in (1, 2)]
    for number, shard in enumerate(shards, 1):
        measure(*FACTWATCH, "ingest", archive(name), "--shard", f"{number}/2", "--db", shard)
    yield step("merge", *shards)
    db.unlink(missing_ok=True)
    yield step("ingest", archive(name))
    yield step("train")
    yield step("ingest, again", archive(name))
    yield step("compare --official", official=DATA / "official")
    yield step("compare --wikidata", wikidata=DATA / "wikidata" / "first-1000-2015.json.gz")
    yield step("compare --sister", sister=archive("pap"))
    yield step("stale, after that")


def steps(name: str, db: Path) -> Iterator[Step]:
    """Each is run before the next is asked for."""
    yield from filling(name, db)
    title, field, draft = sample(db)
    yield step("stale")
    yield step("stale --all", all=True)
    yield step("stale --all --format jsonl", all=True, format="jsonl")
    yield step("stale --page", page=title)
    yield step("stale --field --tier", field=field, tier="stale")
    yield step("stale --as-of", as_of="2024-01-01")
    yield step("explain", title)
    if not name.isdecimal():  # generated pages have no text
        yield step("fix", title)
    yield step("rules")
    yield step("status")
    yield step("changes --page", page=title)
    yield step("changes")
    yield step("changes --format csv", format="csv")
    yield step("changes --all --format jsonl", all=True, format="jsonl")
    yield step("iter_changes")
    is_huge = name.isdecimal() and int(name) > MAX_FOR_SLOW_STEPS
    if not is_huge:
        yield step("mine")
    yield step("akb")
    yield step("check", draft)
    yield step("publish")
    yield step("report", empty_folder("report"))
    yield step("report --private", empty_folder("report"), private=True)
    if not name.startswith("en-"):  # current articles have no past to predict
        yield step("evaluate --paper-only", test_start=TEST_START, paper_only=True)
        if not is_huge:
            yield step("evaluate", test_start=TEST_START)


def without_data() -> Iterator[Step]:
    yield step("--help")
    yield step("wording")
    yield step("demo", dir=empty_folder("demo"))
    installed, environment = apart(language_folders), os.environ.copy()
    os.environ["FACTWATCH_DATA"] = str(empty_folder("language"))
    yield step("setup, from folders", **installed)
    os.environ.clear()
    os.environ.update(environment)


def cell(cost: Cost | None) -> str:
    return f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB" if cost else ""


def main(names: list[str]) -> None:
    os.environ.pop("PYTHONUNBUFFERED", None)  # or each row would cost a system call
    for name in ["none", *names]:
        costs: dict[str, list[Cost | None]] = {}
        for way in (Step.command, Step.call):
            db = scratch("commands.db")
            for each in without_data() if name == "none" else steps(name, db):
                words = way(each, db)
                costs.setdefault(each.label, []).append(words and measure(*words))
        print(f"\n| Database: {name} | Command | Method |\n|---|---|---|")
        for label, (command, method) in costs.items():
            print(f"| `{label}` | {cell(command)} | {cell(method)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(DATABASES))
