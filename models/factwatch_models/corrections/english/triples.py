"""The claim that a sentence makes about one value, as subject, predicate and object."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from ...document.life_dates import in_bracket
from ...records import Triple
from ..mentions import Span, is_date, years
from ..words import READER, word_pattern, word_set
from .phrases import MODIFIERS, SLOT, PhraseCutter, child_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

DATES_FROM = "dates from"

_MIN_NAME = 3  # characters; "Adler, A. (1908)" is a citation
_MIN_LIFE = 15  # years
_AFTER_NAME = re.compile(r"(?: ?,? (?![IVX]+\b)[A-Z]{2,4}\b| ?\([^()]*\))+ ?$")  # honours, and other brackets
_NAME = word_pattern(r"[A-Z][\w.'’-]*(?::? (?:<title_particles> )*[A-Z][\w.'’-]*)*(?=\W*$)")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "dative")


class Reading(NamedTuple):
    """All that is kept of a parse. It does not depend on the article."""

    frame: Triple  # with SLOT for the value
    verb: str = ""  # its dictionary form; "" if the words make no claim
    tense: str = ""  # "past", "present", "future" or ""
    passive: bool = False
    listed: bool = False  # whether the value is one of several
    common: bool = False  # whether the value is no name
    nested: bool = False  # whether it is outside the main clause, where parsers often find a wrong subject
    types: tuple[str, ...] = ()  # of the values, as spaCy names them
    people: tuple[str, ...] = ()  # named in the sentence
    depth: int = 0
    edges: int = 0


def _subject(verb: Token) -> Token | None:
    # Of "The poet Ann Lee", the parser may make two subjects.
    own = next((child for child in reversed(list(verb.children)) if child.dep_ in _SUBJECTS), None)
    if verb.dep_ in ("relcl", "acl") and (own is None or own.lower_ in word_set("relative_pronouns")):
        return verb.head.head if verb.head.dep_ == "appos" else _described(verb.head)
    if own is None and verb.head.i != verb.i and verb.head.pos_ in ("VERB", "AUX"):
        return _subject(verb.head)
    return own if own is not None else child_of(verb, "expl")


def _described(noun: Token) -> Token:
    """In "Acme is a firm founded in 1905", what was founded is Acme."""
    subject = _subject(noun.head) if noun.dep_ == "attr" else None
    return noun if subject is None or subject.dep_ == "expl" else subject


def _tense(verb: Token) -> str:
    tags = [token.tag_ for token in (*verb.lefts, verb) if token.i == verb.i or token.dep_.startswith("aux")]
    if any(token.lower_ == "will" for token in verb.lefts):
        return "future"
    if "VBZ" in tags or "VBP" in tags:
        return "present"
    if verb.dep_ in ("conj", "xcomp") and "VBD" not in tags and verb.head.pos_ in ("VERB", "AUX"):
        return _tense(verb.head)
    return "past" if "VBD" in tags or "VBN" in tags else ""


def _verb_group(verb: Token, phrases: PhraseCutter) -> str:
    own = [child for child in verb.children if child.dep_ in ("aux", "auxpass", "neg", "prt")]
    text = phrases.text([verb, *own])
    text = text if SLOT in text else text.lower()
    if verb.dep_ == "xcomp" and verb.head.pos_ in ("VERB", "AUX"):
        return f"{_verb_group(verb.head, phrases)} {text}"
    return f"was {text}" if _is_passive(verb) and child_of(verb, "auxpass") is None else text


def _is_passive(verb: Token) -> bool:
    if child_of(verb, "auxpass", "agent") is not None:
        return True
    bare = verb.tag_ == "VBN" and child_of(verb, "aux", "dobj", "nsubj") is None
    return bare and (verb.dep_ != "conj" or _is_passive(verb.head))


def _clause(verb: Token, branch: Token, phrases: PhraseCutter) -> Triple:
    subject = _subject(verb)
    complements = [child for child in verb.rights if child.dep_ in _COMPLEMENTS]
    others = [child for child in verb.rights if child.dep_ in ("prep", "agent", "xcomp")]
    # A subject outside the clause must not bring the clause with it.
    around = phrases if subject is None or not subject.is_ancestor(verb) else phrases.without_value()
    who = "" if subject is None else phrases.text(around.name(subject))
    predicate = _verb_group(verb, phrases)
    if SLOT in who:
        rest = complements[:1] + [child for child in others[:1] if not complements or child.i < verb.i + 6]
        rest = rest or [child for child in verb.rights if child.dep_ in ("ccomp", "advmod", "npadvmod")][:1]
        return Triple(who, predicate, phrases.text(token for top in rest for token in phrases.tokens(top)))
    # "moved to Paris in 1905" needs its first phrase, but "born in Paris in 1905" does not.
    needed = [child for child in others[:1] if child.i < branch.i or branch.i < verb.i]
    if needed and needed[0].lower_ in word_set("circumstances") and _is_passive(verb):
        needed = []
    needed = [child for child in needed if not years(phrases.text(phrases.tokens(child)))]
    between = [] if branch.dep_ in _COMPLEMENTS else complements or needed
    parts = [predicate, *(phrases.text(phrases.name(child)) for child in between if child.i != branch.i)]
    inner = [child for child in branch.rights if child.dep_ == "prep" and child.i in phrases.path]
    if inner and branch.dep_ in ("attr", "acomp") and branch.i not in phrases.in_value:
        parts.append(phrases.text(token for token in phrases.tokens(branch) if token.i < inner[0].i))
        branch = inner[0]
    tokens = phrases.tokens(branch)
    opens_phrase = branch.i == min(token.i for token in tokens) < phrases.value.start
    if opens_phrase and branch.dep_ in ("prep", "agent"):
        parts.append(branch.lower_)
        tokens = [token for token in tokens if token.i != branch.i]
    return Triple(who, " ".join(parts), phrases.text(tokens))


def _in_parenthesis(text: str, span: Span, around: Span) -> Triple | None:
    """Dates after a name: "Ann Lee (1902–1971)", "Emma (1815)"."""
    name = _NAME.search(_AFTER_NAME.sub("", text[: around[0]]))
    value = text[slice(*span)]
    if not name or len(name[0]) < _MIN_NAME or not is_date(value):
        return None
    life = in_bracket(text, range(*around), READER.dates_in(text), READER.lexicon)
    begins, ends = (date and date.start < span[1] and span[0] < date.end for date in (life.born, life.died))
    if (begins or ends) and (life.is_labelled or life.years > _MIN_LIFE):
        preposition = "on" if word_pattern(r"\b\d\d?<ordinal_endings>?\b").search(value) else "in"
        predicate = f"{'was born' if begins else 'died'} {preposition}"
    else:
        predicate = "lasted until" if ends else DATES_FROM
    return Triple(name[0], predicate, SLOT)


def _in_attribute(root: Token, phrases: PhraseCutter, value: str) -> Triple | None:
    """A nationality or a year before a name: "the Danish brewer Carlsberg", "the 1815 novel Emma"."""
    noun = root.head
    if root.dep_ not in MODIFIERS or not (root.ent_type_ == "NORP" or is_date(value)):
        return None
    while noun.dep_ in MODIFIERS:
        noun = noun.head
    after = list(noun.doc[phrases.value.end : noun.i + 1])
    apposed = child_of(noun, "appos")
    if apposed is None and noun.i + 1 < len(noun.doc):
        apposed = noun.nbor()
    if apposed is not None and apposed.pos_ == "PROPN" and noun.pos_ == "NOUN":
        name, kind = phrases.tokens(apposed), after
    else:
        first = next((index for index, token in enumerate(after) if token.pos_ == "PROPN"), None)
        is_described = first or is_date(value) or noun.ent_type_ == "PERSON"
        if first is None or noun.pos_ != "PROPN" or not is_described:
            return None
        name, kind = after[first:], after[:first]
    if is_date(value):
        return None if phrases.parenthesis else Triple(phrases.text(name), DATES_FROM, SLOT)
    return Triple(phrases.text(name), "is", f"a {SLOT} {phrases.text(kind)}" if kind else SLOT)


def read(doc: Doc, span: Span) -> Reading:
    """The claim about the value at these characters of a parsed sentence."""
    value = doc.char_span(*span, alignment_mode="expand")
    nothing = Reading(Triple("", "", SLOT))
    if value is None or not len(value):
        return nothing
    root, phrases, text = value.root, PhraseCutter(value, *span), doc.text[slice(*span)]
    member = root.head if root.dep_ in MODIFIERS and root.head.pos_ == "PROPN" else root
    members = member.conjuncts and (member, *member.conjuncts)
    reading = nothing._replace(
        listed=any(child_of(token, "cc") is not None for token in members),
        common=all(token.pos_ != "PROPN" and not token.ent_type_ for token in value),
        types=(root.ent_type_,),
        people=tuple(entity.text for entity in doc.ents if entity.label_ == "PERSON"),
        depth=max(sum(1 for _ in token.ancestors) for token in doc),
        edges=len(doc) - 1,
    )
    frame = phrases.parenthesis and _in_parenthesis(doc.text, span, phrases.parenthesis)
    if frame := frame or _in_attribute(root, phrases, text):
        verb = {"was": "bear", "died": "die"}.get(frame.predicate.split()[0], "be")
        return reading._replace(frame=frame, verb=verb, passive=verb == "bear")
    branch = root
    for head in root.ancestors:
        if head.pos_ in ("VERB", "AUX") and head.dep_ not in (*MODIFIERS, "prep"):
            frame = _clause(head, branch, phrases)
            if "".join(frame).count(SLOT) != 1 or not frame.subject:
                break
            return reading._replace(
                frame=frame,
                verb=head.lemma_.lower(),
                tense=_tense(head),
                nested=head.dep_ not in ("ROOT", "conj") or head.tag_ == "VBG",
                passive=_is_passive(head),
            )
        branch = head
    return reading
