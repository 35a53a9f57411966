"""Whether a subject is known to be no person."""

import pytest

from factwatch import profiles
from factwatch_models.document import Article

SAFETY = "'''Ken Ward''' is an American football safety.\n"


def box(template, field="size", name="Elmby"):
    return f"{{{{Infobox {template}\n| name = {name}\n| {field} = 12\n}}}}\n"


def is_thing(text, title="Ken Ward", overrides=()):
    return Article.of_text(title, text, profiles.load("en", overrides)).subject.is_known_thing


@pytest.mark.parametrize(
    "text",
    [
        *map(box, ["company", "town", "River", "film", "album", "UK_place", "Simpsons episode"]),
        box("Ruritanian borough", "population_total"),
        "[[Category:Villages in Kent]]",
        "'''Elmby''' (Old Norse: ''Almbyr'') is a small market town in Kent.",
        "'''The Elm''' is a river.",
        "'''Elmby Mill''' was built in 1811.",
        "'''Elmby''' is a 1971 British drama film directed by Ann Ostby.",
        "'''Elmby Ltd''' was a Danish company based in Aarhus.",
    ],
)
def test_what_shows_a_thing(text):
    assert is_thing(text, "Elmby")


@pytest.mark.parametrize(
    "lead",
    [
        "is an American football safety",
        "is a film director",
        "is a film and television lead",
        "is a film, stage and radio lead",
        "is a Kansas City based act",
        "is a guard who left school in 1990",
        "is a guard and left school in 1990",
        "is a guard attending college in Ohio",
        "is a guard at a college in Ohio",
        "owns a mill that was built in 1811",
        "is the head of a company",
        "lives in Elmby, which is a town in Kent",
    ],
)
def test_a_noun_counts_only_if_it_is_the_subjects(lead):
    assert not is_thing(f"'''Ken Ward''' {lead}.")


@pytest.mark.parametrize(
    "text",
    [
        "",
        *map(
            box, ["musical artist", "family", "civilian attack", "court case", "organization", "unheard of"]
        ),
        box("civilian attack", "coordinates"),
        box("company", "birth_date"),
        box("company") + "[[Category:Living people]]",
        box("company") + "[[Category:American musical duos]]",
        box("album") + "'''Ken Ward''' (born 1970) sings.",
        box("rugby biography") + box("company"),
        SAFETY + "== Records ==\n" + box("album"),
        SAFETY + "[[Category:Towns in Kent]][[Category:People from Kent]]",
    ],
)
def test_without_a_sign_or_against_one_it_is_no_thing(text):
    assert not is_thing(text.replace("Elmby", "Ken Ward"))


@pytest.mark.parametrize("name", ["Ward Motors", "Ken Ward Motors", "Ward", ""])
def test_an_infobox_of_another_name_shows_nothing(name):
    assert not is_thing(box("company", name=name).replace("size = 12", "founder = Ken Ward") + SAFETY)


@pytest.mark.parametrize("title", ["Elmby, Kent", "Elmby (film)", "ELMBY"])
def test_an_infobox_need_not_repeat_what_sets_a_title_apart(title):
    assert is_thing(box("film"), title)


@pytest.mark.parametrize("title", ["List of mayors of Elmby", "Ward family", "Elmby school shooting (1971)"])
def test_a_title_can_show_that_it_is_about_people(title):
    assert not is_thing(box("settlement", name=title), title)


@pytest.mark.parametrize(
    ("things", "text"),
    [
        ("templates: ['Template:Infobox_Fjord']", box("fjord")),
        ("fields: [Max depth]", box("fjord", "max_depth")),
        ("nouns: [fjord]", "'''Elmby''' is a fjord."),
    ],
)
def test_an_operator_can_add_signs(tmp_path, things, text):
    (path := tmp_path / "profile.yaml").write_text(f"things:\n  {things}\n")
    assert is_thing(text, "Elmby", [profiles.read(path)]) and not is_thing(text, "Elmby")


@pytest.mark.parametrize(
    ("text", "is_person"),
    [
        ("[[Category:2007 animal births]][[Category:Fauna of Kent]]", False),
        ("'''Larry''' (born 2007) is a cat.\n[[Category:Individual cats in England]]", False),
        (box("animal", "birth_date"), False),
        ("[[Category:2007 births]][[Category:Animal trainers]]", True),
        ("[[Category:2007 animal births]][[Category:Living people]]", True),
    ],
)
def test_an_animal_is_neither_a_person_nor_a_thing(text, is_person):
    subject = Article.of_text("Larry", text, profiles.load("en")).subject
    assert (subject.is_known_person, subject.is_known_thing) == (is_person, False)
