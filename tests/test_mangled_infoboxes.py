"""Real articles whose infoboxes were spliced, doubled, renamed and cut never stop a command."""

import random
import re
from functools import cache
from itertools import islice, pairwise

import pytest

from dumpkit import SHARED, dump, factwatch, ingest, needs_shared, page, revision, rows
from factwatch.dumps.current import open_current
from factwatch_models.wikitext.infoboxes import infoboxes
from factwatch_models.wikitext.scanner import template_edges

pytestmark = pytest.mark.slow

FILES = ("en-musicians", "en-mixed", "en-congress", "en-countries")
PAGES = 40  # of each
_INFOBOX = re.compile(r"\{\{\s*infobox", re.I)


@cache
def real_articles():
    """Each as the text above its first infobox, that box's name and fields, and the text below."""
    found = []
    for name in FILES:
        with open_current(SHARED / "data" / "articles" / f"{name}.xml.7z") as file:
            texts = (newest.text for _, newest in file.articles)
            openings = (opening for text in texts if (opening := _INFOBOX.search(text)))
            for opening in islice(openings, PAGES):
                text, start = opening.string, opening.start()
                edges = [start, *template_edges(text, start)]
                parts = [text[edge:after] for edge, after in pairwise(edges)]
                found.append((text[:start], parts, text[edges[-1] + 2 :]))
    return found


def splice(box, other, rng):
    return [box[: rng.randint(1, len(box))] + other[rng.randint(1, len(other)) :]]


def double(box, other, rng):
    thinned = box[:1] + [field for field in box[1:] if rng.random() < 0.7]
    return rng.sample([box, thinned, other], rng.randint(2, 3))


def rename(box, other, rng):
    names = [field.partition("=")[0] for field in box[1:] + other[1:]]
    fields = [
        rng.choice(names) + "=" + field.partition("=")[2] if rng.random() < 0.3 else field
        for field in box[1:]
    ]
    return [[rng.choice([box, other])[0], *fields]]


def cut(box, other, rng):
    return [
        [
            part[: rng.randint(0, len(part))] if rng.random() < 0.1 else part
            for part in box[: rng.randint(1, len(box))]
        ]
    ]


def mangled(article, rng):
    above, box, below = article
    boxes = [box]
    for change in rng.choices([splice, double, rename, cut], k=rng.randint(1, 3)):
        boxes += change(boxes.pop(rng.randrange(len(boxes))), rng.choice(real_articles())[1], rng)
    return above + "\n".join("".join(parts) + "}}" for parts in boxes) + below


@needs_shared
@pytest.mark.parametrize("seed", range(3))
def test_every_page_is_judged_and_each_row_is_of_a_field_that_it_has(tmp_path, seed):
    rng, db, histories = random.Random(seed), tmp_path / "w.db", {}
    for day in (10, 500):  # the second run moves, ends and renews the first one's findings
        for number, article in enumerate(real_articles(), 1):
            histories.setdefault(number, []).extend(mangled(article, rng) for _ in range(2))
        pages = [
            page(
                number,
                f"Page {number}",
                [revision(10 * number + at, text, 100 * at) for at, text in enumerate(texts)],
            )
            for number, texts in histories.items()
        ]
        ingest(db, dump(*pages, page(9999, "Clock", [revision(100_000 + day, "Now.", 100 + day)])))
        listed = rows("stale", "--all", "--db", db)
        assert listed
        for row in (row for row in listed if row["place"] == "field"):
            boxes = infoboxes(histories[int(row["page"].split()[1])][-1])
            assert (row["template"], row["wikitext"]) in {
                (box.template, box.fields.get(row["field"])) for box in boxes
            }
            assert bool(row["diff"]) == bool(row["patch"])
    factwatch("explain", *(f"Page {number}" for number in histories), "--db", db)
    factwatch("publish", "--db", db)
