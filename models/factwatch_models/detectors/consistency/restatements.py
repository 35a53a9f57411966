"""Where articles restate a field: by the profile, and by what was learned."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...document import Box, Field, Part
from ...findings.evidence import Rulebook
from ...profile import Aspect, KnownFact, Profile, key
from ...records import Rule
from ...wikitext.values import Date, Quantity, Value

KIND = "contradiction"
SLOT = "#"  # in a cue, where the date or figure stands
KNOWN = 0.9  # the support of what a profile says
FIRM = 0.97  # from this support on, a miss is a mistake even if the prose tells of both dates


class Form(StrEnum):
    """The parts of an article that restate fields, in the order in which an editor can check them."""

    FIRST_SENTENCE = "first_sentence"
    CATEGORY = "category"
    FIELD = "field"
    ARGUMENT = "argument"  # a date that another field only computes with, as for an age at death
    SENTENCE = "sentence"


class Cue(NamedTuple):
    """How a restated value is found."""

    form: Form
    words: str  # around the slot, in lower case; or the other field, by `field_key`


class Statement(NamedTuple):
    """A date or figure outside the field, with the words of each cue that describes where it stands."""

    form: Form
    cues: frozenset[str]
    value: Value
    beside: str = ""  # a date with the characters around it, which may put it in doubt
    field: Field | None = None  # where it stands, if in the infobox
    part: Part | None = None  # where it stands, if elsewhere or hidden; None in the first sentence
    words: frozenset[str] = frozenset()  # before it, which may show that it is about something else

    @property
    def date(self) -> Date:
        """The date, if it states one."""
        return self.value.dates[0]

    @property
    def figure(self) -> Quantity:
        """The figure, if it states one."""
        return self.value.figures[0]


class Restatement(NamedTuple):
    """That articles restate an aspect of a field at a cue."""

    aspect: Aspect
    cue: Cue
    rule: Rule
    words: frozenset[str] = frozenset()  # all that a figure's clause may say
    fact: KnownFact = KnownFact()  # what the profile says of its field, wherever that is restated

    @property
    def is_known(self) -> bool:
        """Whether the profile gives it."""
        return not self.rule.trials

    @property
    def is_firm(self) -> bool:
        """Whether its fact has one date only."""
        return self.rule.support >= FIRM

    def shows(self, statement: Statement) -> bool:
        """Whether the statement stands at its cue."""
        return statement.form is self.cue.form and self.cue.words in statement.cues


Restatements = Mapping[str, Sequence[Restatement]]  # by `field_key`


class Conflict(NamedTuple):
    """A statement that disagrees with the field which it restates."""

    field: Field
    restatement: Restatement
    statement: Statement


@lru_cache(maxsize=65_536)
def field_key(name: str) -> str:
    """One spelling for `birth_date`, `birthdate` and `Birth date`, whatever their template."""
    return key(name).replace("_", "")


def as_rule(field: str, aspect: Aspect, cue: Cue, words: Iterable[str], but_for: Iterable[str] = ()) -> Rule:
    """A restatement as it is stored. It does not hold in the templates `but_for`."""
    terms: dict[str, object] = {"aspect": aspect.value, "form": cue.form.value}
    terms |= {"words": sorted(words), "except": sorted(but_for)}
    form = f"{aspect} in {cue.form}".replace("_", " ")
    return Rule(kind=KIND, template="", field=field, trigger=cue.words, form=form, terms=terms)


def _from_rule(rule: Rule, fact: KnownFact) -> Restatement:
    cue = Cue(Form(rule.terms["form"]), rule.trigger)
    return Restatement(Aspect(rule.terms["aspect"]), cue, rule, frozenset(rule.terms["words"]), fact)


@lru_cache(maxsize=64)
def given_by(profile: Profile) -> Restatements:
    """The restatements that the profile gives."""
    found = defaultdict(list)
    for fact in profile.restated.facts.values():
        spellings = {form: field_key if form in (Form.FIELD, Form.ARGUMENT) else str.lower for form in Form}
        cues = [Cue(form, spell(words)) for form, spell in spellings.items() for words in getattr(fact, form)]
        for field, cue in product(dict.fromkeys(map(field_key, fact.fields)), cues):
            rule = as_rule(field, Aspect(fact.aspect), cue, fact.words)
            found[field].append(_from_rule(replace(rule, support=FIRM if fact.firm else KNOWN), fact))
    return dict(found)


@lru_cache(maxsize=4)
def _exceptions(rules: Rulebook) -> Mapping[str, frozenset[str]]:
    """For each template, the fields that are restated in other templates only."""
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for rule in rules.of(KIND, ""):
        for family in rule.terms["except"]:
            found[family] |= {rule.field}
    return found


@lru_cache(maxsize=256)
def _restatements(profile: Profile, rules: Rulebook, but_for: frozenset[str]) -> Restatements:
    found = dict(given_by(profile))
    for rule in sorted(rules.of(KIND, ""), key=lambda rule: (-rule.support, rule.name)):
        if rule.field not in but_for:
            own = found.get(rule.field, ())
            found[rule.field] = [*own, _from_rule(rule, own[0].fact if own else KnownFact())]
    return found


def restatements(box: Box, rules: Rulebook) -> Restatements:
    """The restatements for an infobox's template: the profile's, then the learned ones, best first."""
    return _restatements(box.article.profile, rules, _exceptions(rules)[box.family])
