"""Whether a sentence says of a value what a known mistake said of it.

It does if it brings no subject, name or event of its own, and has enough of the mistake to be told
from anything else that happened in that year or that place.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from ...records import Triple
from ..claims import Claim
from ..mentions import is_date
from ..words import content, holds, names, word_list, word_set, words
from .phrases import SLOT
from .related import is_related, terms, unrelated
from .sides import Side, as_passive, statement, telling
from .topic import Topic
from .triples import DATES_FROM, Reading

_MOSTLY, _NEARLY_ALL = 0.5, 0.8  # shares of a sentence's words
_OWN_WORDS = 2  # that a restatement brings along
_MANY = 5  # words of the mistake, which no sentence on another matter has
_RARE = 3  # mentions of a name in a text
_BORNE_OUT = 2  # words of the mistake, which make up for another verb

_PLACE = re.compile(r"\b(?:in|at) (?:the )?([A-Z]\w+(?:,? [A-Z]\w+)*)")


class _Pair:
    """A mistake, and a sentence that has its wrong value."""

    def __init__(self, claim: Claim, text: Side, topic: Topic) -> None:
        self.claim, self.topic, self.wordnet = claim, topic, topic.wordnet
        self.text = as_passive(text) if claim.passive else text
        verb = "".join(telling(content(claim.verb))[:1]) if claim.field else claim.verb
        self.mistake = Side(claim.sentence, claim.frame, verb, text.passive if claim.field else claim.passive)
        self.topic_words = content(claim.topic)
        self.known = terms(f"{claim.sentence} {claim.topic} {claim.frame.subject} {claim.frame.predicate}")

    def any_of(self, wanted: Sequence[str], among: Iterable[str]) -> bool:
        return len(unrelated(wanted, among, self.wordnet)) < len(wanted)

    def own(self, found: Iterable[str]) -> list[str]:
        """Without the words that any sentence on the topic with this value has."""
        given = {*self.topic_words, *words(self.claim.wrong)}
        return [word for word in dict.fromkeys(found) if word not in given]

    @cached_property
    def _words(self) -> list[str]:
        return self.own(telling(terms(self.text.sentence)))

    @cached_property
    def shared(self) -> int:
        """How many of the mistake's words the text has."""
        return len(self._words) - len(unrelated(self._words, self.known, self.wordnet))

    @property
    def support(self) -> int:
        """The same, if they make up most of the text. A long sentence shares a few with any other."""
        is_short = len(self._words) - self.shared <= _OWN_WORDS
        return self.shared if is_short and self.shared >= _MOSTLY * len(self._words) else 0

    @cached_property
    def is_specific(self) -> bool:
        """Whether the value is a name that the text seldom has, or a count of the same things. No date is."""
        mine, theirs = self.text, self.mistake
        if names(self.claim.wrong):
            return self.topic.article.prose.count(self.claim.wrong) <= _RARE
        beside = [a for a, b in ((mine.before, theirs.before), (mine.after, theirs.after)) if a == b]
        return not is_date(self.claim.wrong) and bool(content(" ".join(beside)))

    def is_elsewhere(self) -> bool:
        """A triple leaves out where something happened, but two different places mean two events."""
        sides = self.text, self.mistake
        mine, theirs = (set(names(" ".join(_PLACE.findall(side.sentence)))) for side in sides)
        if mine and theirs.difference(words(self.claim.wrong)) and mine.isdisjoint(self.known):
            return True
        prepositions = {side.before for side in sides}
        return len(prepositions) > 1 and not word_set("offsets").isdisjoint(prepositions)

    def has_other_names(self) -> bool:
        frame, wordnet = self.text.frame, self.wordnet
        strange = [name for name in names(f"{frame.subject} {statement(frame)}") if name not in self.known]
        # A common noun may have its capital from the start of the sentence.
        if strange[:1] == list(words(self.text.sentence)[:1]) and len(names(frame.subject)) == 1:
            strange = [name for name in strange if wordnet.named(name) or not wordnet.senses(name, "n")]
        return bool(telling(strange))

    def has_other_subject(self) -> bool:
        mine, theirs = self.text, self.mistake
        if not mine.verb or (mine.is_about_value and theirs.is_about_value):
            return False
        if mine.frame.subject.lower() in word_set("empty_subjects"):
            return False
        if not (mine.is_about_value or self.claim.is_local or content(mine.frame.subject)):
            return True  # a pronoun that nothing explains
        # "A film, titled Emma," is Emma; and a parser finds a wrong subject for many a nested clause.
        is_vague = self.support and (self.claim.nested or not telling(names(theirs.frame.subject)))
        if mine.passive == theirs.passive and is_related(mine.action, theirs.action, self.wordnet):
            if mine.is_about_value != theirs.is_about_value:
                return True
            expected = theirs.subject or self.topic_words
            if mine.subject and not is_vague and not self.any_of(mine.subject, expected):
                return True  # "A beat B" is not "B beat A"
        if not (own := self.own(theirs.subject)) or theirs.is_about_value or mine.is_about_value:
            return False
        if mine.frame.predicate == theirs.frame.predicate == DATES_FROM:
            # Titles share words, so one must be the whole of the other.
            return not (set(mine.subject) <= set(theirs.subject) or set(theirs.subject) <= set(mine.subject))
        if self.own(mine.subject):
            return not (self.is_specific or is_vague or self.any_of(mine.subject, [*own, *theirs.said]))
        # "The school" is not the town whose article tells of it, nor is "Lee's father" Lee.
        return not self.any_of(own, terms(mine.sentence)) and self.support < _BORNE_OUT

    def adds_much(self) -> bool:
        """Each word of the mistake that the text repeats makes up for one of its own, but for the first."""
        text = self.text
        new = unrelated(self.own([*text.subject, *text.said]), self.known, self.wordnet)
        new = [word for word in new if not is_related(word, text.action or text.verb, self.wordnet)]
        if new and not names(self.claim.wrong):
            # Of a figure or a date, "width" in place of "depth" tells another thing.
            verb = terms(self.mistake.frame.predicate)[:1]
            told = [word for word in self.own(self.mistake.said) if word not in verb]
            if unrelated(told, terms(text.sentence), self.wordnet):
                return True
        return len(new) > max(self.support - (1 if self.is_specific else 2), 0)

    def is_drawn_from_it(self) -> bool:
        """Whether the text is made of the mistake's words, so that its grammar need not be followed.

        Many of them make up for a few of its own, but never for a name or a figure.
        """
        own = unrelated(self._words, self.known, self.wordnet)
        if not own and self.is_specific:
            return self.shared >= _BORNE_OUT
        is_telling = any(word[0].isdigit() or word in names(self.text.sentence) for word in own)
        return self.shared >= _MANY and len(own) <= _OWN_WORDS and not is_telling

    def is_same_line(self) -> bool:
        """Outside a sentence only the words can tell, so each side must have nearly all of the other's."""
        mine, mistake = set(self._words), self.mistake
        told = [*mistake.subject, *mistake.said] if mistake.verb else telling(terms(mistake.sentence))
        theirs = set(self.own(told))
        if any(word[0].isdigit() for word in mine - set(self.known)):
            return False
        is_covered = self.shared >= max(_BORNE_OUT, _NEARLY_ALL * len(mine))
        if self.text.sentence.endswith(".") and mistake.sentence.endswith(".") and self.shared > _BORNE_OUT:
            return is_covered  # whole sentences, which the parser did not follow
        return is_covered and len(theirs - mine) <= (1 - _MOSTLY) * len(theirs)

    def _is_implied(self) -> bool:
        """Whether a text that only says what is so, with "is" or "has", says it of the mistake's event."""
        mine, theirs = self.text, self.mistake
        needed, told = self.own(theirs.said), [*mine.subject, *mine.said]
        if not needed or (mine.before == "from" and theirs.verb in word_set("coming_from")):
            return True
        if theirs.action and not self.is_specific and mine.verb == "be" and not mine.is_about_value:
            # "Its opening was in 1931" and "Emma (1815)", but not "he was at Yale in 1972".
            is_name = not mine.said and set(mine.subject) <= set(names(mine.frame.subject))
            is_work = is_name and self.any_of(mine.subject, [*theirs.said, *theirs.subject])
            infinitives = re.findall(r"\bto ([a-z]+)", theirs.frame.predicate)  # "decided to redevelop"
            origins = word_list("origins") if is_work else ()
            return self.any_of([theirs.action, *infinitives], [*told, *origins])
        if self.any_of(needed, told):
            return self.support > 0 or not unrelated(needed, told, self.wordnet)
        if self.is_specific or (mine.is_about_value and theirs.is_about_value):
            return self.support > 0
        return self.support >= _BORNE_OUT

    def is_same_event(self) -> bool:
        mine, theirs = self.text, self.mistake
        if not theirs.verb or not mine.verb:
            return self.is_same_line()
        if not self.is_specific and mine.is_about_value != theirs.is_about_value and mine.action:
            return is_related(mine.action, theirs.action, self.wordnet)
        if not mine.action:
            return self._is_implied()
        if self.any_of([mine.action], [*theirs.said, *theirs.subject, theirs.verb]):
            return True
        if not self.is_specific:
            # A work comes out in the year in which someone appears in it.
            is_release = is_related(mine.action, "release", self.wordnet)
            if is_release and self.any_of(self.own(mine.subject), theirs.said):
                return self.support > 0
            return not theirs.action and not theirs.said and self.any_of([mine.action], word_list("origins"))
        if not theirs.action:
            is_same_tie = mine.before == theirs.before and mine.before in word_set("ties")
            return self.support > 0 or (is_same_tie and len(self._words) <= 1)
        return self.support >= _BORNE_OUT


def has_a_chance(claim: Claim, sentence: str, topic: Topic) -> bool:
    """False, without the parser, if the mistake tells of an event and the sentence has no word of it."""
    pair = _Pair(claim, Side(sentence, Triple("", "", ""), verb="", passive=False), topic)
    if pair.support or (claim.verb and not pair.mistake.action):
        return True
    if holds(sentence, f"from {claim.wrong}") or ("(" in sentence and is_date(claim.wrong)):
        return True
    return pair.any_of([*pair.own(pair.mistake.said), pair.mistake.verb], terms(sentence))


def says_the_same(claim: Claim, frame: Triple, reading: Reading, sentence: str, topic: Topic) -> bool:
    """Whether `frame`, which was read from the sentence, makes the claim."""
    if not reading.verb:
        frame = Triple("", "", sentence.replace(claim.wrong, SLOT))
    pair = _Pair(claim, Side(sentence, frame, reading.verb, reading.passive), topic)
    if pair.is_elsewhere() or pair.has_other_subject():
        return False
    return pair.is_drawn_from_it() or (
        not (pair.has_other_names() or pair.adds_much()) and pair.is_same_event()
    )
