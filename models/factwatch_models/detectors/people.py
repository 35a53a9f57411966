"""What may be said of a person. About someone who may be alive, doubt means silence."""

import re
from itertools import chain

from ..document import Article, Field
from ..findings.outside_facts import OutsideFacts
from ..profile import NUMBER, keys
from ..records import LONG
from ..wikitext import plain
from ..wikitext.values import Date
from ..wikitext.words import words_of

_FIRST_WIKI_YEAR = 2001  # no infobox named a serving holder before Wikipedia began
_SHORTEST_ROLE = 3  # letters
_QUALIFIER = re.compile(r"(?: \(|,).*")


def death_settles(article: Article) -> int:
    """When its article will have told of a death for long. The text has no history, so any edit counts."""
    return article.newest.timestamp + LONG


def is_of_the_living(article: Article, facts: OutsideFacts, now: int) -> bool:
    """Whether the article or its item shows the subject to be a person, who may be alive."""
    return (facts.statements.is_person or article.subject.is_known_person) and article.subject.may_be_alive(
        now
    )


def _name_of(article: Article) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(_QUALIFIER.sub('', article.title))}(?!\w)")


def _role(field: Field, holder: Article) -> set[str]:
    """The words for a post: in the field's name, beside the holder's, or in the field for their title."""
    box, titles = field.box, field.box.article.profile.restated.titles
    title = next((titles[name] for name in keys(field.name) if name in titles), "")
    named = box.named([title.replace(NUMBER, "".join(filter(str.isdecimal, field.name)))])
    texts = field.name.replace("_", " "), field.value.text, *(box.filled[name].value.text for name in named)
    words = {word for text in texts for word in words_of(text) if len(word) >= _SHORTEST_ROLE}
    return words.difference(words_of(holder.title), words_of(box.article.title))


def _held_it(field: Field, holder: Article) -> bool:
    """Whether their article opens with the place, or names it together with the post, and of no relative."""
    article, role = field.box.article, _role(field, holder)
    if article.title in (target for label, target in holder.opening.links if label in holder.first_sentence):
        return True
    name, relatives = _name_of(article), holder.profile.restated.others
    texts = chain(
        (own.value.text for own in holder.fields if name.search(own.raw)),
        (category.name for category in holder.categories if name.search(category.name)),
        (sentence.text for sentence in holder.sentences(name)),
    )
    return any(
        not role.isdisjoint(words) and set(words).isdisjoint(relatives) for words in map(words_of, texts)
    )


def _is_called_so(field: Field, holder: Article) -> bool:
    """A link that shows "Kim Dad Jr." and leads to "Kim Dad" is to the wrong one."""
    links = plain.read(field.raw, holder.reader.formats).links
    shown = (word for label, target in links if target == holder.title for word in words_of(label))
    return {word for word in shown if word[1:]} <= {*words_of(holder.title), *words_of(holder.first_sentence)}


def death_of_holder(field: Field, holder: Article, now: int) -> Date | None:
    """When the holder died, if their own article says so throughout, and they can be the person meant."""
    article = field.box.article
    if not (died := holder.subject.death(now)) or died.year < _FIRST_WIKI_YEAR:
        return None
    # What the first known revision holds may have been written at any time before it.
    is_named_since = field.written_at > max(article.history.changes[0].timestamp, died.end)
    return died if not is_named_since and _is_called_so(field, holder) and _held_it(field, holder) else None
