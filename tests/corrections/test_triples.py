import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akbkit import edited, history, mined, needs_language, topic
from dumpkit import rows
from factwatch.tasks.corrections import language
from factwatch_models.corrections import matching
from factwatch_models.corrections.candidates import Candidate, EditFacts
from factwatch_models.corrections.claims import fill
from factwatch_models.corrections.index import Index
from factwatch_models.corrections.judging import PageCandidates, parse_all
from factwatch_models.history.edits import Rewording
from factwatch_models.history.swaps import sentence_swaps
from factwatch_models.languages import ENGLISH
from factwatch_models.records import Revision
from factwatch_models.wikitext.values import reader

pytestmark = needs_language

POET = "Ann Ostby", "Ann Ostby (1850–1920) was a Danish poet. "
FIRM = "Norvik (company)", "Norvik is a Swedish company that makes engines. "


@pytest.mark.parametrize(
    ("article", "sentence", "triple"),
    [
        (POET, "She was born in Leeds in {}.", "Ann Ostby | was born in | 1871"),
        (POET, "In {}, Ostby moved to Paris.", "Ann Ostby | moved to Paris in | 1871"),
        (POET, "Her father died in {}.", "Ann Ostby's father | died in | 1871"),
        (POET, "She wrote Grey Shores ({}) in Paris.", "Grey Shores | dates from | 1871"),
        (POET, "She met Jens Holm (1801–{}) in Paris.", "Jens Holm | died in | 1871"),
        (FIRM, "The company was founded in {}.", "Norvik | was founded in | 1871"),
        (FIRM, "It opened a mill in {}.", "Norvik | opened a mill in | 1871"),
        (FIRM, "The company's first mill burned in {}.", "Norvik's first mill | burned in | 1871"),
        (FIRM, "Norvik bought Halden, which was founded in {}.", "Halden | was founded in | 1871"),
        # These may mean someone or something else.
        (POET, "Her mother was a nurse. She died in {}.", "She (in Ann Ostby) | died in | 1871"),
        (POET, "She wrote much. She taught. She sang. He died in {}.", "He (in Ann Ostby) | died in | 1871"),
        (POET, "After Mary Jones left, she died in {}.", "she (in Ann Ostby) | died in | 1871"),
        (
            FIRM,
            "Halden is a rival. The company was founded in {}.",
            "The company (in Norvik) | was founded in | 1871",
        ),
        (FIRM, "A mill stood by the river. It burned in {}.", "It (in Norvik) | burned in | 1871"),
        (FIRM, "The school was founded in {}.", "The school (in Norvik) | was founded in | 1871"),
    ],
)
def test_triples_name_the_subject_where_that_is_safe(tmp_path, article, sentence, triple):
    title, lead = article
    [row] = edited(tmp_path / "w.db", sentence.format(1871), sentence.format(1874), title=title, lead=lead)
    assert " | ".join(row[part] for part in ("subject", "predicate", "object")) == triple
    assert " | ".join(row[f"new_{part}"] for part in ("subject", "predicate", "object")) == triple[:-1] + "4"


def test_a_triple_that_needs_its_article_ranks_last(tmp_path):
    texts = "The school was founded in {}.", "Elmby School was founded in {}."
    pages = [
        history(at, f"Page {at}", text.format(1800 + at), text.format(1850))
        for at, text in enumerate(texts, 1)
    ]
    mined(tmp_path / "w.db", *pages)
    assert [row["subject"] for row in rows("akb", "--db", tmp_path / "w.db")] == [
        "Elmby School",
        "The school (in Page 1)",
    ]


PIECES = [
    "She",
    "The mill",
    "Ann Ostby",
    "was born",
    "opened",
    "is",
    "in",
    "by",
    ",",
    "(",
    ")",
    "–",
    "'s",
    '"',
    "and",
    "not",
    "which",
    "born",
    "May",
    "3",
    "1850",
    "Leeds",
    "a",
    "é",
    "$",
]
VALUES = [
    "1871",
    "4 May 1902",
    "twenty",
    "1,200",
    "0",
    "1860s",
    "Leeds",
    "Danish",
    "Henry II",
    "A",
    "U.S.",
    "The",
    "Ann Lee",
    "II",
    "Ⅷ",
    "٣",
    "3rd",
    "May",
    "½",
]
words_of = st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=250)
@given(words_of, words_of, st.sampled_from(VALUES), st.sampled_from(VALUES))
def test_any_swap_gets_a_verdict_and_its_claim_spares_the_correction(before, after, old, new):
    tools = language.load()
    was, now = (f"{before} {value} {after}." for value in (old, new))
    swaps = [*sentence_swaps(Rewording(was, now, ()), Revision(1, 1_600_000_000, "", "", ""), ENGLISH)]
    candidates = [Candidate(swap, EditFacts(comment="wrong"), str(at)) for at, swap in enumerate(swaps)]
    article = topic("Ann Ostby", now)
    page = PageCandidates(candidates, article)
    verdicts = page.verdicts(parse_all([page], tools), None)
    assert [bool(ruling.dropped) != bool(ruling.claim) for ruling in verdicts] == [True] * len(swaps)
    for claim in (ruling.claim for ruling in verdicts if ruling.claim):
        mistake, correction = fill(claim.frame, claim.wrong), fill(claim.frame, claim.right)
        assert sum(a != b for a, b in zip(mistake, correction, strict=True)) == 1
        assert not list(matching.find(article, Index({0: claim.cues}), [claim].__getitem__, tools.parse))


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, *VALUES, "one", "Twenty", "forty-two"]), max_size=9).map(" ".join))
def test_the_quick_reading_misses_no_word(text):
    normal = reader("en").normal
    assert set(normal.words(text)) <= normal.vocabulary(text)


def test_the_correction_of_two_swaps_is_what_the_edit_wrote(tmp_path):
    old, new = (
        f"In {year}, Ann Ostby moved to {place}." for place, year in (("Paris", 1871), ("Rome", 1874))
    )
    found = edited(tmp_path / "w.db", old, new, "wrong place and year", title="Ann Ostby")
    [year] = [row for row in found if row["kind"] == "number"]
    assert (year["new_predicate"], year["new_object"], year["new_sentence"]) == (
        "moved to Rome in",
        "1874",
        new,
    )


@pytest.mark.parametrize("between", ["The picture sold well.", "His mother was a nurse."])
def test_he_is_not_the_thing_or_the_woman_named_before(tmp_path, between):
    old, new = (f"He moved to Paris in {year}." for year in (1831, 1834))
    lead = f"Jens Holm (1801–1870) was a painter. He painted. {between} "
    [row] = edited(tmp_path / "w.db", old, new, title="Jens Holm", lead=lead)
    assert row["subject"] == "Jens Holm"
