"""The one reading of an article, which detectors, fixes and the anti-knowledge base all ask."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Self

from ..history.timeline import Spelling, Step
from ..profile import Profile
from ..records import Excerpt, FieldChange, PageHistory, PlaceKind, Quote, Source
from ..wikitext import plain, sentences
from ..wikitext.infoboxes import infoboxes
from ..wikitext.references import Reference, references_in
from ..wikitext.scanner import BLANK
from ..wikitext.values import FoundDate, Value, ValueReader
from .fields import Box, Field
from .parts import Category, Part, Sentence, quote, same_meaning
from .subject import Subject
from .text import Text

RECENT = 128  # articles whose text is kept: learning goes over a template's first hundred for each field
_MAX_LEAD = 4000  # characters of wikitext, without references
_OPENING = 600  # of these, the most that a first sentence is taken to need
_ANYTHING = re.compile(".")
_PARAMETER = re.compile(r"\|\s*([^=|{}\[\]\n]+?)\s*=")
_UNSAVED = Source(page_id=0, title="", revision=0, timestamp=0)


class _Prose(Text):
    """A text with the paragraphs that were split so far, by their start."""

    def __init__(self, wikitext: str) -> None:
        super().__init__(wikitext)
        self.split: dict[int, list[Sentence]] = {}
        self.vocabularies: dict[int, set[str]] = {}

    @cached_property
    def all_paragraphs(self) -> list[tuple[int, int]]:
        return list(self.paragraphs(_ANYTHING))


@lru_cache(maxsize=RECENT)
def _prose(article: "Article") -> _Prose:
    """Thousands of articles are alive during training, so only the recent ones keep their whole text."""
    return _Prose(article.read_text())


@dataclass(eq=False, kw_only=True)
class Article:
    """An article at one moment, with the past of its infoboxes. Nothing is read until it is asked for.

    All that needs the text is empty where `read_text` gives none.
    """

    history: PageHistory
    newest: Source  # the revision whose text this is
    profile: Profile
    read_text: Callable[[], str] = str

    def __post_init__(self) -> None:
        self.id, self.title = self.history.id, self.history.title
        self.reader: ValueReader = self.profile.reader

    @classmethod
    def of_text(cls, title: str, wikitext: str, profile: Profile, source: Source = _UNSAVED) -> Self:
        """An article of which only one text is known."""
        changes = [
            FieldChange(source.revision, source.timestamp, key, box.template, name, old="", new=raw)
            for key, box in enumerate(infoboxes(wikitext, profile.language))
            for name, raw in box.fields.items()
        ]
        history, newest = PageHistory(source.page_id, title, changes), source._replace(title=title)
        return cls(history=history, newest=newest, profile=profile, read_text=lambda: wikitext)

    @property
    def wikitext(self) -> str:
        """The whole text. Finish with one article before the next, or it is fetched again."""
        return _prose(self).wikitext

    @cached_property
    def subject(self) -> Subject:
        """What it is about: whether that is a person, is alive or has ended."""
        return Subject(self)

    @cached_property
    def _boxes(self) -> dict[int, Box]:
        changes = defaultdict(list)
        for change in self.history.changes:
            changes[change.box].append(change)
        return {key: Box(self, key, own) for key, own in changes.items()}

    @property
    def boxes(self) -> Collection[Box]:
        """Its infoboxes, also those that were removed: these have no filled field."""
        return self._boxes.values()

    def box(self, key: int) -> Box | None:
        """The infobox that a place is in."""
        return self._boxes.get(key)

    @cached_property
    def main_boxes(self) -> dict[str, Box]:
        """The first filled infobox of each family. A second one is about something else than the subject."""
        first: dict[str, Box] = {}
        for box in self.boxes:
            if box.filled:
                first.setdefault(box.family, box)
        return first

    @property
    def fields(self) -> Iterator[Field]:
        """The filled fields of all its infoboxes."""
        return (field for box in self.boxes for field in box.filled.values())

    def field_order(self, box: Box) -> list[str]:
        """An infobox's filled fields as the text orders them, if it is above the lead."""
        written = _PARAMETER.findall(self.wikitext, 0, _prose(self).lead.stop)
        return [name for name in dict.fromkeys(written) if name in box.filled]

    @cached_property
    def _edges(self) -> tuple[list[Category], str]:
        """Both at once, while the text is at hand."""
        text = _prose(self)
        categories = {name: Category(self, span, name) for name, span in text.categories()}
        return list(categories.values()), text.top[text.lead].replace(BLANK, "")[:_MAX_LEAD]

    @property
    def categories(self) -> list[Category]:
        """Each category once."""
        return self._edges[0]

    @cached_property
    def lead(self) -> str:
        """The plain text above the first heading, with a line for each paragraph. A long one is cut short."""
        return plain.read(self._edges[1], self.reader.formats).text

    @cached_property
    def opening(self) -> plain.Plain:
        """The start of the lead's first paragraph, with its links."""
        paragraph = self._edges[1][:_OPENING].partition("\n\n")[0].replace("\n", " ")
        return plain.read(paragraph, self.reader.formats)

    @cached_property
    def first_sentence(self) -> str:
        """Its plain text."""
        first = ""
        for segment in sentences.segments(self.opening.text, self.profile.language):
            first += segment
            if first.count("(") <= first.count(")"):  # "(b. 1950)" ends no sentence
                break
        return first.strip()

    @cached_property
    def first_dates(self) -> list[FoundDate]:
        """The dates in the first sentence."""
        return self.reader.dates_in(self.first_sentence)

    @cached_property
    def description(self) -> str:
        """The few words that sum its subject up, by the profile's template for them; or ""."""
        names = "|".join(map(re.escape, self.profile.restated.descriptions))
        found = names and re.search(rf"\{{\{{\s*(?:{names})\s*\|([^|{{}}]*)", _prose(self).top, re.I)
        return found[1].strip() if found else ""

    @cached_property
    def references(self) -> list[Reference]:
        """All its references, in order."""
        return list(references_in(self.wikitext))

    def _split(self, text: _Prose, start: int, end: int) -> list[Sentence]:
        if start not in text.split:
            text.split[start] = [
                Sentence(
                    self, slice(start + found.start, start + found.end), found.wikitext, found.references
                )
                for found in sentences.split(text.wikitext[start:end], self.profile.language)
            ]
        return text.split[start]

    def sentences(self, search: re.Pattern[str] = _ANYTHING) -> Iterator[Sentence]:
        """The sentences from the top, or those in whose wikitext a pattern is found. Only these are split."""
        text = _prose(self)
        for start, end in text.paragraphs(search):
            yield from (found for found in self._split(text, start, end) if search.search(found.wikitext))

    @property
    def text(self) -> Text:
        """Where things stand in its wikitext."""
        return _prose(self)

    def paragraph_at(self, offset: int) -> list[Sentence]:
        """The sentences of the paragraph that shows an offset of the wikitext, if one does."""
        text = _prose(self)
        return self._split(text, *paragraph) if (paragraph := text.paragraph_at(offset)) else []

    @cached_property
    def prose(self) -> str:
        """All its paragraphs as plain text, each on a line."""
        text, formats = _prose(self), self.reader.formats
        return "\n".join(
            plain.read(text.wikitext[start:end], formats).text for start, end in text.all_paragraphs
        )

    @property
    def vocabulary(self) -> set[str]:
        """The normal words that its prose and fields can show, and more."""
        return self.reader.normal.vocabulary(_prose(self).visible)

    def sentences_where(self, wanted: Callable[[set[str]], bool]) -> Iterator[Sentence]:
        """The sentences of the paragraphs whose `vocabulary` passes a test."""
        text = _prose(self)
        for start, end in text.all_paragraphs:
            if start not in text.vocabularies:
                text.vocabularies[start] = self.reader.normal.vocabulary(text.visible[start:end])
            if wanted(text.vocabularies[start]):
                yield from self._split(text, start, end)

    def before(self, sentence: Sentence) -> Iterator[Sentence]:
        """The earlier sentences, from the nearest."""
        text, limit = _prose(self), sentence.span.start
        for index in reversed(range(bisect_left(text.all_paragraphs, (limit,)))):
            start, end = text.all_paragraphs[index]
            yield from (
                found for found in reversed(self._split(text, start, end)) if found.span.start < limit
            )

    def is_quoted(self, offset: int) -> bool:
        """Whether an offset of the wikitext is inside a quotation, which no fix may change."""
        return _prose(self).is_quoted(offset)

    def parts_at(self, excerpt: Excerpt) -> Iterator[Part]:
        """The parts at an excerpt's place. Of the sentences, only those that may be like it."""
        place, text = excerpt
        parts: Iterable[Part]
        if place.kind is PlaceKind.SENTENCE:
            words = set(self.reader.normal.words(text))
            parts = self.sentences_where(lambda present: 2 * len(words & present) >= len(words))
        elif place.kind is PlaceKind.CATEGORY:
            parts = self.categories
        else:
            field = box.filled.get(place.field) if (box := self.box(place.box)) else None
            parts = (field, *field.arguments()) if field else ()
        return (part for part in parts if part.excerpt.place == place)

    def find(self, excerpt: Excerpt) -> Part | None:
        """The part that stands at the excerpt's place and means what it did, if there is one."""
        is_same = partial(same_meaning, self.reader, excerpt.place.kind, excerpt.text)
        return next((part for part in self.parts_at(excerpt) if is_same(part.excerpt.text)), None)

    def release(self) -> None:
        """Forget its parts. They point back at it, so that else only a full collection would free them."""
        for box in vars(self).get("_boxes", {}).values():
            box.fields.clear()
            box.filled.clear()
        for name in "_boxes", "main_boxes", "subject", "_edges":
            vars(self).pop(name, None)

    def source(self, revision: int, timestamp: int) -> Source:
        """One of its revisions."""
        return Source(page_id=self.id, title=self.title, revision=revision, timestamp=timestamp)

    def quote(self, said: Spelling | Value | str) -> Quote:
        """A field's spelling of some time; or a value or plain words from the current text."""
        if isinstance(said, Spelling):
            return quote(said.value, self.source(said.revision, said.time), said.until, self.reader.language)
        return quote(said, self.newest, language=self.reader.language)

    def edits(self, step: Step) -> list[Source]:
        """The edits that made a step of a field."""
        return [self.source(spelling.revision, spelling.time) for spelling in (*step.drafts, step.new)]
