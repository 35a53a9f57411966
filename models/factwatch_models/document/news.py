"""What an article's prose says of facts that its infobox also gives, such as a team or a spouse."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from ..wikitext import plain
from ..wikitext.values import Date
from .article import Article
from .parts import Sentence
from .passages import rest_of_sentence, without_quotations

_MAX_HINTS = 20  # of one article
_BOLD = re.compile(r"'''(.+?)'''")
_QUALIFIER = re.compile(r" \(.*")


def _own_sentences(article: Article, hint: str, known: Collection[str] = ()) -> Iterator[Sentence]:
    """Those with a hint. Nearly all go on to a word that the infobox has too, and are not even read."""
    wikitext = article.wikitext
    for found in islice(
        article.profile.language.restating.pattern(f"<{hint}>").finditer(wikitext), _MAX_HINTS
    ):
        rest = rest_of_sentence(wikitext, offset := found.start())
        if not any(word in rest for word in known) and article.text.is_own_prose(offset):
            yield from (
                own for own in article.paragraph_at(offset) if own.span.start <= offset < own.span.stop
            )


def birth_name(article: Article) -> str:
    """The name that its first sentence gives as that at birth, or in bold before the life dates; or ""."""
    words, sentence = article.profile.language.restating, article.first_sentence
    if labelled := words.pattern(r"\b<before_birth_name>:? (<name>)(?=[,;)]| on | in )").search(sentence):
        return "" if article.reader.month_of(labelled[1].split()[0]) else labelled[1]
    bold = _BOLD.match(article.text.top[article.text.lead])
    name = plain.read(bold[1], article.reader.formats).text if bold else ""
    # "Edward Lopez Pastor" is the whole of the title's name. A stage name would only repeat it.
    title = _QUALIFIER.sub("", article.title).split()
    return name if len(name.split()) > len(title) > 1 and title[-1] in name else ""


def team(article: Article) -> str:
    """The rest of its first sentence, from where that names whom the subject now plays for; or ""."""
    words, sentence = article.profile.language.restating, article.first_sentence
    found = words.words("plays_for").search(sentence)
    return sentence[found.end() :] if found and not words.words("other_team").search(sentence) else ""


def current_holders(article: Article) -> Iterator[tuple[str, str]]:
    """The post and the name in each sentence such as "The current principal is Ann Lee"."""
    said = article.profile.language.restating.pattern(
        r"<before_post> ([\w .]{3,30}?) is (?:<title> )*(<name>)"
    )
    for sentence in _own_sentences(article, "current_hint"):
        if found := said.match(without_quotations(sentence.text)):
            yield found[1], found[2]


def marriages(article: Article, known: Collection[str]) -> Iterator[tuple[str, Date | None]]:
    """Whom a sentence says that the subject married, and when; without a date, whom they are married to.

    A sentence that goes on to one of the `known` words is passed over.
    """
    words = article.profile.language.restating
    said = words.pattern(
        r"^<spouse_opener>(\w+) (?:<marrying>|(<being_married>)) (?:[a-z-]+,? ){0,5}?(<name>)"
    )
    surname = _QUALIFIER.sub("", article.title).rpartition(" ")[2]
    for sentence in _own_sentences(article, "marrying_hint", known):
        if not (found := said.search(without_quotations(sentence.text))):
            continue
        before = (
            other
            for other in article.paragraph_at(sentence.span.start)
            if other.span.start < sentence.span.start
        )
        is_own = found[1] == surname or words.words("pronoun").fullmatch(found[1])
        is_dated = found[2] or len(sentence.dates) == 1
        if is_own and is_dated and not any(words.words("relatives").search(other.text) for other in before):
            yield sentence.text[found.start(3) :], None if found[2] else sentence.dates[0].date
