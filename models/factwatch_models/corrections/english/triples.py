"""The claim that a sentence makes about one value, as subject, predicate and object."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...records import Triple
from ..mentions import Span, years
from .asides import in_attribute, in_parenthesis
from .phrases import MODIFIERS, SLOT, PhraseCutter, child_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "dative")
_RELATIVES = ("who", "which", "that")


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
    if verb.dep_ in ("relcl", "acl") and (own is None or own.lower_ in _RELATIVES):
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
        rest = complements[:1] + [one for one in others[:1] if not complements or one.i < verb.i + 6]
        rest = rest or [child for child in verb.rights if child.dep_ in ("ccomp", "advmod", "npadvmod")][:1]
        return Triple(who, predicate, phrases.text(token for one in rest for token in phrases.tokens(one)))
    # "moved to Paris in 1905" needs its first phrase, but "born in Paris in 1905" does not.
    needed = [
        one for one in others[:1] if one.lower_ not in ("in", "on", "at", "by") or not _is_passive(verb)
    ]
    needed = [
        one
        for one in needed
        if not years(phrases.text(phrases.tokens(one))) and (one.i < branch.i or branch.i < verb.i)
    ]
    between = [one for one in complements or needed if one.i != branch.i and branch.dep_ not in _COMPLEMENTS]
    parts = [predicate, *(phrases.text(phrases.name(one)) for one in between)]
    if (
        branch.dep_ in ("attr", "acomp")
        and (
            inner := next(
                (one for one in branch.rights if one.dep_ == "prep" and one.i in phrases.path), None
            )
        )
        is not None
        and branch.i not in range(phrases.value.start, phrases.value.end)
    ):
        left = [token for token in phrases.tokens(branch) if token.i < inner.i]
        parts.append(phrases.text(left))
        branch = inner
    tokens = phrases.tokens(branch)
    if (
        branch.dep_ in ("prep", "agent")
        and branch.i == min(token.i for token in tokens) < phrases.value.start
    ):
        parts.append(branch.lower_)
        tokens = [token for token in tokens if token.i != branch.i]
    return Triple(who, " ".join(parts), phrases.text(tokens))


def read(doc: Doc, span: Span) -> Reading:
    """The claim about the value at these characters of a parsed sentence."""
    value = doc.char_span(*span, alignment_mode="expand")
    nothing = Reading(Triple("", "", SLOT))
    if value is None or not len(value):
        return nothing
    root, phrases, text = value.root, PhraseCutter(value, *span), doc.text[slice(*span)]
    member = root.head if root.dep_ in MODIFIERS and root.head.pos_ == "PROPN" else root
    reading = nothing._replace(
        listed=any(
            child_of(one, "cc") is not None for one in member.conjuncts and (member, *member.conjuncts)
        ),
        common=all(token.pos_ != "PROPN" and not token.ent_type_ for token in value),
        types=(root.ent_type_,),
        people=tuple(entity.text for entity in doc.ents if entity.label_ == "PERSON"),
        depth=max(sum(1 for _ in token.ancestors) for token in doc),
        edges=len(doc) - 1,
    )
    frame = phrases.parenthesis and in_parenthesis(doc.text, span, phrases.parenthesis)
    if frame := frame or in_attribute(root, phrases, text):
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
