import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwatch_models.wikitext.news import news
from factwatch_models.wikitext.old_values import is_tagged, read_value

CASES = [
    ("3.041.002", "3,041,002", None),
    ("51 230", "{{formatnum:51230}}", None),
    ("12,34,567", "1234567", None),
    ("᱑᱒᱓", "123", None),
    ("1,5", "1.50", None),
    ("24", "24.3", None),
    ("1.2 million", "1,200,000", None),
    ("1.80 m", "{{convert|1.80|m|ftin}}", None),
    ("5 ft 11 in", "1.80 m", None),
    ("80 kg", "176 lb", None),
    ("1,234", "1,234<ref>Census 2020</ref>", None),
    ("1,234", "{{increase}} 1,234 (2020)", None),
    ("8 May 1970", "{{birth date|1970|5|8}}", None),
    ("May 8, 1970", "1970-05-08", None),
    ("2018", "31.12.2018", None),
    ("2019–20", "2019-2020", None),
    ("Paris", "[[Paris]]", None),
    ("[[Paris]]", "[[Paris, France|Paris]]", None),
    ("[[United States|USA]]", "[[United States]]", None),
    ("Jonh Smith", "John Smith", None),
    ("Chavez", "Chávez", None),
    ("A, B", "{{plainlist|\n* B\n* A\n}}", None),
    ("India", "ᱥᱤᱧᱚᱛ", None),
    ("Old.jpg", "New.jpg", None),
    ("100", "{{#property:P1082}}", None),
    ("13,109", "12.972", "fell"),
    ("᱑᱒", "13", "rose"),
    ("-3", "-2", "rose"),
    ("$1.2 billion", "$950 million", "fell"),
    ("1,236,817 (2011)", "1348242 (2016)", "rose"),
    ("62 (5th all time)", "63 (5th all time)", "rose"),
    ("2014", "2015", "later"),
    ("2019–20", "2020–21", "later"),
    ("3 May 2020", "10 May 2020", "later"),
    ("2016", "2013", "earlier"),
    ("[[Ann Lee]]", "[[Bo Diaz]]", "replaced"),
    ("Ann Lee", "Ann Lee<br>Bo Diaz", "grew"),
]


@pytest.mark.parametrize(("old", "new", "expected"), CASES)
def test_only_a_new_meaning_is_news(old, new, expected):
    assert news(read_value(old), read_value(new)) == expected


SPELLINGS = st.sampled_from([",", ".", " ", "\u00a0", "&nbsp;", "'", ""])
DIGITS = st.sampled_from(["0123456789", "०१२३४५६७८९", "٠١٢٣٤٥٦٧٨٩", "᱐᱑᱒᱓᱔᱕᱖᱗᱘᱙"])


def spelled(number, separator, digits):
    return read_value(f"{number:,}".replace(",", separator).translate(str.maketrans("0123456789", digits)))


@settings(derandomize=True, max_examples=300)
@given(st.integers(2100, 10**10), st.tuples(SPELLINGS, DIGITS), st.tuples(SPELLINGS, DIGITS))
def test_a_number_is_the_same_in_any_spelling_and_its_successor_is_not(number, one, other):
    assert news(spelled(number, *one), spelled(number, *other)) is None
    assert news(spelled(number, *one), spelled(number + 1, *other)) == "rose"


def test_an_update_tag_is_seen():
    assert is_tagged("5{{Update after|2020}}")
    assert not is_tagged("5 (update)")
