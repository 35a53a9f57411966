import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch.store import codec
from factwatch_models.wikitext.values import (
    Date,
    Quantity,
    Value,
    compare,
    compare_quantities,
    news,
    own_words,
    reader,
)

CASES = Path(__file__).with_name("cases")
VALUES = tomllib.loads((CASES / "values.toml").read_text("utf-8"))
UPDATES = tomllib.loads((CASES / "updates.toml").read_text("utf-8"))
ENGLISH = reader("en")


def iso(date):
    return date.iso if date else ""


def described(value):
    return {
        **value._asdict(),
        **(value.quantity._asdict() if value.quantity else {"amount": ""}),
        "date": iso(value.date),
        "as_of": iso(value.as_of),
        "span": value.span and [iso(date) for date in value.span],
        "figures": [figure.amount for figure in value.figures],
        "items": [item.text for item in value.items],
        "filled_by_template": value.filled_by_template,
    }


@pytest.mark.parametrize(("language", "wikitext"), [(name, case) for name in VALUES for case in VALUES[name]])
def test_a_value_reads_as_people_mean_it(language, wikitext):
    expected, found = VALUES[language][wikitext], described(reader(language).read(wikitext))
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("language", "old", "new", "expected"), [(name, *case) for name in UPDATES for case in UPDATES[name]]
)
def test_only_a_new_meaning_is_news(language, old, new, expected):
    was, now = map(reader(language).read, (old, new))
    assert (news(was, now) or compare(was, now)) == expected
    assert compare(was, now) == compare(now, was)


SPELLINGS = st.sampled_from([",", ".", " ", "\u00a0", "&nbsp;", "'", ""])
DIGITS = st.sampled_from(["0123456789", "०१२३४५६७८९", "٠١٢٣٤٥٦٧٨٩", "᱐᱑᱒᱓᱔᱕᱖᱗᱘᱙"])
LANGUAGES = st.sampled_from(["", "en", "de", "fr", "es", "ru", "ko", "zh", "tr", "vep", "pl", "ja", "fi"])


def spelled(language, number, separator, digits):
    written = f"{number:,}".replace(",", separator).translate(str.maketrans("0123456789", digits))
    return reader(language).read(written)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(LANGUAGES, st.integers(2101, 10**10), st.tuples(SPELLINGS, DIGITS), st.tuples(SPELLINGS, DIGITS))
def test_a_number_is_the_same_in_any_spelling_and_its_successor_is_not(language, number, one, other):
    assert compare(spelled(language, number, *one), spelled(language, number, *other)) == "same"
    assert news(spelled(language, number, *one), spelled(language, number + 1, *other)) == "rose"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(LANGUAGES, st.integers(Date(1000).start, Date(2099).end))
def test_the_bots_own_dates_read_back(language, seconds):
    date = Date.from_time(seconds)
    assert reader(language).read(own_words(Value.of_date(date), language)).date == date


@settings(derandomize=True, max_examples=300)
@given(st.integers(Date(-3000).start, Date(3000).end))
def test_a_date_holds_the_time_that_it_was_made_from(seconds):
    date = Date.from_time(seconds)
    assert Date(date.year).start <= date.start <= seconds <= date.end <= Date(date.year, date.month).end
    assert Date.from_iso(date.iso) == date


@pytest.mark.parametrize(
    ("wikitext", "words"),
    [
        ("48,761 (the insult)", "48,761"),
        ("48,761 insults", "48,761"),
        ("{{up}} US$1.20 billion (2020)", "1.20 billion USD"),
        ("−28.50 metres", "−28.50 m"),
        ("12.5 per cent", "12.5%"),
        ("{{birth date|1970|5|8}}", "8 May 1970"),
        ("2017–present", "2017–"),
        ("[[An insult]]", ""),
        ("an insult", ""),
    ],
)
def test_the_bots_own_words_hold_no_text_of_the_wiki(wikitext, words):
    assert own_words(ENGLISH.read(wikitext)) == words


def test_a_calculated_amount_is_the_same_as_its_written_form():
    written = ENGLISH.read("0.3").quantity
    assert compare_quantities(Quantity(0.1 + 0.2, precision=0.1), written) == "same"
    assert compare_quantities(Quantity(0.4, precision=0.1), written) == "different"


def test_a_quantity_is_read_from_json():
    quantity = Quantity(1234.0, "USD", as_of=Date(2019, 12), approximate=True, alternative=1.234)
    assert codec.loads(Quantity, json.dumps(quantity._asdict() | {"as_of": "2019-12"})) == quantity
    assert codec.loads(Quantity, codec.dumps(quantity)) == quantity


def test_figures_and_dates_are_found_in_a_sentence():
    text = "On 6 March it had twenty-five shops, 48,761 people and $1.2 billion at the 2010 census."
    figures, dates = ENGLISH.figures_in(text, words=True), ENGLISH.dates_in(text, yearless=True)
    assert [(text[found.start : found.end], found.quantity.amount) for found in figures] == [
        ("twenty-five", 25),
        ("48,761 people", 48_761),
        ("$1.2 billion", 1.2e9),
    ]
    assert [(text[found.start : found.end], found.date) for found in dates] == [
        ("6 March", Date(0, 3, 6)),
        ("2010", Date(2010)),
    ]


def test_a_profile_teaches_further_templates():
    taught = reader("en", {"head_count": ["{1} ({year})", "{1}"], "stale": {"tags": True}})
    value = taught.read("{{Head-count|500|year=2020}}{{stale}}")
    assert (value.quantity.amount, value.as_of, value.tagged) == (500, Date(2020), True)
    assert ENGLISH.read("{{Head-count|500|year=2020}}").kind == "unread"
