"""Time and memory of `mine` on real histories and on many pages whose titles share words, and of `check`.

Usage: python benchmarks/akb_speed.py [--pages N]... [--against FOLDER]

The many pages are made up, since no real history at hand has so many corrections. FOLDER is a
checkout of another release, which then mines en-congress side by side.
"""

import argparse
import random
from itertools import islice, product
from pathlib import Path

from akb_data import as_dump, rows
from common import FACTWATCH, Cost, archive, measure, scratch

_RUNS = 3
_SYLLABLES = "ba dor el fin gar hol is jun kel lom mar nor os pel ru sta tor vik"


def mine(dump: Path, *prefix: object) -> Cost:
    db = scratch("akb-speed.db")
    measure(*prefix, *FACTWATCH, "ingest", dump, "--workers", 1, "--db", db)
    return measure(*prefix, *FACTWATCH, "mine", "--db", db)


def made_up(pages: int) -> list[dict[str, str]]:
    chance, edits = random.Random(0), []
    for parts in islice(product(_SYLLABLES.split(), repeat=4), pages):
        name, year = "".join(parts).title() + " County Athletic Association", chance.randrange(1880, 1910)
        before, after = (f"{name} is a club. {name} was founded in {value}." for value in (year, year + 1))
        edits.append({"page": name, "before": before, "after": after})
    return edits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, action="append")
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    releases = {"this release": ()}
    if other := options.against:
        releases[str(other)] = "env", f"PYTHONPATH={other / 'bot'}:{other / 'models'}"
    for _, (name, prefix) in product(range(_RUNS), releases.items()):
        cost = mine(archive("en-congress"), *prefix)
        print(f"mine of en-congress, {name}: {cost.cpu:.2f} s of CPU, {cost.megabytes:.0f} MB")
    for pages in options.pages or (2000, 20_000):
        edits = made_up(pages)
        cost = mine(as_dump("speed", edits))
        print(f"mine of {pages:,} pages: {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")
        sentences = [
            *(edit["before"] for edit in edits[:50]),
            *(row["after"] for row in islice(rows("wikiins"), 2000)),
        ]
        (text := scratch("akb-check.txt")).write_text("\n\n".join(sentences), "utf-8")
        cost = measure(*FACTWATCH, "check", text, "--db", text.with_name("akb-speed.db"))
        print(f"check of 2,100 sentences: {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
