"""What fuzz.py runs, and the inputs that once broke it."""

import random
from itertools import pairwise

import pytest

from dumpkit import dump, page, revision
from factwatch.dumps.decompress import DumpError
from factwatch.dumps.segments import PageRevisions
from factwatch.dumps.splitter import Splitter
from factwatch.dumps.xml import read_header, read_page_head
from factwatch.tasks.ingest.work import Task, work
from factwatch_models.fixes.rewriting import rewritten
from factwatch_models.history.build import build, replay
from factwatch_models.history.observe import observe
from factwatch_models.languages import ENGLISH
from factwatch_models.records import Revision
from factwatch_models.wikitext.plain import plain
from factwatch_models.wikitext.values import news, own_words, reader

LANGUAGES = ("en", "", "de", "fa", "ko", "tr")


def read_wikitext(*texts):
    history = build(
        observe((Revision(n, n, "", "", text) for n, text in enumerate(texts, 1)), ENGLISH).observations
    )
    assert build(replay(history)) == history
    assert all(swap.old_sentence.startswith(swap.old, swap.start) for swap in history.swaps)


def read_values(*texts):
    for one in map(reader, LANGUAGES):
        values = list(map(one.read, texts))
        for text, value in zip(texts, values, strict=True):
            assert "\n" not in plain(text) + own_words(value, one.language)
            assert not value.tagged or "{{" in text
            assert all(date.start <= date.end for date in value.dates)
            assert news(value, value) is None
            found = one.figures_in(text, words=True) + one.dates_in(text, yearless=True)
            assert all(0 <= start < end <= len(text) for start, end, _ in found)
        for (text, old), (_, new) in pairwise(zip(texts, values, strict=True)):
            news(old, new)
            rewritten(text, new, one)


def read_dump(data):
    splitter = Splitter(iter([data[:100], data[100:]]))
    site = read_header(splitter.header)
    for head in splitter.pages():
        for segment in PageRevisions(read_page_head(head, site), (), ()).segments(splitter.revisions(), []):
            [done] = work(ENGLISH, "dump", [Task(segment, "", whole=True, extent=None)])
            assert 0 <= done.page.id < 1 << 63


@pytest.mark.parametrize(
    "text", ["5 mİllion", "5 mıllion", "1 aprİl 2020", "&#" + "9" * 4500, "{{dts|2020|²}}", "{{dts|0000}}"]
)
def test_odd_values_are_read(text):
    read_values("1", text)


@pytest.mark.parametrize("page_id", ["9" * 30, "-1", ""])
def test_an_impossible_page_id_is_refused(page_id):
    with pytest.raises(DumpError, match="no readable title and id"):
        read_dump(dump(page(page_id, "A", [revision(1, "Text.")])).encode())


PIECES = [
    *("0", "1", "5", "12", "31", "000", "999", "1400", "1950", "2020", "2567", "9" * 20, "۱۴۰۰", "e99", "½"),
    *(
        " ",
        " ",
        " ",
        ",",
        ".",
        "-",
        "–",
        "−",
        "/",
        ":",
        "(",
        ")",
        "+",
        "%",
        "$",
        "×10^",
        "'",
        "\n",
        "<br>",
        "\0",
    ),
    *(
        "May",
        "İ",
        "BC",
        "AD ",
        "FY",
        "c. ",
        "present",
        "since ",
        "th",
        "million",
        "M",
        "ft",
        "in",
        "loss",
        "two",
    ),
    *(
        "억",
        "만",
        "년",
        "월",
        "مهر",
        "Mrd.",
        "[[",
        "]]",
        "|",
        "}}",
        "{{date|",
        "{{convert|",
        "{{up}}",
        "{{x}}",
    ),
    *("<ref name=a>", "</ref>", "<sup>", "</sup>", "&nbsp;"),
]


def test_no_mixture_of_figures_dates_and_markup_breaks_the_reader():
    draw = random.Random(1)
    read_values(*("".join(draw.choices(PIECES, k=draw.randint(1, 7))) for _ in range(1000)))
