import subprocess
import sys
from dataclasses import replace

import mwparserfromhell
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import ingest
from factwatch.errors import FactwatchError
from factwatch.render import akb_log, blocks, evidence, ignore, lists, markup, notice, typed_lines
from factwatch.render.fix import summary
from factwatch.render.named_fields import Grammar
from factwatch.render.wording import Wording, to_translate
from factwatch.tasks.demo import made_up
from factwatch_models.records import DAY, Brief, Citation, Correction, Place, PlaceKind, Source, Tier, Triple
from factwatch_models.wikitext.values import reader
from findingkit import finding, fix, quote, reason

PIECES = [
    "~~~~",
    "{{",
    "}}",
    "[[",
    "]]",
    "|",
    "||",
    "\n",
    "''",
    "<nowiki>",
    "</nowiki>",
    "<!--",
    "&amp;",
    " ",
]
PIECES += [blocks.END, "fw7-0123abcd", "http://a.example", "__TOC__", "a", "1", "e\u0301", "\u202e", "wrong"]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
quick = settings(derandomize=True, max_examples=150, deadline=None)
SAY = Wording()
LAYOUT = lists.Layout(title="User:B/list", ignore_page="User:B/ignore", say=SAY, reader=reader("en"))
STATUS = lists.Status(checked_at=0, judged=1200, unread=3)


def block(*findings, layout=LAYOUT):
    return layout.pages(findings, STATUS)[0].block


def saying(words, page_id=1, field="year", value="2010"):
    return finding(reason(fact=quote(words)), page_id=page_id, field=field, value=quote(value))


@quick
@given(texts)
def test_escaped_text_reads_as_it_was_written(value):
    parsed = mwparserfromhell.parse(markup.text(value))
    assert not parsed.filter_templates() + parsed.filter_wikilinks() + parsed.filter_external_links()
    assert parsed.strip_code() == markup.one_line(value)


@quick
@given(texts, texts, texts, texts)
def test_a_row_keeps_its_shape_its_code_and_the_text_around_it(field, value, fact, around):
    one = saying(fact, 1, field, value)
    [page] = replace(LAYOUT, links_page="User:B/links" * (len(fact) % 2)).pages([one], STATUS)
    lead = around.replace(blocks.END, "")
    assert blocks.split(str(blocks.Parts(lead, page.block, lead))) == (lead, page.block, lead)
    row = page.block.split("\n")[-2]
    assert page.block.count("\n|-") == 2 and ignore.code_in(row) == one.code
    assert list(ignore.codes(page.block)) == [one.code]
    for word in ("wrong", "hide"):
        [entry] = typed_lines.read(f"* {ignore.line(one, SAY)} {word}", SAY)
        assert (entry.codes, Grammar(SAY).calls_wrong(entry.words)) == ((one.code,), word == "wrong")


@pytest.mark.slow
def test_no_page_comes_near_the_size_limit():
    found = [saying("&" * 9000, number, "ᱥ" * 900, "<" * 9000) for number in range(600)]
    pages = LAYOUT.pages(found, STATUS)
    assert max(len(page.block.encode()) for page in pages) < 1.05 * lists.PAGE_BYTES
    assert [one for page in pages for one in page.findings] == found


def test_each_tier_has_a_section_and_no_column_says_nothing():
    found = finding(reason()), finding(reason(tier=Tier.DUE), page_id=2)
    text = block(*found, layout=replace(LAYOUT, importance={2: "Top", 1: "<b>"}))
    stale, due = text.split("== Due for an update ==")
    assert "Town 1" in stale and "Importance" not in stale and "Town 2" in due and "| Top" in due
    assert "Checked on 1970-01-01. Fields judged: 1,200; unreadable: 3." in stale


def test_a_proposal_says_where_it_comes_from_and_what_to_check():
    item = Source(0, "Q1", 77, 20 * DAY, "https://www.wikidata.org/w/index.php")
    outside = {"url": "https://www.wikidata.org/wiki/Q1", "sources": (item,), "facts": {"as_of": "2022"}}
    cited = reason(expected=quote("5,000"), citation=Citation("http://spam.example/x", "Census"), **outside)
    row = block(finding(cited))
    assert "2010 → '''5,000'''" in row and "as of 2022" in row and "spam.example/x" not in row
    assert "wikidata.org cites “Census” (spam.example) for it. Check that source" in row
    assert "[https://www.wikidata.org/w/index.php?oldid=77 wikidata.org, 1970-01-21]" in row
    assert "→ '''5000 (2022)'''" in block(finding(replace(cited, fix=fix(year="5000 (2022)<ref>x</ref>"))))
    assert "cites nothing" in block(finding(replace(cited, citation=None)))


def test_links_are_dated_and_keep_the_edit_that_the_row_names():
    edits = tuple(Source(1, "Town 1", number, number * DAY) for number in range(1, 20))
    shown, unshown = reason(sources=edits, since=DAY), reason(sources=(Source(1, "Town 1", 99, 99 * DAY),))
    links = evidence.links(finding(shown, reason(), unshown), SAY)
    assert links[0] == ("edit of 1970-01-02", 1, "") and [one.revision for one in links[1:]] == [
        15,
        16,
        17,
        18,
        19,
    ]
    assert evidence.links(finding(shown), Wording({"diff": "Diff {number}"}))[0].label == "Diff 1, 1970-01-02"


def test_a_link_to_another_article_says_whether_it_is_an_edit():
    other = (Source(2, "Ann Lee", 7, DAY),)
    labels = [evidence.links(finding(reason(sources=other, since=since)), SAY)[0].label for since in (DAY, 0)]
    assert labels == ["Ann Lee, edit of 1970-01-02", "Ann Lee, version of 1970-01-02"]


def test_a_notice_of_the_first_release_can_be_reopened_and_taken_down():
    _, hide = ignore.dismiss_links(saying(""), "I", SAY)
    item = f"* '''year''' is “a secret”. ([[Special:Diff/5|diff]] · {hide})"
    talk = f"<!-- factwatch:closed -->'''Withdrawn''' Bot\n\n<div>\n{item} Yes.\n</div>"
    assert notice.verdict_on(talk) == ""
    [code] = notice.items(talk)
    text = notice.with_items(notice.reopened(talk), {code: notice.removed(code, "notice_taken_down", SAY)})
    assert notice.is_on(text) and "Withdrawn" not in text and "secret" not in text and " Yes.\n" in text
    assert notice.codes(text) == [code] and not notice.items(text)


def test_reasons_can_be_translated():
    say = Wording(yaml.safe_load(to_translate()) | {"reason_older_year": "{field}: lieber {year}"})
    old = replace(reason(facts={"field": "as_of", "year": "2020"}), message="older-year")
    assert say.reason(old) == "as_of: lieber 2020"
    assert say.labelled({"Box": {"as_of": "Stand"}}).reason(old, "Box") == "Stand: lieber 2020"


def test_a_translation_of_the_first_release_still_loads():
    released = {"actions": "Aktionen", "diff": "Diff {number}", "reason_predicted": "{trigger} {old} {new}"}
    released |= {"ignore_denials": "nicht", "ignore_line": "Zeile vom {date}"}
    assert (
        Wording(released | {"reason_relation": "{field} {value} {formula} {expected}"})("diff", number=1)
        == "Diff 1"
    )


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ({"artikle": "x"}, "did you mean article"),
        ({"list_count": "{anzahl}"}, "it takes {count}"),
        ({"reason_prose": "{value.__class__}"}, "it takes {date}"),
        ({"list_intro": "{"}, "lone brace"),
    ],
)
def test_a_faulty_translation_is_refused_at_once(messages, cause):
    with pytest.raises(FactwatchError, match=cause):
        Wording(messages)


@pytest.mark.slow
def test_publish_without_a_config_prints_the_list_and_loads_no_network_code(tmp_path):
    ingest(tmp_path / "factwatch.db", "".join(made_up.dump()))
    command = [sys.executable, "-X", "importtime", "-m", "factwatch", "publish"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "| [[:Mockford]] || population_year ||" in blocks.split(done.stdout).block
    assert "pywikibot" not in done.stderr


def corrected(revision, old, new, fact="date", claim=()):
    triple = Triple(*claim or ("", "", ""))
    sentence, brief = " ".join(claim), Brief(fact, old, new)
    return Correction(
        1, "Band", revision, 1, 0, "number", old, new, sentence, "", triple, triple, brief=brief
    )


def test_the_log_has_a_column_each_for_the_fact_the_mistake_and_its_correction():
    claim = "Band", "years active", "1952–1982"
    log = akb_log.render([corrected(2, "1967", "1966"), corrected(3, "1952", "1936", claim=claim)], SAY)
    assert "!! What !! Was !! Corrected to !!" in log and "|| A date || 1967 || '''1966''' ||" in log
    assert "Band years active …–1982</nowiki> || 1952 || '''1936''' ||" in log


def test_the_log_has_one_row_for_a_fact_that_one_edit_mended_in_several_places():
    start = corrected(2, "1992", "1993", "start")
    alike = [corrected(2, "1992", "1993"), start, corrected(2, "May 4, 1992", "May 4, 1993")]
    others = [corrected(2, "1992", "1994"), corrected(3, "1992", "1993")]
    assert akb_log.distinct(alike + others) == [start, *others]


def fixable(field, new="2020", **patch):
    return finding(reason(expected=quote(new), fix=fix(**{field: new} | patch)), field=field)


def test_an_article_has_one_fix_button_and_the_list_says_how_to_get_it():
    first, second = fixable("a"), fixable("b")
    text = block(first, second, layout=replace(LAYOUT, script_page="User:O'B/factwatch.js"))
    assert text.count("factwatch-fix") == 1 and f'"{first.code}" data-others="{second.code}"' in text
    assert "[[:User:O'B/factwatch.js]]" in text and r"importScript( 'User:O\'B/factwatch.js' );" in text
    assert "importScript" not in block(first)


def test_a_fixs_summary_names_a_few_rows_and_their_new_values():
    category = replace(fixable("", "1972"), place=Place(PlaceKind.CATEGORY), quote=quote("1973 births"))
    rows = [category, fixable("usage", "5", usage1112="4"), fixable("b", "[[x]]"), fixable("c")]
    assert (
        summary(rows, SAY) == "Update category 1973 births → 1972; usage → 5; b; … (suggested by factwatch)"
    )


@pytest.mark.parametrize(
    ("patch", "advice"),
    [({"members": "", "past": "Ann"}, "Move them to “past”."), ({}, "Move them by hand")],
)
def test_a_list_that_is_to_move_has_no_proposed_value(patch, advice):
    moving = finding(reason(expected=quote("–"), fix=fix(**patch)), field="members")
    row = block(moving).split("\n")[-2]
    assert advice in row and "→" not in row and "source" not in row
    assert evidence.proposal(moving, SAY).startswith(advice)


def test_a_sentence_stands_in_the_wide_cell():
    sentence = "Its new mill will be opened in May 2012."
    row = block(finding(reason(), field="", value=quote(sentence)))
    assert row.count(sentence) == 1 and f'grid-column:1/-1" | <q>{sentence}</q>' in row
