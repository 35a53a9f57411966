"""What detectors see of a page: its infoboxes with their past, and its current text."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..history.renumbering import renumbered
from ..history.timeline import Field, Spelling, Step
from ..profile import Profile
from ..records import FieldChange, PageHistory, Quote, Source
from ..wikitext.values import Value, ValueReader, news, own_words
from .text import ArticleText

_BULK = 6  # fields that one edit adds, removes or merely respells
_MAX_QUOTE = 200  # characters


def quote(value: Value | str, source: Source, until: int | None = None, language: str = "en") -> Quote:
    """A value, or some plain text, as the given revision holds it. `language` is the readers'."""
    text = " ".join((value if isinstance(value, str) else value.text.replace("\n", ", ")).split())
    return Quote(
        text=text if len(text) <= _MAX_QUOTE else text[: _MAX_QUOTE - 1] + "…",
        own_words="" if isinstance(value, str) else own_words(value, language),
        source=source,
        until=until,
    )


@dataclass(eq=False, kw_only=True)
class PageFacts:
    history: PageHistory
    newest: Source  # the revision whose text this is
    reader: ValueReader
    profile: Profile
    read_text: Callable[[], str] = str  # gives "" where the text of that moment is not at hand

    @property
    def id(self) -> int:
        return self.history.id

    @property
    def title(self) -> str:
        return self.history.title

    @cached_property
    def article(self) -> ArticleText:
        """The lead, the categories and the prose. The text is fetched only when it is needed."""
        return ArticleText(self.read_text)

    @cached_property
    def boxes(self) -> list["Box"]:
        """Its infoboxes, also those that were removed: these have no filled field."""
        changes = defaultdict(list)
        for change in self.history.changes:
            changes[change.box].append(change)
        return [Box(self, key, own) for key, own in changes.items()]

    def release(self) -> None:
        """Forget the infoboxes. They point back at the page, so else only a full collection frees them."""
        vars(self).pop("boxes", None)

    def source(self, revision: int, timestamp: int) -> Source:
        return Source(page_id=self.id, title=self.title, revision=revision, timestamp=timestamp)

    def quote(self, said: Spelling | Value | str) -> Quote:
        """A field's spelling of some time; or a value or plain words from the current text."""
        if isinstance(said, Spelling):
            return quote(said.value, self.source(said.revision, said.time), said.until, self.reader.language)
        return quote(said, self.newest, language=self.reader.language)

    def edits(self, step: Step) -> list[Source]:
        """The edits that made a step."""
        return [self.source(one.revision, one.time) for one in (*step.drafts, step.new)]


class _Tidying:
    """Which of an infobox's changes are no news, since their edit tidied up."""

    def __init__(self, changes: Sequence[FieldChange], reader: ValueReader) -> None:
        self._changes, self._reader = changes, reader
        self._tidied: dict[int, Container[str]] = {}

    @cached_property
    def _edits(self) -> dict[int, list[FieldChange]]:
        edits = defaultdict(list)
        for change in self._changes:
            edits[change.revision].append(change)
        return edits

    def _tidied_by(self, changes: Sequence[FieldChange]) -> Container[str]:
        """All of an edit's fields, if it renamed the template or mostly added, removed and respelled many;
        else those that it only renumbered.
        """
        read = self._reader.read
        size = len(changes) + (_BULK - 1) * any(not change.field for change in changes)
        updates = (one for one in changes if one.field and one.old and one.new and size >= _BULK)
        moved = sum(news(read(one.old), read(one.new)) is not None for one in updates)
        if size - moved >= max(_BULK, moved + 1):
            return {change.field for change in changes}
        return renumbered(changes, self._reader) or ()

    def is_bulk(self, revision: int, name: str) -> bool:
        if revision not in self._tidied:
            self._tidied[revision] = self._tidied_by(self._edits[revision])
        return name in self._tidied[revision]


class Box:
    """One infobox. `fields` are all that it ever had, and `filled` those that hold a value now."""

    def __init__(self, page: PageFacts, key: int, changes: Sequence[FieldChange]) -> None:
        self.page, self.key, self._changes = page, key, changes
        self.template = changes[-1].template
        self.family = page.profile.family(self.template)  # the name that its aliases share
        self.fields: dict[str, Field] = {}
        is_bulk = _Tidying(changes, page.reader).is_bulk
        for change in changes:
            if change.field:
                if (field := self.fields.get(change.field)) is None:
                    field = self.fields[change.field] = Field(page.reader, is_bulk)
                field.changes.append(change)
                field.raw = change.new
        self.filled = {name: field for name, field in self.fields.items() if field.raw}

    @cached_property
    def was_edited(self) -> bool:
        """Whether its history holds more than its first version."""
        return self._changes[0].revision != self._changes[-1].revision

    def quote(self, name: str) -> Quote:
        """A field's current value."""
        return self.page.quote(self.fields[name].spelling)
