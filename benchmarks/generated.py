"""A database of made-up changes, of any size. It shows how factwatch scales, and nothing of its quality."""

import random
import sys
from itertools import accumulate, count

from common import SCRATCH, scratch
from factwatch.store import meta
from factwatch.store.database import open_database
from factwatch.store.history import history
from factwatch_models.history.build import History, KeptRevision
from factwatch_models.records import DAY, FieldChange

TEMPLATES = range(1, 201)
_POPULARITY = list(accumulate(1 / rank for rank in TEMPLATES))
FIRST_DAY, DAYS = 14_610, 15 * 365  # from 2010
_PLAIN_EDIT = {"user": "Ann", "comment": "", "hidden": False, "prose": False, "contested": False}
_PLAIN_EDIT |= dict.fromkeys(("restores", "reverted_at", "box_order"))


def edits(rng):
    """Days, with the fields set then: a dated figure and its ratio, two tallies, and noise."""
    day, people, area, games, goals = (
        rng.randrange(DAYS // 2),
        rng.randrange(3000, 900_000),
        rng.randrange(5, 500),
        0,
        0,
    )
    yield (
        day,
        {"area": area, "land": f"Land {chr(65 + area % 26) * 5}", "games": 0, "goals": 0, "note": "none"},
    )
    while (day := day + 1 + int(rng.expovariate(1 / 150))) < DAYS:
        draw = rng.random()
        if draw < 0.35:
            people += rng.randrange(1, people // 30)
            fields = {"people": f"{people:,}", "year": 2010 + day // 365, "density": people // area}
            yield day, fields if rng.random() < 0.998 else {"people": f"{people:,}"}
        elif draw < 0.85:
            games, goals = games + rng.randrange(1, 6), goals + (rng.random() < 0.5)
            yield day, {"games": games, "goals": goals}
        else:
            yield day, {f"note {rng.randrange(8)}": rng.choice(["red", "green", "blue", "[[Yellow]]"])}


def page(page_id, revision_ids):
    rng = random.Random(page_id)
    template = f"Infobox kind {rng.choices(TEMPLATES, cum_weights=_POPULARITY)[0]}"
    values, built, parent = {}, History([], [], []), None
    for day, fields in edits(rng):
        revision, time = next(revision_ids), (FIRST_DAY + day) * DAY
        built.edits.append(
            KeptRevision(id=revision, timestamp=time, checksum=revision, parent=parent, **_PLAIN_EDIT)
        )
        for name, value in sorted(fields.items()):
            if (new := str(value)) != (old := values.get(name, "")):
                built.changes.append(FieldChange(revision, time, 0, template, name, old, new))
                values[name] = new
        parent = revision
    return built


def generated(changes):
    """The path of a database with that many changes."""
    if not (path := SCRATCH / f"generated-{changes}.db").exists():
        draft, revision_ids = scratch(f"generating-{changes}.db"), count(1)
        with open_database(draft, create=True) as db, db.atomic():
            meta.claim_wiki(db, "https://made-up.example/wiki/Main_Page", "en")
            for page_id in count(1):
                built = page(page_id, revision_ids)
                history.save(db, history.StoredPage.of(page_id, f"Page {page_id:x}", built, ""), None)
                if (changes := changes - len(built.changes)) <= 0:
                    break
        draft.rename(path)
    return path


if __name__ == "__main__":
    print(generated(int(sys.argv[1])))
