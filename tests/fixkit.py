"""Makes fixes in made-up articles, and shows what a real wiki makes of their references."""

import re
from functools import cache

from factwatch import profiles
from factwatch_models.document import Article
from factwatch_models.fixes import Proposal, edited, fix_for
from factwatch_models.records import Citation, Source

OUTSIDE = Source(0, "Q1", 1, 0, wiki="https://other.example/w/index.php")
SOURCE = Citation("https://stats.example/a", "Count")
CITED = "<ref>{{cite web |url=https://stats.example/a |title=Count |website=stats.example}}</ref>"

_REUSE = "{{#if:{{{N|}}}|{{#tag:ref||name={{{N}}}|group={{{group|}}}}}}}"
_HOLD = "{{#tag:ref|{{{1|}}}|name={{{name|}}}|group={{{group|GROUP}}}}}"
_LIST = "{{#tag:references|{{{refs|}}}|group={{{group|GROUP}}}}}"
# They call Cite as English Wikipedia's templates of these names do.
STAND_INS = {
    "R": "".join(_REUSE.replace("N", number) for number in "123456789"),
    "Efn": _HOLD.replace("GROUP", "lower-alpha"),
    "Refn": _HOLD.replace("GROUP", ""),
    "Sfn": "{{#tag:ref|{{{1}}} {{{2|}}} {{{p|}}}|name=FOOTNOTE{{{1}}}{{{2|}}}{{{p|}}}}}",
    "Reflist": _LIST.replace("GROUP", ""),
    "Notelist": _LIST.replace("GROUP", "lower-alpha"),
}

profile = cache(profiles.load)


def article_of(text, language="en"):
    return Article.of_text("Alder", text, profile(language))


def fix_of(article, name, value, citation=SOURCE, others=None, **options):
    """`value` and `others` are English wikitext."""
    read = profile("en").reader.read
    others = {field: read(text) for field, text in (others or {}).items()}
    proposal = Proposal(value=read(value), source=OUTSIDE, citation=citation, others=others, **options)
    return fix_for(next(field for field in article.fields if field.name == name), proposal)


def fixed(text, name, value, language="en", **options):
    """The edit that makes one fix; None if there is no fix."""
    article = article_of(text, language)
    if not (fix := fix_of(article, name, value, **options)):
        return None
    edit = edited(article, [fix])
    assert edit.made == (0,)
    return edit


def infobox_showing(names):
    """A stand-in for an infobox, which shows each of these fields."""
    return "".join(f"{{{{{{{name}|}}}}}} " for name in names)


def cite_errors(wiki, title):
    """The messages of Cite on a saved page."""
    html = wiki.parse(title)["text"]
    return [
        re.sub("<[^>]*>", "", found) for found in re.findall('mw-ext-cite-error"[^>]*>(.*?)</span>', html)
    ]
