"""What a mirror is, and which ones a field has."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ...document.document import Box
from ...findings.evidence import Rulebook
from ...profile import Profile, key
from ...records import Rule
from ...wikitext.values import Value
from .known import Aspect, KnownFact, known

KIND = "contradiction"
SLOT = "#"  # in a cue, where the date or figure stands
KNOWN = 0.9  # the support of what a profile says, and of what needs no learning
FIRM = 0.97  # from this support on, a miss is a mistake even if the prose tells of both dates


class Form(StrEnum):
    """In the order in which an editor can check them."""

    FIRST_SENTENCE = "first_sentence"
    CATEGORY = "category"
    FIELD = "field"
    ARGUMENT = "argument"  # a date that another field only computes with, as for an age at death
    SENTENCE = "sentence"


class Place(NamedTuple):
    form: Form
    cue: str  # the words around the slot, in lower case; or the other field, by `field_key`


class Statement(NamedTuple):
    """A date or figure outside the field, with each of the cues that describe where it stands."""

    form: Form
    cues: frozenset[str]
    value: Value
    beside: str = ""  # a date with the characters around it, which may put it in doubt
    field: str = ""  # where it stands, if in the infobox
    words: frozenset[str] = frozenset()  # before it, which may show that it is about something else


class Mirror(NamedTuple):
    aspect: Aspect
    place: Place
    rule: Rule
    words: frozenset[str] = frozenset()  # all that a figure's clause may say
    unless: tuple[str, ...] = ()  # words that explain another date

    @property
    def is_known(self) -> bool:
        return not self.rule.trials

    @property
    def is_firm(self) -> bool:
        return self.rule.support >= FIRM

    def shows(self, statement: Statement) -> bool:
        return statement.form is self.place.form and self.place.cue in statement.cues


Mirrors = Mapping[str, Sequence[Mirror]]


class Conflict(NamedTuple):
    field: str
    mirror: Mirror
    statement: Statement
    against: frozenset[Form] = frozenset()  # all the places that say the same
    backing: frozenset[Form] = frozenset()  # the places that agree with the field


@lru_cache(maxsize=65_536)
def field_key(name: str) -> str:
    """`birth_date`, `birthdate` and `Birth date` are one field, whatever their template."""
    return key(name).replace("_", "")


def mirror_rule(
    field: str,
    aspect: Aspect,
    place: Place,
    *,
    support: float,
    hits: int = 0,
    trials: int = 0,
    words: Iterable[str] = (),
    but_for: Iterable[str] = (),
) -> Rule:
    return Rule(
        kind=KIND,
        template="",
        field=field,
        trigger=place.cue,
        form=f"{aspect} in {place.form}".replace("_", " "),
        hits=hits,
        trials=trials,
        support=support,
        terms={
            "aspect": aspect.value,
            "form": place.form.value,
            "cue": place.cue,
            "words": sorted(words),
            "except": sorted(but_for),
        },
    )


def _from_rule(rule: Rule) -> Mirror:
    terms = rule.terms
    place = Place(form=Form(terms["form"]), cue=terms["cue"])
    return Mirror(aspect=Aspect(terms["aspect"]), place=place, rule=rule, words=frozenset(terms["words"]))


def _from_profile(field: str, fact: KnownFact) -> list[Mirror]:
    places = [
        Place(form=form, cue=field_key(cue) if form in (Form.FIELD, Form.ARGUMENT) else cue.lower())
        for form in Form
        for cue in getattr(fact, form.value)
    ]
    support = FIRM if fact.firm else KNOWN
    rules = (
        mirror_rule(field, Aspect(fact.aspect), place, support=support, words=fact.words) for place in places
    )
    return [_from_rule(rule)._replace(unless=fact.unless) for rule in rules]


@lru_cache(maxsize=64)
def known_mirrors(profile: Profile) -> Mirrors:
    """By `field_key`."""
    found: dict[str, list[Mirror]] = {}
    for fact in known(profile).facts.values():
        for field in dict.fromkeys(map(field_key, fact.fields)):
            found.setdefault(field, []).extend(_from_profile(field, fact))
    return found


@lru_cache(maxsize=4)
def _exceptions(rules: Rulebook) -> Mapping[str, frozenset[str]]:
    """For each template, the fields that are mirrored in other templates only."""
    found: dict[str, frozenset[str]] = {}
    for rule in rules.of(KIND, ""):
        for family in rule.terms["except"]:
            found[family] = found.get(family, frozenset()) | {rule.field}
    return found


@lru_cache(maxsize=256)
def _mirrors(profile: Profile, rules: Rulebook, but_for: frozenset[str]) -> Mirrors:
    found = dict(known_mirrors(profile))
    for rule in sorted(rules.of(KIND, ""), key=lambda rule: (-rule.support, rule.name)):
        if rule.field not in but_for:
            own = found.get(rule.field, ())
            # What explains a second date does so wherever that date is found.
            found[rule.field] = [*own, _from_rule(rule)._replace(unless=own[0].unless if own else ())]
    return found


def mirrors(box: Box, rules: Rulebook) -> Mirrors:
    """For a template's fields, by `field_key`: the profile's, then the learned ones, best first."""
    return _mirrors(box.page.profile, rules, _exceptions(rules).get(box.family, frozenset()))
