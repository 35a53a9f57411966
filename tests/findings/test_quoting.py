from dataclasses import replace

import pytest

from factwatch_models.findings.quoting import GAP, Rechecked, public, words
from factwatch_models.records import DAY, Citation, Hold, Source
from findingkit import finding, fix, premises, quote, reason

NOW = 100 * DAY
OTHER_WIKI = "https://de.wiki.example/w/index.php"
SEEN = Rechecked(
    settled_before=NOW - DAY,
    visible={5},
    titles={1: "Town 1", 2: "Town 2"},
    unchanged={1},
    fresh_fields={},
    seen_outside={(OTHER_WIKI, "Town 1")},
    from_files={(OTHER_WIKI, "Town 2")},
)


@pytest.mark.parametrize(
    ("said", "allowed"),
    [
        (quote("5 (rude)", "5"), "5"),
        (quote("Ann"), "Ann"),
        (quote("rude", timestamp=NOW), ""),
        (quote("5 (rude)", "5", until=90 * DAY), "5"),
        (quote("Ann", until=90 * DAY), "Ann"),
        (quote("rude", until=2 * DAY), ""),
        (quote("5", "5", revision=6), ""),
        (quote("rude", timestamp=NOW - 2 * DAY, page_id=2), ""),  # its page has been edited since
        (quote("5 (rude)", "5", wiki=OTHER_WIKI), "5"),
        (quote("Ann", wiki=OTHER_WIKI), "Ann"),
        (quote("rude", wiki=OTHER_WIKI, page_id=2), ""),  # from a file
        (quote("5 (rude)", "5", wiki=OTHER_WIKI, page_id=2), "5"),
        (quote("5", "5", wiki=OTHER_WIKI, page_id=3), ""),  # its site is out of reach
    ],
)
def test_words_are_quoted_only_if_they_stand_or_stood_for_long(said, allowed):
    assert words(said, SEEN) == allowed
    assert words(said, None) == said.own_words


def test_without_a_recheck_no_free_text_is_left_anywhere():
    rude = reason(
        fact=quote("rude"),
        expected=quote("rude"),
        sources=(Source(2, "A rude title", 5, 0),),
        premises=premises(area="rude"),
        fix=fix(year="rude"),
        citation=Citation("http://rude.example", "rude"),
    )
    shown = public(
        finding(rude, reason(), replace(rude, hold=Hold.WEAK), value=quote("2010 rude", "2010")), None
    )
    assert "rude" not in repr(shown) and shown.quote.text == "2010"
    assert shown.best.sentence == f"It is {GAP}." and not shown.proposing
    assert public(finding(rude, field="", value=quote("A rude sentence of 2010")), None) is None
    assert "rude" not in repr(public(finding(rude, field="", value=quote("2010 rude births", "2010")), None))


def test_a_reason_that_rests_on_something_hidden_goes_and_so_does_a_row_with_none_left():
    hidden, fine = reason(fact=quote("7", "7", revision=6)), reason(fact=quote("8", "8"))
    assert [one.sentence for one in public(finding(hidden, fine), SEEN).reasons] == ["It is 8."]
    assert public(finding(hidden), SEEN) is None
    assert public(finding(reason(fact=quote("A title that was just moved", page_id=3))), SEEN) is None
    assert public(finding(fine, value=quote("9", "9", revision=6)), SEEN) is None
    assert public(finding(fine), replace(SEEN, titles={})) is None


def test_the_value_itself_keeps_its_spelling_once_it_has_settled():
    value = quote("$5m (2010)", "$5,000,000")
    assert public(finding(reason(), value=value), SEEN).quote.text == "$5m (2010)"


def test_a_patch_waits_until_all_its_wikitext_has_settled():
    proposing = reason(expected=quote("2020", "2020"), fix=fix(year="2020", note="as it was"))
    assert public(finding(proposing), SEEN).best.patch == proposing.patch
    assert not public(finding(proposing), replace(SEEN, fresh_fields={1: {"note"}})).best.patch
    fresh = public(finding(proposing, value=quote("2010 rude", "2010", timestamp=NOW)), SEEN)
    assert (fresh.best.patch, fresh.value, fresh.best.expected) == ({}, "", "2020")
