"""`compare` and `stale` must not cost the square of a page's size. Calls are counted, never time."""

import cProfile
import pstats

import pytest

from dumpkit import box
from factwatch.tasks.detect import fixing
from factwatch_models.fixes import Edited
from outsidekit import Files, german
from wikikit.wikibase import item

pytestmark = pytest.mark.slow

SIZE, GROWTH = 60, 3
PAGES = 4  # the sister has later figures for the last, and agrees on the others
CITED = '<ref name="r" />'


def numbered(values):
    return {f"f{number}x": value for number, value in enumerate(values)}


def long_reference(size):
    return '<ref name="r">{{cite web|url=https://a.example|title=' + "[[A]] word " * 5 * size + "}}</ref>"


def infoboxes(ours, theirs):
    """A template of its own for each figure."""
    return [
        "".join(box(f"Infobox t{number}", count=figure) for number, figure in enumerate(side))
        for side in (ours, theirs)
    ]


def fields(ours, theirs):
    return box(**numbered(ours)), german(**numbered(theirs))


def equal_fields(ours, theirs):
    return fields(ours[:1] * len(ours), theirs[:1] * len(theirs))


def dated_fields(ours, theirs):
    """As many fields that could date our figures as there are figures."""
    years = {f"year{number}x": 2018 for number in range(len(ours))}
    return box(**numbered(figure.split()[0] for figure in ours), **years), german(**numbered(theirs))


def shared_reference(ours, theirs):
    texts = fields([figure + CITED for figure in ours], [figure + CITED for figure in theirs])
    return [text + long_reference(len(ours)) for text in texts]


def calls(folder, write, size):
    folder.mkdir()
    files, ours, theirs = Files(folder), {}, {}
    for page in range(PAGES):
        amounts = [round((100_003 + 7_919 * page) * 1.03**number) for number in range(size)]
        rise, year = (501, 2019) if page == PAGES - 1 else (0, 2018)
        ours[f"Town {page}"], theirs[f"Ort {page}"] = write(
            [f"{amount} (2018)" for amount in amounts], [f"{amount + rise} ({year})" for amount in amounts]
        )
    files.ingest(ours)
    items = [item(page + 1, enwiki=f"Town {page}", dewiki=f"Ort {page}") for page in range(PAGES)]
    with cProfile.Profile() as profile:
        files.compare(items, dewiki=theirs)
        assert list(files.rows()) == [f"Town {PAGES - 1}"]
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("write", [infoboxes, fields, equal_fields, dated_fields, shared_reference])
def test_the_cost_grows_like_the_page(tmp_path, monkeypatch, write):
    # A row's diff is left out: each reads the whole page back, on purpose.
    monkeypatch.setattr(fixing, "edited", lambda *_: Edited("", (), {}))
    calls(tmp_path / "imports", write, 2)
    small, large = (calls(tmp_path / str(size), write, size) for size in (SIZE, GROWTH * SIZE))
    assert large < 1.15 * GROWTH * small
