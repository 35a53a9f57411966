"""Whether a triple can be understood alone. The paper's scores cannot tell if it needs its article."""

import re

from ..candidates import field_number
from ..claims import BACK_REFERENCE, Claim, fill
from ..mentions import dates, is_date, years
from ..words import content, names, vocabulary, words
from .asides import DATES_FROM

_FLAW = 0.3  # the share of its score that a triple keeps for each
_WORDY = 16  # words in a triple
_RELATIVE_TIME = vocabulary("later earlier ago previously following next previous")
# Verbs that say nothing without the clause that a triple leaves out.
_REPORTING = vocabulary("say announce reveal state confirm report tell claim explain decide agree note write")


def clarity(claim: Claim) -> float:
    """The share of its score that a triple keeps."""
    subject, predicate, object_ = fill(claim.frame, claim.wrong)
    text = f"{subject} {predicate} {object_}"
    is_count = not (claim.field or names(claim.wrong) or is_date(claim.wrong))
    flaws = (
        not claim.verb,
        claim.is_local,
        claim.is_local and not content(subject),  # a pronoun
        set(words(object_)) <= set(words(subject)),
        len(names(subject)) < 2 and subject != claim.topic,  # a surname, or one word of a title
        re.match("[Tt]he [a-z]", subject),
        claim.nested or predicate == DATES_FROM,
        BACK_REFERENCE.search(f"{predicate} {object_}"),
        not _RELATIVE_TIME.isdisjoint(words(text)),
        dates(text) and not years(text),
        is_count and not years(text) and not names(object_),  # "scored 24 goals", but when?
        field_number(claim.field) and not claim.group,  # of which office or club?
        claim.verb in _REPORTING and len(content(predicate)) < 2,
        not (claim.field or claim.verb == "be") and object_ not in claim.sentence,  # pieced together
        not content(object_.rpartition(" ")[2]),  # cut short
        len(words(text)) > _WORDY,
        claim.verb == "be" and predicate in ("is", "was") and object_[:1].isdigit(),  # "Lee was 37"
    )
    return float(_FLAW ** sum(map(bool, flaws)))
