"""What may be said of a person. About someone who may be alive, doubt means silence."""

import re

from ..document import Article, Field
from ..findings.outside_facts import OutsideFacts
from ..records import LONG
from ..wikitext.values import Date

_FIRST_WIKI_YEAR = 2001  # no infobox named a serving holder before Wikipedia began


def death_settles(article: Article) -> int:
    """When its article will have told of a death for long. The text has no history, so any edit counts."""
    return article.newest.timestamp + LONG


def is_of_the_living(article: Article, facts: OutsideFacts, now: int) -> bool:
    """Whether the article or its item shows the subject to be a person, who may be alive."""
    return (facts.statements.is_person or article.subject.is_known_person) and article.subject.may_be_alive(
        now
    )


def tells_of(article: Article, other: Article) -> bool:
    """Whether an article has the other's name in it."""
    name = re.escape(other.title.partition(" (")[0].partition(",")[0])
    return bool(re.search(rf"(?<!\w){name}(?!\w)", article.wikitext))


def death_of_holder(field: Field, holder: Article, now: int) -> Date | None:
    """When the holder died, if their own article says so throughout, and they can be the person meant."""
    article = field.box.article
    if not (died := holder.subject.death(now)) or died.year < _FIRST_WIKI_YEAR:
        return None
    # What the first known revision holds may have been written at any time before it.
    is_named_since = field.written_at > max(article.history.changes[0].timestamp, died.end)
    return died if not is_named_since and tells_of(holder, article) else None
