"""The article against its own infobox, on made-up pages."""

import random
import re

import pytest

from dumpkit import box
from factwatch import profiles
from factwatch.errors import FactwatchError
from factwatch_models.document import Article
from factwatch_models.records import Source, Swap
from made_up import at, facts, history, judge

ENGLISH = profiles.load("en")
END = 2000  # mid-2020
LIFE = {"birth_date": "{{birth date|1920|3|4}}", "death_date": "5 June 1999"}
TOWN = {"population_total": "12,345", "population_as_of": "2010"}


def page(
    fields, text, template="Infobox person", *, title="Ada Vale", number=1, later=None, swaps=(), **more
):
    past = history(number, {1900: fields, **(later or {})}, template, swaps)._replace(title=title)
    now = {change.field: change.new for change in past.changes}
    return facts(past, box(template, **now) + text, **{"profile": ENGLISH} | more)


def reasons(*pages):
    found = ((one, reason) for one in judge(pages, END) for reason in one.reasons)
    return {(one.page, one.field): reason for one, reason in found if reason.kind == "contradiction"}


def only(*pages):
    [((_, field), reason)] = reasons(*pages).items()
    return field, reason


def person(dates="4 March 1920 – 5 June 1999", body="", born=1920):
    return f"'''Ada Vale''' ({dates}) was a poet.\n\n== Life ==\n{body}\n\n[[Category:{born} births]]"


@pytest.mark.parametrize(
    ("fields", "text", "field", "says"),
    [
        (LIFE, person("4 March 1920 – 15 June 1999"), "death_date", "first sentence says 15 June 1999"),
        (LIFE, person("March 14, 1920 – June 5, 1999"), "birth_date", "says March 14, 1920"),
        (
            LIFE,
            person("1920–1999", "She was born in Cork on 3 April 1920."),
            "birth_date",
            "says 3 April 1920",
        ),
    ],
)
def test_a_single_page_is_judged_by_the_profile_and_neither_side_is_blamed(fields, text, field, says):
    name, reason = only(page(fields, text))
    assert (name, reason.expected, reason.patch, reason.hold) == (field, "", {}, None)
    assert says in reason.sentence


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        (LIFE, person()),
        ({"birth_date": "1920"}, person()),
        ({"birth_date": "c. 1919"}, person("1920–1999")),
        ({"birth_date": "1919 or 1921"}, person("1920–1999")),
        ({"birth_date": "1919"}, person("c. 1920 – 1999", born="1920s")),
        ({"birth_date": "1919"}, person("1920 or 1921 – 1999")),
        ({"birth_date": "22 February 1732"}, person("11 February 1732 – 1799", born=1732)),
        ({"birth_date": "22 February 1732"}, person("11 February 1731 – 1799", born=1731)),
        ({"birth_date": "6 January 1850"}, person("25 December 1849 – 1899", born=1849)),
        ({"birth_date": "8 January 1682"}, person("8 January 1681/2 – 1757", born=1682)),
        ({"birth_date": "1950"}, "זו שחקנית ידועה אשר כיכבה בסרט אבק (1998) בעבר."),
        (LIFE, person(body="Her husband died on 15 June 1999.")),
        (LIFE, person(body="Tom Vale died on 5 June 1950. Bea was born on 9 May 1921.")),
        (LIFE, person(body="Some sources say that she was born in 1921.", born=1921)),
        (LIFE, person(body="<!--\nShe was born in Cork on 3 April 1920.\n-->")),
        (LIFE | {"reign": "1950–1960"}, person("1950–1960")),
    ],
)
def test_life_dates_that_do_not_disagree(fields, text):
    assert not reasons(page(fields, text))


def test_a_release_disagrees_unless_a_festival_came_first():
    text = "'''''Dust''''' is a 2010 drama film.\n\n== Release ==\n{}\n\n[[Category:2010 films]]"
    fields = {"released": "{{Film date|2011|5|6}}"}
    assert only(page(fields, text.format(""), "Infobox film"))[0] == "released"
    for body in ("It was shown at the Cork Film Festival in 2010.", "It came to cinemas in 2011."):
        assert not reasons(page(fields, text.format(body), "Infobox film"))
    assert not reasons(page({"released": "6 May 2011 (USA)"}, text.format(""), "Infobox film"))
    both = {"released": "{{Film date|2010|9|1|Venice|2011|5|6|Ireland}}"}
    assert not reasons(page(both, text.format(""), "Infobox film"))


def test_a_range_of_days_in_words_is_read_like_one_with_a_dash():
    dates = (ENGLISH.reader.dates_in(f"from 13{to}15 July 1815") for to in ("–", " to ", " to the "))
    assert {found.date.iso for [found] in dates} == {"1815-07-13"}


def test_a_second_infobox_is_not_held_to_the_opening():
    film = page({"released": "2010"}, "'''Dust''' is a 2010 film.\n[[Category:2010 films]]", "Infobox film")
    [own] = film.history.changes
    game = own._replace(box=1, template="Infobox video game", new="2012")
    film.history = film.history._replace(changes=[own._replace(new="2009"), game])
    assert [finding.place.box for finding in judge([film], END)] == [0]


def town(sentence, fields=TOWN, **more):
    text = f"'''Oakby''' is a town in Ohio.\n\n== People ==\n{sentence}\n"
    return page(fields, text, "Infobox settlement", title="Oakby, Ohio", **more)


@pytest.mark.parametrize(
    "sentence",
    [
        "As of the 2018 census, Oakby had a population of 13,456.",
        "The population was 12,345 at the 2010 census, with a 2018 estimate of 13,456.",
        "In 2015 the population was 13,001. The town had 13,456 residents in 2018.",
    ],
)
def test_a_later_figure_in_the_text_is_proposed_with_its_date(sentence):
    field, reason = only(town(sentence))
    assert (field, reason.expected) == ("population_total", "13,456")
    assert reason.patch == {"population_total": "13,456", "population_as_of": "2018"}


@pytest.mark.parametrize(
    "sentence",
    [
        "In 2018 the metropolitan area had a population of 13,456.",
        "It had a population of 13,456 with its suburbs in 2018.",
        "In 2018 nearby Elmby had a population of 13,456.",
        "In 2018 it had a population of 93,456.",
        "In 2018 it had a population of 13,000.",
        "In 2000 it had a population of 11,456.",
        "It has a population of 13,456.",
        "In 2030 it had a population of 13,456.",
    ],
)
def test_other_figures_in_the_text(sentence):
    assert not reasons(town(sentence))


def test_a_figure_that_the_infobox_has_in_another_field_is_no_news():
    fields = TOWN | {"population_est": "13,456", "pop_est_as_of": "2018"}
    assert not reasons(town("In 2018 it had a population of 13,456.", fields))


def test_two_figures_for_one_date_blame_neither():
    _, reason = only(town("The population was 12,354 at the 2010 census."))
    assert (reason.message, reason.expected) == ("contradiction-same-date", "")


@pytest.mark.parametrize(
    ("category", "says", "expected"),
    [
        (1920, "the first sentence says 4 March 1963, but all other places say", "4 March 1920"),
        ("Cork", "says 4 March 1963. One of the two is wrong", ""),
        (1963, "The infobox says 4 March 1920, but all other places say", "4 March 1963"),
    ],
    ids=["outvoted", "a tie", "outvoting"],
)
def test_the_side_that_changed_last_is_proposed_only_if_it_outvotes_the_infobox(category, says, expected):
    old, new = (f"Ada Vale (4 March {year} – 5 June 1999) was a poet." for year in (1920, 1963))
    swap = Swap(1950, at(1950), "number", "1920", "1963", old, new, 18, "", "", 0, "")
    _, reason = only(page(LIFE, person("4 March 1963 – 5 June 1999", born=category), swaps=[swap]))
    assert (reason.expected, [source.revision for source in reason.sources]) == (expected, [1950])
    assert reason.patch == ({"birth_date": "{{birth date|1963|3|4}}"} if category == 1963 else {})
    assert says in reason.sentence


def test_an_infobox_that_changed_last_is_not_told_to_go_back():
    _, reason = only(page(LIFE, person(), later={1950: {"death_date": "6 June 1999"}}))
    assert (reason.message, reason.expected) == ("contradiction-first-sentence-behind", "")
    assert "changed from 5 June 1999" in reason.sentence


def test_an_updated_figure_is_not_contradicted_by_the_old_one():
    later = {1950: {"population_total": "12,400"}}
    assert not reasons(town("The population was 12,345 at the 2010 census.", later=later))


@pytest.mark.parametrize(
    ("fields", "listed"),
    [
        ({"years_active": "1950–present"}, True),
        ({"spouse": "Tom Vale (1950–)"}, True),
        ({"office": "Mayor of Oakby", "term_start": "1 May 1990"}, True),
        ({"term_start2": "1 May 1990", "term_end2": "Incumbent"}, True),
        ({"term_start": "1 May 1990", "term_end": "5 June 1999"}, False),
        ({"spouse": "Tom Vale (1916–)"}, False),
        ({"nominee2": "Mayor of Oakby", "term_start2": "1 May 1990"}, False),
        ({"nominee2": "Governor", "term_start": "1 May 1990"}, True),
        ({"children": "Bea Vale (1950–)"}, False),
        ({"years_active": "1950–1990"}, False),
        ({"battles": "[[Oakby conflict (1990–present)]]"}, False),
    ],
)
def test_a_term_left_open_after_a_death(fields, listed):
    found = reasons(page(LIFE | fields, person(), "Infobox officeholder"))
    assert [one.message for one in found.values()] == ["contradiction-died"] * listed


@pytest.mark.parametrize(
    ("told", "has_fix"),
    [("She sang.", True), ("She retired in 1970.", False), ("Her husband Jo died in 1975.", False)],
)
def test_a_death_closes_a_span_unless_the_text_tells_of_an_earlier_end(told, has_fix):
    text = person(body=told)
    [reason] = reasons(page(LIFE | {"years_active": "1950–present"}, text, "Infobox person")).values()
    assert bool(reason.patch) == has_fix


@pytest.mark.parametrize(
    ("years", "verb", "more", "listed"),
    [
        ("1980–present", "were", "", True),
        ("1980–present", "are", "", False),
        ("1980–1990, 2005–present", "were", "", False),
        ("1980–present", "are", "[[Category:Musical groups reestablished in 2005]]", False),
    ],
)
def test_a_band_that_split(years, verb, more, listed):
    text = f"'''The Oaks''' {verb} a band.\n\n[[Category:Musical groups disestablished in 1990]]\n{more}"
    found = reasons(page({"years_active": years}, text, "Infobox musical artist")).values()
    assert any(reason.message == "contradiction-ended" for reason in found) == listed


@pytest.mark.parametrize(
    ("lead", "more", "listed"),
    [
        ("was the member for Oakby from 2003 to 2013.", {}, True),
        ("is the member for Oakby from 2003 to 2023.", {}, False),
        ("is the member for Oakby.", {"successor": "[[Tom Elm]]"}, False),
        ("sat for the 5th district from 2003 to 2013. She has sat for the 7th since 2013.", {}, False),
    ],
)
def test_a_term_that_the_first_sentence_closes(lead, more, listed):
    fields = {"term_start": "January 3, 2003"} | more
    assert bool(reasons(page(fields, f"'''Ada Vale''' {lead}", "Infobox officeholder"))) == listed


MAYOR = {"office": "[[Mayor of Oakby]]", "term_start": "2005", "term_end": "2012"}


@pytest.mark.parametrize(
    ("named", "own", "message"),
    [
        ("[[Ada Vale]] (D)", MAYOR, "contradiction-holder-left"),
        ("[[Ada Vale]]", MAYOR | {"term_end": ""}, None),
        ("[[Ada Vale]]", MAYOR | {"term_end": "2024"}, None),
        ("[[Ada Vale]]", MAYOR | {"office": "Deputy Mayor of Oakby"}, None),
        ("[[Ada Vale]]", MAYOR | {"office": "Mayor of Elmby"}, None),
        ("[[Ada Vale]]", MAYOR | {"office2": "Mayor of Oakby", "term_start2": "2016"}, None),
        ("[[Ada Vale]]", MAYOR | {"office2": "Mayor of Greater Oakby", "term_start2": "2012"}, None),
    ],
)
def test_a_holder_who_left(named, own, message):
    holder = page(own, "'''Ada Vale''' is a politician.", "Infobox officeholder", number=2)
    found = reasons(town("", {"leader_title": "Mayor", "leader_name": named}), holder)
    assert [one.message for one in found.values()] == [message] * bool(message)
    assert all(one.sources == (holder.newest,) for one in found.values())


def finnish(number, rng, *, wrong=""):
    """A page whose every word is unknown to the profile."""
    born, died, count = (
        rng.randrange(1800, 1850),
        rng.randrange(1880, 1920),
        rng.randrange(1000, 9000) * 10 + 1,
    )
    slip = {wrong: 1}.get
    fields = {"syntyi": born, "kuoli": died, "haudattu": died + 40 * slip("burial", 0), "kirjeitä": count}
    text = (
        f"'''Aino''' oli runoilija, joka syntyi vuonna {born + slip('lead', 0)} Turussa.\n\n== Työ ==\n"
        f"Hän kirjoitti yhteensä {count + 3 * slip('body', 0)} kirjettä.\n\n"
        f"[[Luokka:Vuonna {died + slip('category', 0)} kuolleet]]"
    )
    title = wrong or f"Aino {chr(0x100 + number)}"
    return page(fields, text, f"Henkilö {number % 2}", title=title, number=number, language="fi")


@pytest.mark.parametrize("seed", range(3))
def test_mirrors_are_learned_in_any_language_and_a_late_burial_is_none(seed):
    rng = random.Random(seed)
    wrong = ["lead", "body", "category", "burial"]
    pages = [finnish(number, rng, wrong=one) for number, one in enumerate([*wrong, *[""] * 76], 1)]
    found = reasons(*pages)
    assert {title for title, _ in found} == {"lead", "body", "category"}
    assert len(found) == 3
    assert not any(one.hold for one in found.values())


@pytest.mark.parametrize(("changed", "behind"), [("year", "issued"), ("issued", "year")])
def test_of_two_fields_the_one_left_behind_is_listed_and_nothing_is_proposed(changed, behind):
    def record(number, later=None):
        fields = {"issued": 1900 + number, "year": 1900 + number}
        return page(fields, "", "Infobox record", title=f"Record {number}", number=number, later=later)

    field, reason = only(record(1, {1950: {changed: 1902}}), *map(record, range(2, 100)))
    assert (field, reason.expected, reason.patch) == (behind, "", {})


def test_a_field_of_the_profile_learns_a_place_that_the_profile_lacks():
    def firm(number):
        text = f"A firm.\n[[Category:Mills begun in {1900 + number + (number == 1)}]]"
        return page({"founded": 1900 + number}, text, "Infobox mill", title=f"Mill {number}", number=number)

    assert list(reasons(*map(firm, range(1, 30)))) == [("Mill 1", "founded")]


def test_an_operator_adds_a_mirror(tmp_path):
    path = tmp_path / "profile.yaml"
    path.write_text(
        'mirrors:\n  facts:\n    launch:\n      fields: [Launch date]\n      category: ["# Boats"]\n'
    )
    boat = page(
        {"launch_date": "1950"},
        "A boat.\n[[Category:1951 boats]]",
        profile=profiles.load("en", [profiles.read(path)]),
    )
    assert only(boat)[0] == "launch_date"
    path.write_text("mirrors: {facts: {launch: {aspect: colour}}}")
    with pytest.raises(FactwatchError, match="aspect must be one of"):
        profiles.read(path)


def test_an_article_is_read_past_its_templates_and_pictures():
    article = Article.of_text(
        "Ada",
        (
            "{{Short description|Poet}}\n{{Infobox x\n|a={{b|'''c'''}}\n}}\n[[File: A.jpg|thumb|A [[b]]]]\n"
            "'''Ada''' (b. 1950)<ref>X. Y.</ref> is a [[poet]]. She sings.\n\n"
            "== Life ==\nShe ran. She sang<ref>Z</ref> well.\n"
            "[[Kategorie:Frau_X|Ada]]<!-- [[Kategorie:Mann]] -->\n[[:Kategorie:Liste]]\n[[fr:Ada]]"
        ),
        profiles.load("en"),
    )
    assert article.first_sentence == "Ada (b. 1950) is a poet."
    assert [category.name for category in article.categories] == ["Frau X"]
    assert [(found.text, found.references) for found in article.sentences(re.compile("sang"))] == [
        ("She sang well.", ("<ref>Z</ref>",))
    ]


@pytest.mark.parametrize("seed", range(5))
def test_broken_wikitext_gives_no_error(seed):
    rng = random.Random(seed)
    parts = (
        "{{ }} [[ ]] ( ) <ref> <!-- ''' {| \n == – born died March 4 1920 0000 9999 BC c. population 1,234"
    )

    def noise(length):
        return " ".join(rng.choices(parts.split(" "), k=length))

    names = ("birth_date", "death_date", "years_active", "term_start", "leader_name", *TOWN)
    pages = [
        page({name: f"{noise(4)} x" for name in names}, noise(200), "Infobox settlement", number=number)
        for number in range(1, 60)
    ]
    assert all(one.sentence for one in reasons(*pages).values())


def real(text, title="Acme"):
    """The findings of an article with its own infoboxes."""
    source = Source(page_id=1, title=title, revision=1, timestamp=at(1900))
    return [
        (found.place.box, found.field)
        for found in judge([Article.of_text(title, text, ENGLISH, source)], END)
    ]


def test_a_members_infobox_stays_open_when_the_band_ends():
    band = "{{Infobox musical artist|years_active=2011–present}}\n"
    text = "'''Acme''' was a duo.\n==Ann==\n" + band + "[[Category:Musical groups disestablished in 2017]]"
    assert real(band + text) == [(0, "years_active")]


def test_a_suburbs_infobox_does_not_get_the_towns_figure():
    town = "{{Infobox settlement|population_total=10,113|population_as_of=2017}}\n"
    text = "'''Acme''' is a town. The population was 10,537 at the 2019 census.\n==Suburb==\n"
    assert real(town + text + town.replace("113", "250")) == [(0, "population_total")]


@pytest.mark.parametrize(("verb", "found"), [("is", []), ("was", [(0, "years_active")])])
def test_a_span_in_the_first_sentence_ends_only_a_band_that_was(verb, found):
    box = "{{Infobox musical artist|years_active=2009–present}}\n"
    assert real(f"{box}'''Acme''' {verb} a duo who toured from 2009 to 2012.") == found


def test_a_spouses_birth_is_not_the_subjects():
    assert not reasons(page(LIFE, person(body="Vale married Bo Ames (born 4 August 1920) in Leeds.")))
