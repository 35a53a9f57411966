"""The dates that an article's subject has only one of: its birth, its founding, its first year of activity.

The title and the kind of such a date say all that a sentence about it does.
"""

from ..records import Triple
from .claims import Claim
from .english.phrases import SLOT
from .english.sides import telling
from .fixed import dated_fact
from .mentions import as_date
from .words import content, word_pattern, word_set, words

OF_A_LIFE = ("birth", "death")
OF_A_THING = ("founding", "release", "opening")
OWN_FACTS = (*OF_A_LIFE, *OF_A_THING, "start")

# A verb without an object: "was formed in", "formed in Leeds in", but not "formed a label in".
_BARE_VERB = word_pattern(r"(?:<auxiliaries> )*\w+(?: <circumstances>(?: [A-Z][\w.]*,?)+)? <before_date>")
_BARE_DATE = word_pattern(rf"{SLOT}(?:,? <circumstances> .*)?")
_STARTS = word_pattern("<says_start>")


def _is_named(subject: str, name: str) -> bool:
    """As Norvik is by "Norvik" and "the band Norvik", but not by "Norvik's band" or "a song by Norvik"."""
    said, own = words(subject), words(name)
    before = said[: -len(own)]
    if not own or said[-len(own) :] != own:
        return False
    nouns = list(before[1:])
    is_described = nouns and content(" ".join(nouns)) == nouns and not telling(nouns[-1:])
    return not before or bool(is_described and before[0] in word_set("definite"))


def stated(frame: Triple, verb: str, name: str) -> str:
    """Which of `OWN_FACTS` a sentence's triple gives for the subject of this name, or ""."""
    if not (_is_named(frame.subject, name) and _BARE_DATE.fullmatch(frame.object)):
        return ""
    if _STARTS.fullmatch(frame.predicate):
        return "start"
    by_verb = (fact for fact in (*OF_A_LIFE, *OF_A_THING) if verb in word_set(f"verbs_{fact}"))
    return next(by_verb, "") if _BARE_VERB.fullmatch(frame.predicate) else ""


def of(claim: Claim) -> str:
    """Which of `OWN_FACTS` the claim gives for its article's subject, or ""."""
    if not claim.sentence:
        return claim.frame.predicate
    if claim.frame.subject != claim.topic or not as_date(claim.wrong):
        return ""
    fact = dated_fact(claim.field) if claim.field else stated(claim.frame, claim.verb, claim.topic)
    # A person who "was released" is no album.
    return fact if fact in OWN_FACTS and not (claim.person and fact in OF_A_THING) else ""


def as_claim(topic: str, fact: str, wrong: str, right: str, *, person: bool) -> Claim | None:
    """The claim of a correction that comes without its sentence; None unless it is of one of `OWN_FACTS`."""
    if fact not in OWN_FACTS or not (content(topic) and as_date(wrong) and as_date(right)):
        return None
    frame = Triple(topic, fact, SLOT)
    return Claim(frame, frame, wrong, right, sentence="", topic=topic, person=person)


def is_same(claim: Claim, fact: str) -> bool:
    """Whether it is the claim's fact. The years of a group start when it is formed."""
    both = {of(claim), fact}
    return bool(fact) and (len(both) == 1 or (both == {"start", "founding"} and not claim.person))
