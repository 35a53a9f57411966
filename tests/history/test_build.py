import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import box
from factwatch_models.history.build import build, replay
from factwatch_models.history.observe import observe
from factwatch_models.languages import ENGLISH
from factwatch_models.records import Revision


def revisions(texts):
    return [Revision(n, 100 * n, "Ann", "", text or "", text is None) for n, text in enumerate(texts, 1)]


def history(*texts):
    return build(observe(revisions(texts), ENGLISH).observations)


def updates(*texts):
    built = history(*texts)
    reverted = {edit.id for edit in built.edits if edit.reverted_at}
    standing = (c for c in built.changes if c.revision not in reverted and c.field and c.old and c.new)
    return [(c.revision, c.box, c.field, c.old, c.new) for c in standing]


A, B, C = (box(size=size) for size in (1, 2, 3))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([A, B], [(2, 0, "size", "1", "2")]),
        ([A, A, B], [(3, 0, "size", "1", "2")]),
        ([A, B, A], []),
        ([A, B, C, A], []),
        ([A, B, A, C], [(4, 0, "size", "1", "3")]),
        ([A, B, A, B], [(2, 0, "size", "1", "2")]),
        ([A, "", B], [(3, 0, "size", "1", "2")]),
        ([A, None, B], [(3, 0, "size", "1", "2")]),
        ([A, "vandalism", A, B], [(4, 0, "size", "1", "2")]),
        ([A, "removed", A + "back", B + "back"], [(4, 0, "size", "1", "2")]),
    ],
)
def test_only_edits_that_stand_are_updates(texts, expected):
    assert updates(*texts) == expected


def test_a_return_after_many_edits_is_no_revert():
    assert len(updates(A, *(box(size=n) for n in range(2, 20)), A)) == 19


def test_infoboxes_keep_their_identity_when_they_trade_places():
    def album(name, sold):
        return box("Infobox album", name=name, sold=sold)

    found = updates(album("X", 1) + album("Y", 5), album("New", 9) + album("Y", 6) + album("X", 1))
    assert found == [(2, 1, "sold", "5", "6")]


def test_an_infobox_keeps_its_identity_when_its_template_is_renamed():
    assert updates(box("Infobox city", name="X", size=1), box("Infobox settlement", name="X", size=2)) == [
        (2, 0, "size", "1", "2")
    ]


def test_an_unrelated_infobox_in_its_place_is_a_new_one():
    assert updates(box("Infobox city", name="X", size=1), box("Infobox film", name="Y", runtime=90)) == []


def test_swaps_come_from_the_prose_alone():
    before = box(founded=1900) + "The town was founded in 1900. It is old."
    after = box(founded=1901) + "The town was founded in 1901. It is very old indeed."
    assert [(swap.kind, swap.old, swap.new) for swap in history(before, after).swaps] == [
        ("number", "1900", "1901")
    ]


def test_no_swap_spans_a_hidden_revision():
    assert history("The town was founded in 1900.", None, "The town was founded in 1901.").swaps == []


boxes = st.builds(
    box, st.sampled_from(["Infobox a", "Infobox b"]), x=st.integers(0, 2), y=st.sampled_from(["", 1, 2])
)
pages = st.builds(
    lambda found, year: f"{''.join(found)}It was built in {year}.",
    st.lists(boxes, max_size=3),
    st.integers(1900, 1902),
)
texts = st.lists(pages | st.sampled_from(["", None]), min_size=1, max_size=12)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts, st.integers(0, 12))
def test_a_history_read_in_two_goes_equals_one_read_whole(texts, cut):
    every = revisions(texts)
    first = observe(every[:cut], ENGLISH)
    stored = build(first.observations)
    assert build([*replay(stored), *observe(every[cut:], ENGLISH, first.text).observations]) == history(
        *texts
    )


@settings(derandomize=True, max_examples=100, deadline=None)
@given(texts, st.integers())
def test_order_and_repeats_do_not_matter(texts, seed):
    observations = observe(revisions(texts), ENGLISH).observations * 2
    random.Random(seed).shuffle(observations)
    assert build(observations) == history(*texts)
