"""What an article says of its own subject, and which sentences it has now."""

import re
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..records import Infobox
from ..wikitext import plain, sentences
from ..wikitext.infoboxes import InfoboxReader, ParsedText
from .candidates import field_words
from .english.wordnet import PERSON, WordNet
from .mentions import shown, years
from .words import ENGLISH, FUNCTION_WORDS, content, fold, holds, may_show, shown_roughly, words

LIFESPAN = 115  # years: Wikipedia's policy presumes anyone born since then to be alive

_CATEGORY = re.compile(r"\[\[\s*Category\s*:([^\]|]*)", re.I)
_DEFINITION = re.compile(r"\b(?:is|was|are|were) (?:an?|the) ([^.;:()]*)")
_DEFINITION_END = re.compile(
    r"\b(?:in|of|from|for|by|on|at|with|that|which|who|whose|best|known|based|\w{3,}ed)\b"
)
# "(1850–1920)" or "(died 1920)", but not "(active 1990–2005)" or a term of office.
_LIFE_DATES = re.compile(
    r"\((?:[^()]*; )?(?:(?:died|d\.) |(?:c\. )?(?:\d+ |[A-Z]\w+ |\d+, )*(?P<birth>\d{3,4}) ?[–—-] ?[^()]*?)"
    r"[^()]*?\b(?P<death>\d{3,4})\)"
)
_BIRTH = re.compile(r"\b(?:born|b\.) [^();]*")
_BORN = re.compile(r"\((?:[^()]*[;,] )?(?:born|b\.) |\b(?:was|is) born\b")
_PRONOUNS = {"she": re.compile(r"\b(?:[Ss]he|[Hh]er)\b"), "he": re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b")}
_DOMINANT = 0.7
_NAME_WORDS = 4
_CAREER = 45  # years; a shorter span after a name may be a reign, a marriage or a career


def prose(wikitext: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The plain sentences of a text, each with its references."""
    for line in wikitext.split("\n"):
        if sentences.is_prose(line):
            for sentence, notes in sentences.split(line):
                if text := " ".join(plain.read(sentence).text.split()):
                    yield text, notes


def is_before_living(text: str, as_of: int) -> bool:
    """Whether the text has dates, and all are from before anyone alive was born."""
    return max(years(text), default=9999) < time.gmtime(as_of).tm_year - LIFESPAN


def has_life_dates(text: str) -> bool:
    """Whether the text opens with the dates of a whole life."""
    dates = _LIFE_DATES.match(text)
    return dates is not None and (not dates["birth"] or int(dates["death"]) - int(dates["birth"]) > _CAREER)


def is_personal_name(name: str, wordnet: WordNet) -> bool:
    """Whether it looks like a person's: capitalised words, of which the last is no word for a thing."""
    parts = name.split()
    if not 0 < len(parts) <= _NAME_WORDS or parts[0] == "The" or not all(part[0].isupper() for part in parts):
        return False
    senses = wordnet.named(name) or wordnet.named(parts[-1]) or wordnet.senses(parts[-1], "n", 1)
    return not senses or any(sense.category == PERSON for sense in senses)


class StatedField(NamedTuple):
    template: str
    name: str
    wikitext: str

    @property
    def text(self) -> str:
        return shown(ENGLISH.read(self.wikitext))


class ProseSentence(NamedTuple):
    text: str  # plain
    notes: tuple[str, ...]  # the wikitext of its references
    paragraph: int
    number: int  # in its paragraph


class Article:
    """Everything is worked out when first asked for, since most swaps are dropped before that."""

    def __init__(self, title: str, wikitext: str, wordnet: WordNet) -> None:
        self.title, self.wikitext, self.wordnet = title, wikitext, wordnet
        self.name, _, self._qualifier = title.removesuffix(")").partition(" (")
        self._split: dict[int, list[ProseSentence]] = {}

    @cached_property
    def _page(self) -> ParsedText:
        return InfoboxReader().read(self.wikitext)

    @property
    def boxes(self) -> tuple[Infobox, ...]:
        return self._page.boxes

    @cached_property
    def fields(self) -> list[StatedField]:
        return [
            StatedField(box.template, name, wikitext)
            for box in self.boxes
            for name, wikitext in box.fields.items()
        ]

    def fields_like(self, name: str) -> list[StatedField]:
        """The fields of this name, however it is spelled or numbered."""
        return [field for field in self.fields if name and field_words(field.name) == field_words(name)]

    @cached_property
    def _paragraphs(self) -> list[str]:
        return [line for line in self._page.body.split("\n") if sentences.is_prose(line)]

    @cached_property
    def _folded(self) -> list[str]:
        return [fold(shown_roughly(paragraph)) for paragraph in self._paragraphs]

    def _sentences(self, paragraph: int) -> list[ProseSentence]:
        if paragraph not in self._split:
            found = enumerate(prose(self._paragraphs[paragraph]))
            self._split[paragraph] = [
                ProseSentence(text, notes, paragraph, number) for number, (text, notes) in found
            ]
        return self._split[paragraph]

    def sentences(self, wanted: Callable[[str], bool] | None = None) -> Iterator[ProseSentence]:
        """From the top. Splitting is slow, so `wanted` can choose paragraphs by their folded wikitext."""
        for paragraph in range(len(self._paragraphs)):
            if wanted is None or wanted(self._folded[paragraph]):
                yield from self._sentences(paragraph)

    def sentences_with(self, *cues: str) -> Iterator[ProseSentence]:
        """Those of the paragraphs that may have one of these words."""
        return self.sentences(lambda paragraph: any(may_show(paragraph, cue) for cue in cues))

    def before(self, sentence: ProseSentence) -> Iterator[ProseSentence]:
        """The earlier sentences, from the nearest."""
        yield from reversed(self._sentences(sentence.paragraph)[: sentence.number])
        for paragraph in reversed(range(sentence.paragraph)):
            yield from reversed(self._sentences(paragraph))

    @cached_property
    def text(self) -> str:
        """The prose without links and references, but with its templates."""
        return shown_roughly("\n".join(self._paragraphs))

    @cached_property
    def _lead(self) -> str:
        opening = [sentence.text for sentence in islice(self.sentences(), 3)]
        key = content(self.name)[-1:]
        return next((one for one in opening if key and holds(one, key[0])), "")

    @cached_property
    def _categories(self) -> list[str]:
        return [name.strip().lower().replace("_", " ") for name in _CATEGORY.findall(self.wikitext)]

    @cached_property
    def defining(self) -> list[str]:
        """The nouns that head "is a Dutch brewer and exporter"."""
        definition = _DEFINITION.search(self._lead)
        phrase = definition[1] if definition else ""
        end = _DEFINITION_END.search(phrase, phrase.find(" ") + 1)
        parts = re.split(r",| and ", phrase[: end.start()] if end else phrase)
        return [found[-1] for part in [*parts, self._qualifier] if (found := content(part))]

    @cached_property
    def nouns(self) -> set[str]:
        """What the article calls its subject: "company", "film"."""
        named = [word for box in self.boxes[:1] for word in words(box.template)[1:]]
        own = {*self.defining, *named} - FUNCTION_WORDS
        senses = [sense for noun in own for sense in self.wordnet.senses(noun, "n", 1)]
        return own | {lemma for sense in senses for lemma in sense.lemmas}

    @cached_property
    def is_person(self) -> bool | None:
        """None where the article does not tell."""
        if any(name.endswith((" births", " deaths", "living people")) for name in self._categories):
            return True
        if _BORN.search(self._lead) or self._values("birth", "born"):
            return True
        if self.defining:
            return any(self.wordnet.category(noun) == PERSON for noun in self.defining) and bool(
                self.pronoun or 1 < len(self.name.split()) <= _NAME_WORDS
            )
        return True if self.pronoun and is_personal_name(self.name, self.wordnet) else None

    def _values(self, *cues: str) -> list[str]:
        """The plain values of the first infobox's fields that have one of these in their name."""
        fields = self.boxes[0].fields if self.boxes else {}
        return [
            shown(ENGLISH.read(fields[name])) for name in fields if any(cue in name.lower() for cue in cues)
        ]

    @cached_property
    def pronoun(self) -> str:
        """ "he" or "she", if the article mostly says one of them."""
        counts = {pronoun: len(pattern.findall(self.text)) for pronoun, pattern in _PRONOUNS.items()}
        return next((one for one, count in counts.items() if count > _DOMINANT * sum(counts.values())), "")

    def is_dead(self, as_of: int) -> bool:
        """Whether the article shows that the person it is about has died."""
        if any(name.endswith("living people") for name in self._categories):
            return False
        if any(name.endswith(" deaths") for name in self._categories):
            return True
        if any(map(years, self._values("death", "died"))):
            return True
        opening, was, _ = self._lead.partition(" was ")
        if was and " is " not in opening and has_life_dates(opening[opening.find("(") :]):
            return True
        return is_before_living(" ".join(self._values("birth", "born") or _BIRTH.findall(opening)), as_of)
