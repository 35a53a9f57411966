"""What a line of the ignore page means."""

import pytest

from factwatch.render import blocks, ignore, typed_lines
from factwatch.render.ignore import Answer, Reply
from factwatch.render.named_fields import Grammar
from factwatch.render.wording import Wording

SAY = Wording()
DENSITY = "population_density_km2"
LISTED = {DENSITY, "leader_name", "GDP_PPP", "GDP_nominal", "HDI", "area_km2", "no_of_towns"}
NAMES = {name: [name] for name in (*LISTED, "population", "elevation", "Gini")}
NAMES |= {"leader_name": ["leader_name", "Mayor"], "area_km2": ["area_km2", "Size (km2)"]}


def meaning(words, listed=LISTED):
    [line] = typed_lines.read(f"* [[A]] {words}", SAY)
    return Grammar(SAY).meaning(line.words, NAMES, listed, {*listed, "Gini"})


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        *((words, set()) for words in ("", "no newer figure exists", "wrong", "– hide [[User:A|A]] 1 May")),
        ("Population_density_km2", {DENSITY}),
        ("Density, the area is disputed", {DENSITY}),
        ("density is disputed", {DENSITY}),
        ("Mayor: he was re-elected", {"leader_name"}),
        ("Size (km2) wrong", {"area_km2"}),
        ("size km2", {"area_km2"}),
        ("HDI no newer figure exists", {"HDI"}),
        ("no newer figure exists (HDI)", {"HDI"}),
        (": <code>GDP_PPP</code>", {"GDP_PPP"}),
        ("GDP nominal", {"GDP_nominal"}),
        ("wrong, HDI", {"HDI"}),
        ("HDI, mayor and density wrong", {"HDI", "leader_name", DENSITY}),
        ("Gini", {"Gini"}),
        ("GDP (nominal) wrong", {"GDP_nominal"}),
        ("HDI (the area is disputed)", {"HDI"}),
        ("elevation and HDI wrong", {"HDI"}),
        ("HDI, Gini and mayor", {"HDI", "Gini", "leader_name"}),
        ("[[Human Development Index|HDI]]", {"HDI"}),
        ("<s>mayor</s> HDI <!-- see the talk page -->", {"HDI"}),
        ("[[Benutzer:Bo|B.]] ([[Benutzer Diskussion:Bo|D]]) <!-- signed -->", set()),
        ("<!-- HDI only -->", Reply.UNCLEAR),
        ("wrong <s>HDI</s>", Reply.UNCLEAR),
        ("[[Talk:A#HDI]]", Reply.UNCLEAR),
        ("GDP no newer figure exists", Reply.UNCLEAR),
        ("GDP", Reply.UNCLEAR),
        ("Economy no newer figure exists", Reply.UNCLEAR),
        ("no newer figure exists for GDP", Reply.UNCLEAR),
        ("no idea", Reply.UNCLEAR),
        ("the area is disputed", Reply.UNCLEAR),
        ("HDI density", Reply.UNCLEAR),
        ("HDI and Economy", Reply.UNCLEAR),
        ("HDI, area is disputed", Reply.UNCLEAR),
        ("population", Reply.NO_FIELD),
        ("Elevation, as the mayor says", Reply.NO_FIELD),
    ],
)
def test_words_choose_rows_only_if_they_can_mean_one_thing(words, meant):
    found = meaning(words)
    assert (found.problem or set(found.fields)) == meant


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("the census is late", None),
        ("GDP no newer figure exists", None),
        ("the elevation is disputed", Reply.UNCLEAR),
        ("HDI", Reply.NO_FIELD),
        ("GDP (nominal)", Reply.NO_FIELD),
        ("GDP: the nominal one", Reply.UNCLEAR),
        ("<!-- HDI only -->", Reply.UNCLEAR),
    ],
)
def test_a_remark_means_an_articles_only_row_unless_it_names_another_field(words, problem):
    assert meaning(words, {"GDP_PPP"}).problem == problem


VOTES = ["wrong", "WRONG!", "the bot is wrong ~~~~", "wrong: see the census", "wrong (a typo)"]
VOTES += ["wrong [[User:Bo|B]] 12:00, 1 May", "wrong [[Spezial:Beiträge/192.0.2.1|192.0.2.1]] 12:00"]
REMARKS = [
    "One of the two sources is wrong",
    "it isn’t really wrong",
    "nothing wrong here",
    "wrongly",
    "wrong?",
    "wrong year in the source",
    "wrong link on the UN site, bot is right",
    ": I said the bot erred but I was, well, wrong",
    "wrong [[census]] in the source",
    "wrong [[WP:RS|source]] [[User:Bo|Bo]]",
    "<!-- wrong -->",
]
REMARKS += ["not wrong", "hide", "hide, wrong", "hide One of the two sources is wrong", "is wrong"]


@pytest.mark.parametrize("words", VOTES + REMARKS)
def test_only_a_deliberate_wrong_is_a_vote(words):
    [coded] = typed_lines.read(f"* [[:A]] HDI (fw1-0123abcd) {words}", SAY)
    votes = meaning(words).wrong, meaning(f"HDI {words}").wrong, Grammar(SAY).calls_wrong(coded.words)
    assert votes == (words in VOTES,) * 3


def test_a_name_with_a_bracket_means_the_field_that_it_spells_whole():
    names = {name: [name] for name in ("GDP_nominal", "GDP_nominal_per_capita")}
    assert Grammar(SAY).meaning(typed_lines.words("GDP (nominal)"), names, names, names).fields == {
        "GDP_nominal"
    }


def test_wrong_before_a_field_may_tell_of_the_article():
    assert meaning("wrong mayor") == ({"leader_name"}, False, None)


def test_lines_that_are_commented_or_struck_out_dismiss_nothing():
    text = "<!-- * [[A]] -->\n<s>* [[B]]</s>\nSee [[C]].\n* [[D|d]] not wrong [[User:Wrong|wrong]]"
    assert [(line.title, line.others) for line in typed_lines.read(text, SAY)] == [("D", ())]


def test_a_link_to_a_section_does_not_mean_the_whole_article():
    [line] = typed_lines.read("* [[A#Economy]]", SAY)
    assert Grammar(SAY).meaning(line.words, NAMES, LISTED, LISTED).problem is Reply.UNCLEAR


def test_answers_without_an_article_are_told_apart_by_time_and_number():
    answers = [Answer(Reply.NO_LINK, 7, 60), Answer(Reply.HIDES, 7, 60), Answer(Reply.NO_ROWS, 7, 60)]
    block = ignore.block([*answers, Answer(Reply.NO_LINK, 8, 120)], SAY)
    assert "00:01 UTC]] (line 3 of the 3 in that edit) || The bot has no row" in block
    assert "[[Special:Diff/8|1970-01-01 00:02 UTC]] ||" in block


def test_hundreds_of_lines_each_have_an_answer_which_is_no_line_itself():
    answers = [Answer(reply, id_, id_, title=f"T{id_}") for id_, reply in enumerate([*Reply] * 100, 1)]
    block = ignore.block(answers, SAY)
    assert all(f"| [[:T{id_}]] || [[Special:Diff/{id_}|" in block for id_ in range(1, len(answers) + 1))
    assert typed_lines.read(str(blocks.Parts("", block, "\n== Lines ==\n{{note}}")), SAY) == []
