"""Addresses on the wiki. `base` is that of its main page."""

import re
from urllib.parse import quote

from factwatch_models.records import Finding, PlaceKind

_ARTICLE_PATH = re.compile(r"https?://[^/\s]+(?:\S*?(?:[?&]title=|/wiki/|\.php/)|[^\s?#]*/)")
# What the page may show otherwise than plain text has it: a footnote's mark follows punctuation,
# and a template spells figures and dates in its own way.
_UNSURE = re.compile(r"\S*[\d\ufffc]\S*|[^\w\s'’-]")
_ENOUGH, _START_WORDS, _END_WORDS = 4, 8, 3
_LAST_WORDS = re.compile(rf"(?:(?<!\S)(?:[^\W\d_]+|\d{{4}}) ){{0,{_END_WORDS - 1}}}(?<!\S)\w+(?=\W*$)")


def article_path(base: str) -> str:
    """What comes before a title in the wiki's URLs; "" if that is unknown, or no web address."""
    match = _ARTICLE_PATH.match(base)
    return match[0] if match else ""


def page_url(base: str, title: str) -> str:
    """The URL of a page; "" if the wiki's address is unknown."""
    path = article_path(base)
    return path and path + quote(title.replace(" ", "_"), ":/(),")


def diff_url(base: str, revision: int) -> str:
    """The URL of a revision's diff; "" if the wiki's address is unknown."""
    return page_url(base, f"Special:Diff/{revision}")


def _encoded(words: str) -> str:
    """A text fragment gives the hyphen a meaning, and wikitext the tilde and the underscore."""
    return quote(words, "").replace("-", "%2D").replace("~", "%7E").replace("_", "%5F")


def text_fragment(sentence: str) -> str:
    """What makes a browser scroll to a plain sentence and highlight it; "" if it has no words to go by.

    It names the first and last words, and then the first alone, in case the page spells the last otherwise.
    """
    runs = [run.split() for run in _UNSURE.split(sentence)]
    if not (words := next((run for run in runs if len(run) >= _ENOUGH), max(runs, key=len))):
        return ""
    start = " ".join(words[:_START_WORDS])
    end = _LAST_WORDS.search(sentence.partition(start)[2])
    whole = f"text={_encoded(start)},{_encoded(end[0])}&" if end else ""
    return f"#:~:{whole}text={_encoded(start)}"


def fragment_of(finding: Finding) -> str:
    """The `text_fragment` of a finding's sentence; "" for any other place."""
    return text_fragment(finding.value) if finding.place.kind is PlaceKind.SENTENCE else ""


def section_of(finding: Finding) -> str:
    """The number of the section that holds a finding's sentence; "" if that is unknown."""
    return next((reason.facts["section"] for reason in finding.reasons if "section" in reason.facts), "")


def place_url(base: str, finding: Finding) -> str:
    """The URL of a finding's article, which highlights its sentence; "" if the wiki's address is unknown."""
    url = page_url(base, finding.page)
    return url and url + fragment_of(finding)


def edit_url(base: str, finding: Finding) -> str:
    """The URL that opens a finding's section, or else its article, for editing; "" likewise."""
    url, section = page_url(base, finding.page), section_of(finding)
    return url and f"{url}{'&' if '?' in url else '?'}action=edit{section and f'&section={section}'}"
