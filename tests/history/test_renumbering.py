from factwatch_models.history.renumbering import renumbered
from factwatch_models.records import FieldChange
from factwatch_models.wikitext.values import reader


def moved(before, after):
    names = [name for name in before | after if before.get(name) != after.get(name)]
    changes = [FieldChange(2, 0, 0, "Box", name, before.get(name, ""), after.get(name, "")) for name in names]
    return renumbered(changes, reader("en"))


def test_a_new_office_is_put_first():
    before = {"office": "[[Mayor]]", "start": "3 May 2010", "end": "present", "spouse": "Ann"}
    after = {"office": "[[Senator]]", "start": "2019", "spouse": "Bo"}
    after |= {"office2": "[[Mayor]]", "start2": "{{start date|2010|5|3}}", "end2": "2018"}
    assert moved(before, after) == {
        **dict.fromkeys(["office", "start", "end"], ""),
        "office2": "[[Mayor]]",
        "start2": "3 May 2010",
        "end2": "present",
    }


def test_each_group_is_followed_down_the_list():
    before = {"club1": "[[A]]", "caps1": "5", "club2": "[[B]]", "caps2": "9"}
    after = {
        "club1": "[[New]]",
        "caps1": "1",
        "club2": "[[A]]",
        "caps2": "5",
        "club3": "[[B]]",
        "caps3": "10",
    }
    assert moved(before, after) == {
        **dict.fromkeys(["club1", "caps1"], ""),
        "club2": "[[A]]",
        "caps2": "5",
        "club3": "[[B]]",
        "caps3": "9",
    }


def test_counts_that_meet_by_chance_are_updates():
    assert moved({"caps1": "5", "caps2": "4"}, {"caps1": "6", "caps2": "5"}) == {}


def test_a_group_added_at_the_end_moves_nothing():
    assert (
        moved({"club1": "[[A]]", "end1": "present"}, {"club1": "[[A]]", "end1": "2020", "club2": "[[B]]"})
        == {}
    )
