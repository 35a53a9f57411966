import pytest

from factwatch import web
from factwatch.errors import FactwatchError

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("User:Zoë Smith", "[[User:Zoë Smith]]"),
        ("user: Ann", "[[User:Ann]]"),
        ("[[User:Ann Lee]]", "[[User:Ann Lee]]"),
        ("wikipedia:en; User:Ann", "wikipedia:en; User:Ann"),
        ("(wikipedia:en; User:Ann)", "wikipedia:en; User:Ann"),
        ("User:Ann, ann@mail.org", "[[User:Ann]], ann@mail.org"),
        ("User:Ann ann@mail.org", "[[User:Ann]] ann@mail.org"),
        ("https://en.wikipedia.org/wiki/User:Ann", "https://en.wikipedia.org/wiki/User:Ann"),
        ("Ann\n<ann@myexample.org>", "Ann <ann@myexample.org>"),
        ("ann@uni.test.org", "ann@uni.test.org"),
        ("User:Young", "[[User:Young]]"),
    ],
)
def test_the_contact_is_sent_in_a_form_that_wikimedia_counts(typed, sent):
    assert f" ({sent}) " in web.user_agent(typed, WIKIPEDIA).decode()


@pytest.mark.parametrize(
    "contact",
    ["you@example.org", "https://www.example.com/me", "me@mail.invalid", "User:Name", "User:ExampleBot"],
)
def test_a_placeholder_is_refused_only_for_wikimedia(contact):
    for url in WIKIPEDIA, "https://dumps.wikimedia.org", "https://www.wikidata.org/w/api.php":
        with pytest.raises(FactwatchError, match="is a placeholder"):
            web.user_agent(contact, url)
    assert web.user_agent(contact, "https://notwikipedia.org/api.php").startswith(b"factwatch/")
