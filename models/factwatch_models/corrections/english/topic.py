"""What English and WordNet add to an article's subject: the nouns and the pronoun by which it is called."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ...document import Article, Box, Field, Sentence
from ..candidates import Candidate, field_words
from ..mentions import shown, states
from ..words import FUNCTION_WORDS, content, holds, word_pattern, words
from .wordnet import PERSON, WordNet

_DEFINITION = word_pattern(r"\b<copulas> <articles> ([^.;:()]*)")
_DEFINITION_END = word_pattern(r"\b<definition_ends>\b")
_BORN = re.compile(r"\b(?:was|is) born\b")
_PRONOUNS = {"she": word_pattern(r"\b<says_she>\b"), "he": word_pattern(r"\b<says_he>\b")}
_DOMINANT = 0.7
_NAME_WORDS = 4


def is_personal_name(name: str, wordnet: WordNet) -> bool:
    """Whether it looks like a person's: capitalised words, of which the last is no word for a thing."""
    parts = name.split()
    if not 0 < len(parts) <= _NAME_WORDS or parts[0] == "The" or not all(part[0].isupper() for part in parts):
        return False
    senses = wordnet.named(name) or wordnet.named(parts[-1]) or wordnet.senses(parts[-1], "n", 1)
    return not senses or any(sense.category == PERSON for sense in senses)


class Topic:
    """What an English article is about. Most swaps are dropped before any of this is worked out."""

    def __init__(self, article: Article, wordnet: WordNet) -> None:
        self.article, self.wordnet = article, wordnet
        self.name, _, self._qualifier = article.title.removesuffix(")").partition(" (")

    def is_told_of_in(self, box: Box) -> bool:
        """Whether an infobox is the subject's: it is the first, or it names nothing else."""
        named = (box.filled[name] for name in box.named(self.article.profile.things.name_fields))
        is_first = box is next(iter(self.article.boxes))
        return is_first or all(content(field.value.text) == content(self.name) for field in named)

    def fields_like(self, name: str) -> list[Field]:
        """The article's fields of this name, however it is spelled or numbered."""
        label = field_words(name)
        return [field for field in self.article.fields if name and field_words(field.name) == label]

    def fields_stating(self, candidate: Candidate) -> list[Field]:
        """The fields like the candidate's that have its new value. There are none for a swap in prose."""
        fields = self.fields_like(candidate.field)
        return [field for field in fields if states(shown(field.value), candidate.right, candidate.wrong)]

    def sentences_with(self, *cues: str) -> Iterator[Sentence]:
        """The sentences of the paragraphs that may have one of these normal words."""
        return self.article.sentences_where(lambda present: not present.isdisjoint(cues))

    @cached_property
    def _introduction(self) -> str:
        """The first sentence that names it."""
        opening, key = islice(self.article.sentences(), 3), content(self.name)[-1:]
        return next((sentence.text for sentence in opening if key and holds(sentence.text, key[0])), "")

    @cached_property
    def defining(self) -> list[str]:
        """The nouns that head "is a Dutch brewer and exporter"."""
        definition = _DEFINITION.search(self._introduction)
        phrase = definition[1] if definition else ""
        end = _DEFINITION_END.search(phrase, phrase.find(" ") + 1)
        parts = re.split(r",| and ", phrase[: end.start()] if end else phrase)
        return [found[-1] for part in [*parts, self._qualifier] if (found := content(part))]

    @cached_property
    def nouns(self) -> set[str]:
        """What the article calls it: "company", "film"."""
        named = [word for box in islice(self.article.boxes, 1) for word in words(box.template)[1:]]
        own = {*self.defining, *named} - FUNCTION_WORDS
        senses = [sense for noun in own for sense in self.wordnet.senses(noun, "n", 1)]
        return own | {lemma for sense in senses for lemma in sense.lemmas}

    @cached_property
    def is_person(self) -> bool | None:
        """Whether the subject is a person; None where the article does not tell."""
        if self.article.subject.is_known_person or _BORN.search(self._introduction):
            return True
        if self.article.subject.is_known_thing:
            return False
        if not self.defining:
            return True if self.pronoun and is_personal_name(self.name, self.wordnet) else None
        is_named_so = self.pronoun or 1 < len(self.name.split()) <= _NAME_WORDS
        is_called_so = any(self.wordnet.category(noun) == PERSON for noun in self.defining)
        return True if is_named_so and is_called_so else None

    @cached_property
    def pronoun(self) -> str:
        """Either "he" or "she", if the article mostly says that one; else ""."""
        counts = {word: len(pattern.findall(self.article.prose)) for word, pattern in _PRONOUNS.items()}
        return next((word for word, count in counts.items() if count > _DOMINANT * sum(counts.values())), "")
