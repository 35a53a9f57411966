"""Time and memory of `mine` beside `ingest`, and of `check` against 1,000 and 100,000 entries.

Usage: python benchmarks/akb_speed.py

The entries for `check` are made up, since no real history at hand has so many.
"""

import random
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from akb_data import rows
from common import FACTWATCH, measure, plain_xml, scratch
from factwatch.store.corrections import verdicts
from factwatch.store.database import open_database
from factwatch_models.akb.candidates import Candidate, EditFacts
from factwatch_models.akb.claims import Claim
from factwatch_models.akb.judging import Analysis, Verdict
from factwatch_models.akb.phrases import SLOT
from factwatch_models.akb.triples import Reading
from factwatch_models.records import Swap, Triple

_RUNS = 3
_SYLLABLES = (
    "ba",
    "dor",
    "el",
    "fin",
    "gar",
    "hol",
    "is",
    "jun",
    "kel",
    "lom",
    "mar",
    "nor",
    "os",
    "pel",
    "ru",
    "sta",
    "tor",
    "vik",
)


def made_up() -> Iterator[Verdict]:
    chance = random.Random(0)
    for parts in product(_SYLLABLES, repeat=4):
        name, year = "".join(parts).title() + " Works", chance.randrange(1800, 2000)
        frame, old, new = Triple(name, "was founded in", SLOT), str(year), str(year + 1)
        was, now = (f"{name} was founded in {value}." for value in (old, new))
        swap = Swap(2, 1, "number", old, new, was, now, was.index(old), "", "", 0, "")
        claim = Claim(frame, old, new, was, name, "found", passive=True)
        yield Verdict(
            Candidate(swap, EditFacts(1), "0"), "", Analysis(Reading(frame)), claim, ("a date",), False
        )


def knowledge_base(size: int) -> Path:
    with open_database(path := scratch(f"akb-{size}.db"), create=True) as db, db.atomic():
        for page_id, verdict in enumerate(islice(made_up(), size)):
            db.execute("INSERT INTO pages VALUES (?, ?, 2, 1000000, 0)", [page_id, verdict.claim.topic])
            verdicts.save(db, page_id, verdict.claim.topic, [verdict])
    ranked = measure(*FACTWATCH, "mine", "--db", path)
    print(f"ranking {size:,} entries: {ranked.cpu:.1f} s of CPU, {ranked.megabytes:.0f} MB")
    return path


def main() -> None:
    for _ in range(_RUNS):
        db = scratch("akb-speed.db")
        for command in ("ingest", plain_xml("en-anarchism")), ("mine",):
            cost = measure(*FACTWATCH, *command, "--db", db)
            print(f"{command[0]:<7}{cost.seconds:>5.1f} s, {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")
    mistakes = [f"In {one.claim.wrong}, {one.claim.topic} was established." for one in islice(made_up(), 50)]
    text = scratch("akb-check.txt")
    text.write_text(
        "\n\n".join([*mistakes, *(row["after"] for row in islice(rows("wikiins"), 2000))]), "utf-8"
    )
    for size in 1000, 100_000:
        db = knowledge_base(size)
        cpu = min(measure(*FACTWATCH, "check", text, "--db", db).cpu for _ in range(_RUNS))
        print(f"check of 2,050 sentences against {size:,} entries: {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
