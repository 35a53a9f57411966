import subprocess
import sys

import mwparserfromhell
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dumpkit import ingest
from factwatch.errors import FactwatchError
from factwatch.render import blocks, ignore, lists, markup
from factwatch.render.wording import Wording, to_translate
from factwatch.tasks.demo import made_up
from factwatch_models.records import Finding, Reason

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
LAYOUT = lists.Layout("User:B/list", "User:B/ignore", Wording(), {})


def finding(page_id=1, field="year", value="2010", fact="x", confidence=0.9):
    reason = Reason("kind", "rule", "It is {fact}.", "test", {"fact": fact}, confidence, 0, (5,))
    return Finding(page_id, f"Town {page_id}", 0, "Infobox town", field, value, (reason,))


@quick
@given(texts)
def test_escaped_text_reads_as_it_was_written(value):
    parsed = mwparserfromhell.parse(markup.text(value))
    assert not parsed.filter_templates() + parsed.filter_wikilinks() + parsed.filter_external_links()
    assert parsed.strip_code() == markup.one_line(value)


@quick
@given(texts, texts, texts, texts)
def test_a_row_keeps_its_shape_its_code_and_the_text_around_it(field, value, fact, around):
    one = finding(1, field, value, fact)
    [page] = LAYOUT.pages([one])
    lead = around.replace(blocks.END, "")
    assert blocks.split(str(blocks.Parts(lead, page.block, lead))) == (lead, page.block, lead)
    row = page.block.split("\n")[-2]
    assert page.block.count("\n|-\n") == 1 and ignore.code_in(row) == ignore.code(one)
    assert list(ignore.codes(page.block)) == [ignore.code(one)]
    for word in ("wrong", "hide"):
        [entry] = ignore.entries(f"* {ignore.line(one, LAYOUT.say)} {word}", LAYOUT.say)
        assert (entry.code, entry.wrong) == (ignore.code(one), word == "wrong")


def test_no_page_comes_near_the_size_limit():
    found = [finding(number, "ᱥ" * 900, "<" * 9000, "&" * 9000) for number in range(600)]
    pages = LAYOUT.pages(found)
    assert max(len(page.block.encode()) for page in pages) < 1.05 * lists.PAGE_BYTES
    assert [one for page in pages for one in page.findings] == found


def test_the_most_useful_come_first():
    found = [finding(1, confidence=0.8), finding(2, confidence=0.99), finding(3, confidence=0.9), finding(4)]
    assert [one.page_id for one in lists.most_useful(found, {1: "Top", 3: "Low"})] == [1, 2, 4, 3]


def test_a_revert_to_an_older_list_leaves_nothing_behind():
    empty, full = LAYOUT.pages([])[0].block, LAYOUT.pages([finding()])[0].block
    own = blocks.fingerprints(empty) | blocks.fingerprints(full)
    assert blocks.merge(blocks.Parts("", empty, ""), full, own, ignore.code_in) == ("", full, "")


def test_lines_that_are_commented_or_struck_out_dismiss_nothing():
    text = "<!-- * [[A]] -->\n<s>* [[B]]</s>\nSee [[C]].\n* [[D|d]] not wrong [[User:Wrong|wrong]]"
    assert [(one.title, one.wrong) for one in ignore.entries(text, LAYOUT.say)] == [("D", False)]


def test_reasons_can_be_translated():
    say = Wording(yaml.safe_load(to_translate()) | {"reason_older_year": "{field}: lieber {year}"})
    reason = Reason("k", "r", "English", "older-year", {"field": "Stand", "year": "2020"}, 1, 0, ())
    assert say.reason(reason) == "Stand: lieber 2020"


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


def test_publish_without_a_config_prints_the_list_and_loads_no_network_code(tmp_path):
    ingest(tmp_path / "factwatch.db", "".join(made_up.dump()))
    command = [sys.executable, "-X", "importtime", "-m", "factwatch", "publish"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "| [[:Mockford]] || population_year || 2023 ||" in blocks.split(done.stdout).block
    assert "pywikibot" not in done.stderr
