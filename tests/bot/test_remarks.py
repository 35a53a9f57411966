"""What people add between the markers is kept as it is, with its article, and no word of the bot's is."""

import random
import re
import time
from dataclasses import replace

import pytest

from factwatch.render import blocks, ignore, lists, remarks
from factwatch.render.own_text import Saved
from factwatch.render.remarks import Remark
from factwatch.render.wording import Wording
from factwatch_models.wikitext.values import reader
from findingkit import finding, quote, reason

LAYOUT = lists.Layout(title="User:B/list", ignore_page="User:B/ignore", say=Wording(), reader=reader("en"))
STATUS = lists.Status(checked_at=0, judged=1200, unread=3)
BITS = [*"\n\n  |'[]{}<>=*:?!.é字&e1", "||", "\n|-\n", "|}", "The ", " is wrong", "[[:Town 2]]", "<br>"]


def block(*page_ids, secret="a secret", links_page="User:B/ignore/links"):
    found = [finding(reason(fact=quote(f"{secret} {id_}: x")), page_id=id_) for id_ in page_ids]
    return replace(LAYOUT, links_page=links_page).pages(found, STATUS)[0].block


def row(text, page_id):
    return next(line for line in text.split("\n") if line.startswith(f"| [[:Town {page_id}]]"))


def read(live, *saved, known=(), has_last=True):
    fingerprints = remarks.fingerprints("\n".join(known))
    return remarks.read(live, fingerprints, lambda: Saved(saved, has_last), ignore.code_in)


def said(*arguments, **options):
    return [(remark.article, remark.text) for remark in read(*arguments, **options).remarks]


OLD = block(1, 2, 3)
ROW = row(OLD, 2)
RULE = OLD.split("\n")[-3]


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        "The first sentence is wrong. [[User:Bo Dummy|Bo Dummy]] ([[User talk:Bo Dummy|talk]])",
        "???",
        "'''No''' <s>yes</s> <span style=\"color:red\">a  ||  b</span><br>{{done}}",
        "Two\n\nparagraphs, about [[:Town 1]]",
        "(see [[year]])",
    ],
)
@pytest.mark.parametrize(
    "shape", ["{row} @", "{row}\n@", "@\n{row}", "{head} @ {tail}", "{head}\n@\n {tail}"]
)
def test_a_remark_is_read_as_it_was_typed(words, shape, hidden):
    head, tail = ROW.split(" || ", 1)
    live = OLD.replace(ROW, shape.format(row=ROW, head=head, tail=f"|| {tail}").replace("@", words))
    saved = block(4, secret="news") if hidden else OLD
    reading = read(live, saved, known=[OLD], has_last=not hidden)
    assert reading == (OLD, [Remark(words, ignore.code_in(ROW), "[[:Town 2]]")])


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("2010", "2021", ["2021"]),
        ("| 2010", "| <s>2010</s> 2021", ["<s>[…]</s> 2021"]),
        ("a secret", "a secret ~~~~", ["<nowiki>~~~~</nowiki>"]),
        ("a secret", "", []),
        ("[[:Town 2]] ||", "<s>[[:Town 2]]</s> ||", ["<s>[…]</s>"]),
        (ROW, f"{ROW}\n|-\n| colspan=5 | asked the [[a|council]]", ["asked the [[a|council]]"]),
        (ROW, f"{ROW}\n{RULE}\n| asked", ["asked"]),
        (ROW, f"{ROW} ok\n|-\n| asked", ['\n{| class="wikitable"\n| ok\n|-\n| asked\n|}']),
        (ROW, f"{ROW} <nowiki>a</nowiki> <ref>", ["<nowiki><nowiki>a&lt;/nowiki> <ref></nowiki>"]),
        (ROW, "I have fixed the year.", ["I have fixed the year."]),
        (ROW, f"{ROW}\n: Indented", ["\n: Indented"]),
        (ROW, f"{ROW}<!-- factwatch:remark --><br>From 0.3.0\nNew", ["From 0.3.0", "New"]),
        (ROW, f"{ROW}<!--remark--><br>It lost its end", ["It lost its end"]),
    ],
)
def test_only_what_people_typed_is_theirs(old, new, kept):
    live = OLD.replace(ROW, new.join(ROW.rsplit(old, 1)))
    assert said(live, OLD) == [("[[:Town 2]]", text) for text in kept]


@pytest.mark.parametrize("order", [(3, 1, 2), (2, 3, 1), (1, 2, 3, 2), (2,), (1, 9, 2, 3)])
def test_rows_that_were_moved_copied_or_deleted_are_still_the_bots(order):
    live = OLD[: OLD.index(f"{RULE}\n| [[")] + "".join(f"{RULE}\n{row(block(n), n)}\n" for n in order) + "|}"
    assert said(live, OLD, known=[block(9)]) == []
    live = live.replace("[[:Town 2]]", "[[:Town 2]] mine", 1).replace("[[:Town 9]]", "[[:Town 9]] too")
    kept = [*[("[[:Town 9]]", "too")][: 9 in order], ("[[:Town 2]]", "mine")]
    assert said(live, OLD, known=[block(9)]) == kept


def test_a_remark_stays_with_its_article_when_people_delete_the_next_row():
    kept = remarks.write(blocks.Parts("", "", ""), OLD, [Remark("Hm.", ignore.code_in(ROW))], ignore.code_in)
    for gone in (f"\n{RULE}\n{row(OLD, 3)}", f"\n{RULE}\n{row(OLD, 1)}", ROW):
        assert said(kept.block.replace(gone, "") + "\nx", kept.block)[0] == ("[[:Town 2]]", "Hm.")


def test_a_row_of_peoples_own_is_about_no_article_of_the_bots():
    own_row = "\n|-\n| [[Elsewhere]] || mayor"
    assert said(OLD.replace(ROW, ROW + own_row), OLD) == [("", f'\n{{| class="wikitable"{own_row}\n|}}')]


@pytest.mark.parametrize(
    "words", ["in <nowiki> tags", "a <!-- b", "<REF name=a>b", "{{a", "a</table>", "a\n|}"]
)
def test_unclosed_markup_is_shown_as_text_once_and_for_all(words):
    found = read(OLD.replace(ROW, f"{ROW} {words}"), OLD).remarks
    assert [remark.text for remark in found] == [f"<nowiki>{words}</nowiki>"]
    kept = remarks.write(blocks.Parts("", "", ""), OLD, found, ignore.code_in).block
    assert read(kept, kept).remarks == found


@pytest.mark.parametrize("in_history", [True, False])
def test_a_revert_to_an_older_list_leaves_only_the_remark(in_history):
    live, newer = OLD.replace(ROW, f"{ROW} Why?"), block(2, 4, secret="a")
    assert said(live, newer, *[OLD][:in_history], known=[OLD, newer]) == [("[[:Town 2]]", "Why?")]


@pytest.mark.parametrize("edited", [ROW.replace("2010", "[removed]"), ROW[: ROW.index(": x")]])
def test_a_row_whose_original_is_hidden_gives_no_quote_away(edited):
    assert said(OLD.replace(ROW, edited), block(1, 2, 3, secret="a"), known=[OLD], has_last=False) == []


@pytest.mark.parametrize("seed", range(200))
def test_any_bytes_in_any_place_are_kept_once_and_with_their_article(seed):
    rng, typed = random.Random(seed), {}
    page = blocks.Parts("", own := block(1, 2, 3, 4, links_page=""), "")  # as earlier releases left it
    for day in range(4):
        live = saved = page.block
        spans = [found.span() for found in re.finditer(r"(?s)<!--remark-->.*?<!--/remark-->", live)]
        # Additions that are a few characters apart are one addition, for all that anyone can tell.
        places = rng.sample(range(rng.randrange(8), len(live), 8), 4)
        for at in sorted((at for at in places if not any(a < at < b for a, b in spans)), reverse=True):
            words = f"«{len(typed)}:{''.join(rng.choices(BITS, k=rng.randrange(12)))}»"
            line = remarks.without_remarks(live[:at]).count("\n")
            above, here, below = (["", *own.split("\n"), ""])[line : line + 3]
            if here.startswith(("|-", "|}")):
                here = above if live[at - 1] == "\n" else below
            typed[words] = re.match(r"(?:\| (\[\[:Town \d]]))?", here)[1]
            live = live[:at] + words + live[at:]
        found = read(live, saved, known=[own][: seed % 2]).remarks
        own = block(*rng.sample(range(1, 7), 4 if day < 3 else 0), secret=f"a secret of day {day}")
        page = remarks.write(page, own, found, ignore.code_in)
        assert remarks.without_remarks(page.block) == own
        assert all(str(page).count(words) == 1 for words in typed), page
    after = re.sub(r'</?nowiki>|\n?\{\| class="wikitable"\n\| |(?<=»)\n\|\}', "", page.after)
    for words, article in typed.items():
        after = after.replace(f"\n* {article}: {words}" if article else words, "")
    assert after.strip() == ""


def test_a_full_page_with_every_row_edited_is_read_quickly():
    old = block(*range(1, 251))
    started = time.process_time()
    found = said(old.replace("]] || year", "]] Hm. || year") + "\nx" * 100_000, old)
    assert found[:250] == [(f"[[:Town {number}]]", "Hm.") for number in range(1, 251)]
    assert time.process_time() - started < 10
