"""A finding may be against a field, a sentence, a category or a template's argument."""

import pytest

from dumpkit import box, factwatch, rows
from factwatch_models.detectors import detectors
from factwatch_models.document import Article
from factwatch_models.fixes import Proposal, fix_for
from factwatch_models.profile import Profile
from storykit import Story
from yearkit import year_kind

DIED = "{{death date and age|1999|6|5|1921|3|4}}"
SENTENCE = "She wrote three [[Book|books]] in 1921.<ref>Of 1921</ref>"
TEXT = (
    box("Infobox poet", born=1921, died=DIED) + f"Ada was a poet. {SENTENCE}\n\n[[Category:1921 births|Ada]]"
)


@pytest.fixture
def story(tmp_path, monkeypatch):
    kind = year_kind(audited=20)
    monkeypatch.delitem(detectors(), "contradiction")
    monkeypatch.setitem(detectors(), kind.kind, kind)
    return Story(tmp_path / "w.db")


def added(row):
    return [line[1:] for line in row["diff"].splitlines()[2:] if line.startswith("+")]


def test_each_place_has_its_row_and_its_fix(story):
    listed, died = story.edit(TEXT), "{{death date and age|1999|6|5|1920|3|4}}"
    assert {place: (row["field"], added(row), row["patch"]) for place, row in listed.items()} == {
        "field": ("born", ["| born = 1920"], {"born": "1920"}),
        "argument": ("died", [f"| died = {died}"], {"died": died}),
        "sentence": ("", ["Ada was a poet. She wrote three [[Book|books]] in 1920.<ref>Of 1921</ref>"], {}),
        "category": ("", ["[[Category:1920 births|Ada]]"], {}),
    }
    assert all(row["diff"].endswith("\n") for row in listed.values())
    assert listed["sentence"]["value"] == "She wrote three books in 1921."


def test_explain_shows_each_place(story):
    story.edit(TEXT)
    stale = [row for row in rows("explain", "Ada", "--db", story.db) if row["verdict"] == "stale"]
    assert sorted(row["place"] for row in stale if "1920" in row["diff"]) == [
        "argument",
        "category",
        "field",
        "sentence",
    ]
    # Without a wiki to ask, no free text may be quoted, and a sentence or a category is nothing else.
    preview = factwatch("publish", "--db", story.db)
    assert preview.stdout.count("It was ") == 2 and "are left out" in preview.stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("three", "3"),
        ("[[Book|books]]", "''books''"),
        ("Of 1921", "Another source"),
        ("a poet. ", "a poet.\n\n"),
    ],
)
def test_a_respelled_sentence_is_the_same_finding(story, old, new):
    story.edit(TEXT)
    before = story.findings("sentence")
    assert "sentence" in story.edit(TEXT.replace(old, new))
    assert story.findings("sentence") == before


@pytest.mark.parametrize(
    ("place", "old", "new"),
    [
        ("sentence", "in 1921", "in 1920"),
        ("sentence", SENTENCE, ""),
        ("category", "1921 births", "1920 births"),
        ("argument", "|1921|", "|1920|"),
    ],
)
def test_an_edit_fixes_its_own_place_alone(story, place, old, new):
    places = story.edit(TEXT).keys()
    assert story.edit(TEXT.replace(old, new)).keys() == places - {place}
    assert [outcome for _, outcome in story.findings(place)] == ["fixed"]


def test_a_sentence_that_gets_another_value_than_the_proposed_one_was_not_fixed(story):
    story.edit(TEXT)
    story.edit(TEXT.replace("in 1921", "in 1922"))
    assert [outcome for _, outcome in story.findings("sentence")] == ["withdrawn"]


@pytest.mark.parametrize(
    ("sentence", "fixed"),
    [
        ("Three mills stood there.", "Five mills stood there."),
        ('The "old" town had three.', 'The "old" town had five.'),
    ],
)
def test_a_fix_keeps_the_sentences_capital(sentence, fixed):
    article = Article.of_text("Ely", sentence, Profile())
    read, [part] = article.reader.read, article.sentences()
    [replacement] = fix_for(part, Proposal(value=read("five"), replaces=read("three"), source=article.newest))
    assert replacement.new == fixed


def test_a_sentence_that_is_reworded_and_still_wrong_was_not_fixed(story):
    story.edit(TEXT)
    story.edit(TEXT.replace("wrote", "published"))
    assert [outcome for _, outcome in story.findings("sentence")] == ["withdrawn", "open"]


@pytest.mark.parametrize(
    "sentence",
    [
        "She won in [[1921]].",
        "In 1921 she wrote of 1921.",
        "She won on 3 May 1921.",
        'She said "I won in 1921" later.',
        "She said: “I ran. I won in 1921. It was hard.”",
        "She said:\n<blockquote>\nI won it in 1921.\n</blockquote>",
    ],
)
def test_a_sentence_gets_no_fix_unless_the_value_stands_once_in_plain_words(story, sentence):
    row = story.edit(f"Ada was a poet. {sentence}")["sentence"]
    assert (row["expected"], row["diff"]) == ("1920", "")


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Sie wurde am 3. Oktober 1950 in Ulm geboren.", "Sie lebt z. B. im 21. Jahrhundert."]),
        ("en", ["She came 3.", "October was cold in St. Louis."]),
        ("zh", ["她生于1950年。", "她是诗人。"]),
    ],
)
def test_sentences_are_split_in_the_wikis_language(language, sentences):
    article = Article.of_text("Ada", " ".join(sentences), Profile(language=language))
    assert [sentence.text for sentence in article.sentences()] == sentences
    assert article.first_sentence == sentences[0]
