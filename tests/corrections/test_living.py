import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akbkit import edited, history, mined, needs_language, topic
from dumpkit import box, rows
from factwatch_models.corrections.english.living import may_be_living

pytestmark = needs_language

TOWN = "Elmby", "Elmby is a town. "
DEAD = "Ann Ostby", "Ann Ostby (1920–1999) was a poet. She wrote much. "
NOW = 1_700_000_000


def is_held(article, sentence):
    title, lead = article
    return may_be_living([sentence], topic(title, lead + sentence), NOW)


@pytest.mark.parametrize(
    ("article", "sentence"),
    [
        (("Ann Ostby", "[[Category:Living people]]\n"), "Ann Ostby married in 1971."),
        (("Ann Ostby", "Ann Ostby (born 1950) is a poet. "), "The prize was founded in 1971."),
        (("Ann Ostby", "Ann Ostby was a poet. "), "She married in 1971."),
        (("Ann Ostby", "Ann Ostby is a historian of the 1850 war. "), "She was jailed."),
        (("Ann Ostby", "Ann Ostby (1990–2005) was a mayor. "), "She was jailed."),
        (("Ann Ostby", "Ann Ostby (active 1950–2005) was a singer. "), "She was jailed."),
        (("Zuzu", "Zuzu is a singer. "), "Zuzu was jailed in 1971."),
        (("Ann Ostby", "Ann Ostby is a YouTuber. "), "Ann Ostby was jailed in 1971."),
        (("Ann Ostby", "Ann Ostby is a model. "), "Ann Ostby was jailed in 1971."),
        (("Zuzu", "Zuzu is a duo. "), "Zuzu was jailed in 1971."),
        (("Ann Ostby", ""), "The arrest was in 1971."),
        (("Wayne Bridge", "He played. He left. "), "The arrest was in 1971."),
        (("Wayne Bridge", ""), "Wayne Bridge was jailed in 1971."),
        (("Paris", ""), "Paris was jailed in 1971."),
        (("Zuzu", "Zuzu is a rock outfit. "), "Zuzu was jailed in 1971."),
        (("Elmby robbery", "The Elmby robbery was a crime. "), "The arrest was in 1971."),
        (("Ken Ward (film)", "Ken Ward is a film. "), "Ken Ward was jailed in 1971."),
        (("Letters to John Quill", "Letters to John Quill is a novel. "), "The fraud began in 1971."),
        (("Trial of John Quill", "The trial of John Quill was a trial. "), "The fraud began in 1971."),
        (TOWN, "John Quill was arrested there in 1971."),
        (TOWN, "Xiadani Tlapa stole 1500 pounds."),
        (TOWN, "The 1850 church was burned by Quill."),
        (TOWN, "Baker was convicted in 1971."),
        (TOWN, "Manning, a local, was convicted."),
        (TOWN, "Paris was convicted in 1971."),
        (TOWN, "The mill was robbed by Georgia."),
        (TOWN, "The mill was robbed by Wayne Bridge."),
        (TOWN, "May was convicted in 1971."),
        (TOWN, "Will was convicted in 1971."),
        (TOWN, "The mayor was convicted in 1971."),
        (TOWN, "The mill was robbed by xqcow."),
        (TOWN, "The mill was robbed by 王伟."),
        (TOWN, "The Quill family robbed the mill."),
        (TOWN, "Built in 1850, the church was burned by its owners."),
        (TOWN, "The 1850 church was burned by priests."),
        (TOWN, "He was convicted in 1971."),
        (TOWN, "convicted: Jordan"),
        (
            ("Ken Wood", box("Infobox company", name="Ken Wood") + "Ken Wood is a trader. "),
            "It sold in 2011.",
        ),
        (("Ken West", box("Infobox album", name="Ken West") + "Ken West is a safety. "), "Ken West left."),
        (("Ken West", "[[Category:Songs written by Ken West]]\nKen West is a safety. "), "Ken West left."),
        (
            ("Wayne Bridge", "[[Category:Bridges in Kent]]\nWayne Bridge is a footballer. "),
            "It sold in 2011.",
        ),
        (DEAD, "Her son was jailed in 1971."),
        (DEAD, "She was poisoned by Peter Ostby."),
        (DEAD, "He poisoned her."),
    ],
)
def test_whoever_may_be_alive_holds_an_entry_back(article, sentence):
    assert is_held(article, sentence)


@pytest.mark.parametrize(
    ("article", "sentence"),
    [
        (TOWN, "The mill closed on 3 May 1971."),
        (TOWN, "Founded in 1850, Elmby lies in Kent, England."),
        (TOWN, "In 1850 the mill was built by Jens Holm (1801–1870)."),
        (TOWN, "The town was visited by Charles Dickens in 1850."),
        (TOWN, "founded: 1850"),
        (TOWN, "The population was 5,000 at the 2010 census."),
        (TOWN, "The football stadium is the oldest in Kent."),
        (TOWN, "Both runways closed in 1971."),
        (TOWN, "The mill took damage in the blaze of 1971."),
        (TOWN, "release date: 1971"),
        (TOWN, "The mill was robbed in 1850."),
        (TOWN, "On 3 May 1850 the mill was robbed."),
        (TOWN, "Elmby was founded in 1370 by wool traders."),
        (("Elmby Bridge", "Elmby Bridge is a bridge. "), "Elmby Bridge was opened in 1931."),
        (("Elmby, Kent", "Elmby is a town. "), "The mill closed in 1971."),
        (("Tuvold", "Tuvold is a company. Its founder sold his share. "), "Tuvold was sold in 1971."),
        (
            ("Tuvold", "[[Category:Companies based in Aarhus]]\nTuvold is a small, old bank. "),
            "It is Danish.",
        ),
        (("Elmby Foundry", box("Infobox company", name="Elmby Foundry")), "The company was sold in 1971."),
        (("Tuvold", "Tuvold is a brewery. "), "Tuvold is Danish."),
        (DEAD, "She married in 1971."),
        (DEAD, "Ostby was born in Leeds."),
        (("Ann Ostby", "[[Category:1999 deaths]]\n"), "Ann Ostby married in 1971."),
        (("Ann Ostby", "Ann Ostby (born 1801) was a poet. "), "She married in 1821."),
    ],
)
def test_places_things_and_the_dead_are_public(article, sentence):
    assert not is_held(article, sentence)


@pytest.mark.parametrize(
    "role",
    [
        *("The head of the school", "The head", "The chair of the trust", "Its face", "The bully"),
        *("The club's number nine", "The lead", "The front office", "The defence"),
    ],
)
def test_a_word_that_can_mean_a_person_holds_an_entry_back(role):
    assert is_held(TOWN, f"{role} left in 2011.")


@pytest.mark.parametrize(
    "harm",
    [
        "The {} was convicted of fraud in 2011.",
        "The {} was accused of theft.",
        "The {} was diagnosed with cancer in 2011.",
        "The {} had an affair in 2011.",
        "Built in 1850, the mill had its {} jailed.",
        "The {} was jailed for the theft of 1850 coins.",
        "In 1850 and in 2011 the {} was jailed.",
    ],
)
def test_harm_is_held_back_even_if_nobody_is_seen(harm):
    assert not is_held(TOWN, "The mill closed in 2011.")
    assert is_held(TOWN, harm.format("mill"))


@pytest.mark.parametrize(
    "sentence",
    [
        "{} left in 2011.",
        "{} was born in 1980.",
        "{} married in 2011.",
        "{} lands in Kent in 2011.",
        "{} is Danish.",
        "In 2011 the mill was sold to {}.",
        "coached: {}",
    ],
)
@pytest.mark.parametrize(
    "who",
    [
        *("The prop", "A safety", "The lock", "Its new signing", "The school prop", "The town's hire"),
        *("The pair", "The couple", "The youngest", "The newly wed", "The voice", "The duo"),
        *("Another", "Both", "Two", "One of the props", "Elmby's prop", "This prop", "Its props"),
    ],
)
def test_someone_unnamed_holds_a_harmless_sentence_back(who, sentence):
    assert is_held(TOWN, sentence.format(who if sentence[0] == "{" else who.lower()))


@settings(derandomize=True, deadline=None)
@given(
    st.from_regex(r"[A-ZÉ][a-zø]{2,8} [A-Z][a-z]{2,8}", fullmatch=True),
    st.sampled_from(["{} stole 1500 pounds.", "In 1850 the mill was robbed by {}.", "convicted: {}"]),
)
def test_no_unknown_name_is_public(name, sentence):
    assert is_held(TOWN, sentence.format(name))


@pytest.mark.parametrize("field", ["architect", "architect2"])
def test_a_name_in_an_infobox_is_held_back(tmp_path, field):
    old, new = (box(**{field: name}) + TOWN[1] for name in ("Xiadani Tlapa", "Okon Effiong"))
    [row] = edited(tmp_path / "w.db", old, new, "wrong, it was Effiong", title="Elmby")
    assert row["living"]


ROLES = [
    "an American football safety",
    "a rugby league prop",
    *(
        f"a {noun}"
        for noun in ("lock", "hooker", "guard", "center", "back", "model", "drag act", "bass", "lead")
    ),
    *(f"a {noun}" for noun in ("wing", "tight end", "film extra", "bantamweight", "television draw")),
]


@pytest.mark.parametrize("role", [*ROLES, "a Danish company"])
def test_only_a_known_thing_is_shared_or_reported_elsewhere(tmp_path, role):
    lead, claim = f"'''Ken Ward''' is {role}. ", "Ken Ward was established in {}."
    own = history(
        1, "Ken Ward", lead + claim.format(2004), lead + claim.format(1998), comments=["wrong year"]
    )
    [entry] = mined(db := tmp_path / "w.db", own, history(2, "Elmby", TOWN[1] + claim.format(2004)))
    is_public = role not in ROLES
    assert entry["living"] != is_public
    quoted = [row for row in rows("akb", "--share", "--db", db) if row["sentence"]]
    assert len(quoted) == len(rows("stale", "--db", db)) == is_public
    assert [row["kind"] for row in rows("stale", "--all", "--db", db)] == ["known-mistake"]


def shared_sentences(db, *texts):
    opening = box("Infobox building", name="Elmby Hall") + "'''Elmby Hall''' is a building.\n\n"
    mined(db, history(1, "Elmby Hall", *(opening + text for text in texts), comments=["wrong"]))
    return [row["sentence"] for row in rows("akb", "--share", "--db", db)]


@pytest.mark.parametrize(
    ("old", "new", "is_shared"),
    [("Sweden", "Finland", True), ("Ukraine", "Russia", False), ("Uranus", "Finland", False)],
)
def test_a_disputed_or_unearthly_place_is_not_shared(tmp_path, old, new, is_shared):
    was, now = (f"The hall stands in {place}." for place in (old, new))
    assert shared_sentences(tmp_path / "w.db", was, now) == [was] * is_shared


@pytest.mark.parametrize(("ending", "is_quoted"), [(" and is a complete dump.", True), (".", False)])
def test_a_sentence_is_quoted_only_while_the_article_has_its_words(tmp_path, ending, is_quoted):
    was, now = (f"The hall was built in {year} and is a complete dump." for year in (1898, 1899))
    later = f"The hall was built in 1899{ending} It has a roof."
    assert shared_sentences(tmp_path / "w.db", was, now, later) == [was * is_quoted]
