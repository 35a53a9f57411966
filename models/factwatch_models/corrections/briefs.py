"""A correction without its sentence: what was corrected, and the two values in the bot's own words.

It quotes nobody, but it points readers to a diff. So there is one only where that can harm nobody.
"""

import re

from ..document.subject import LIFESPAN
from ..languages import Language
from ..records import Brief, year_of
from ..wikitext.values import Date, Quantity, Value, own_words
from ..wikitext.values.units import measures
from . import facts
from .candidates import Candidate
from .claims import Claim
from .english.topic import Topic
from .fixed import dated_fact, is_named_fixed
from .words import holds, local_pattern, word_pattern, word_set, words

_OF_A_VERB = (*facts.OF_A_LIFE, *facts.OF_A_THING)
_MEASURES = ("length", "area", "elevation")
_MAX_COUNT = 100_000  # a longer run of exact digits may be a telephone number
_HARM = word_pattern(r"\b<harms>\b", re.I)
_PRIVATE = word_pattern(r"\b<private>\b|[$£€¥₹]", re.I)
_HARMLESS = word_pattern(r"\b<harmless>\b", re.I)
_OPEN_END = re.compile(r" ?[-–—] ?\)")


def _is_elevation(candidate: Candidate, language: Language) -> bool:
    before = local_pattern(r"\b{}:? $", "before_elevation", language)
    after = local_pattern(r"\s*(?:\w+ )?(?:\([^()]*\) )?{}\b", "after_elevation", language)
    return bool(before.search(candidate.before) or after.match(candidate.after))


def _is_year(candidate: Candidate, language: Language) -> bool:
    """Whether the word before a bare number, or before the span that it ends, shows it to be one."""
    before = re.sub(r"\d{4} ?[-–—−] ?$", "", candidate.before)
    own = language.layers[-2] if not language.is_english else {}
    dating = {*own.get("dating", ()), *own.get("since", ())}
    is_dated = not dating.isdisjoint(before.lower().split()[-1:])
    return is_dated or bool(local_pattern(r"\b{}:? $", "before_year", language).search(before))


def _fact(candidate: Candidate, claim: Claim, language: Language) -> str:
    measure = measures(candidate.figures[0].unit) if candidate.figures else ""
    if (measure == "length" or is_named_fixed(candidate.field)) and _is_elevation(candidate, language):
        return "elevation"
    if candidate.figures:
        return measure if measure in _MEASURES else "number"
    if fact := facts.of(claim) or dated_fact(candidate.field):
        # The first year of someone else's activity would be taken for the subject's.
        return "date" if fact == "start" and claim.frame.subject != claim.topic else fact
    by_verb = (fact for fact in _OF_A_VERB if claim.verb in word_set(f"verbs_{fact}") and not claim.nested)
    # Where no word was read, "1524" may be a height or a postal code.
    is_unsure = (
        (candidate.field or not claim.verb) and candidate.wrong.isdecimal() and not candidate.in_brackets
    )
    return next(by_verb, "number" if is_unsure and not _is_year(candidate, language) else "date")


def _is_sayable(figure: Quantity) -> bool:
    is_count = not measures(figure.unit)
    is_secret = is_count and abs(figure.amount) / figure.precision >= _MAX_COUNT
    return figure.alternative is None and not (
        figure.is_money or is_secret or measures(figure.unit) == "mass"
    )


def _may_date_a_birth(candidate: Candidate, topic: Topic) -> bool:
    """Whether it does so without a word for it, as in "Ann Lee (3 May 1971)"."""
    births = [field.value.date for field in topic.article.fields if dated_fact(field.name) == "birth"]
    births += [born.date] if (born := topic.article.subject.life_dates.born) else []
    dates = candidate.dates or ()
    if any(birth and birth.year == date.year for birth in births for date in dates):
        return True
    follows_name = holds(candidate.before.rpartition("(")[0][-40:], "".join(topic.name.split()[-1:]))
    is_telling = follows_name or any(date.day for date in dates) or _OPEN_END.match(candidate.after)
    return bool(dates and candidate.in_brackets and is_telling)


def _is_harmless(candidate: Candidate, claim: Claim, topic: Topic, fact: str, is_read: bool) -> bool:
    subject, swap = topic.article.subject, candidate.swap
    if candidate.dates and max(candidate.dates).year < year_of(swap.timestamp) - LIFESPAN:
        return True
    text = f"{swap.old_sentence} {swap.new_sentence}"
    if _HARM.search(f"{topic.article.title} {text}"):
        return False
    if fact in facts.OF_A_LIFE:
        is_own = claim.frame.subject == topic.name and bool(topic.is_person)
        return is_own and not subject.may_be_alive(swap.timestamp)
    if _PRIVATE.search(text):
        return False
    if fact in _MEASURES or dated_fact(candidate.field) or is_named_fixed(candidate.field):
        return True
    if candidate.field or not is_read:
        return bool(candidate.dates) and subject.is_known_thing
    # No list has every word for a harm, so what may tell of a person needs a word that is known to be safe.
    is_safe = subject.is_known_thing or _HARMLESS.search(text)
    return bool(is_safe) and not _may_date_a_birth(candidate, topic)


def _worded(value: Date | Quantity, language: str) -> str:
    return own_words(Value.of_date(value) if isinstance(value, Date) else Value.of_quantity(value), language)


def of(candidate: Candidate, claim: Claim, topic: Topic, *, is_read: bool) -> Brief | None:
    """None unless both values are typed, and harmless. `is_read` if the sentence's language is English."""
    values = candidate.dates or candidate.figures
    if not values or not all(map(_is_sayable, candidate.figures or ())):
        return None
    if candidate.figures and len(words(candidate.wrong)) != len(words(candidate.right)):
        return None  # more changed than a figure
    fact = _fact(candidate, claim, topic.article.profile.language)
    old, new = (_worded(value, candidate.reader.language) for value in values)
    return (
        Brief(fact, old, new) if old != new and _is_harmless(candidate, claim, topic, fact, is_read) else None
    )
