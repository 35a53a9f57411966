"""The rows of `akb`: entries, the swaps that were dropped, and the export for others."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlsplit

from factwatch_models.corrections import facts
from factwatch_models.corrections.claims import Claim
from factwatch_models.records import Correction

from ...render.cells import iso
from ...render.urls import diff_url, page_url
from ...store import meta
from ...store.corrections import akb
from ...store.database import Database
from ...store.facts import members


@dataclass(frozen=True, slots=True)
class EntryRow:
    """A mistake, and the edit that corrected it."""

    page: str
    revision: int
    kind: str  # "entity", "number" or "infobox"
    old: str
    new: str
    sentence: str  # with the mistake; of an infobox, "field: value"
    subject: str
    predicate: str
    object: str
    score: float
    confidence: float
    new_sentence: str
    new_subject: str
    new_predicate: str
    new_object: str
    old_hits: int
    new_hits: int
    parent: int
    timestamp: str
    living: bool
    evidence: str
    field: str  # of an infobox
    person: bool  # whether the subject is one, whom a text may call by the surname
    url: str  # of the correcting edit's diff; "" if the wiki's address is unknown
    license: str
    attribution: str
    fact: str  # what was corrected, if it can be told without the sentence


@dataclass(frozen=True, slots=True)
class DroppedRow:
    """A swap that is no entry."""

    page: str
    revision: int
    kind: str
    old: str
    new: str
    sentence: str
    dropped: str  # the name of the filter


def _row(entry: Correction, claim: Claim, base: str) -> EntryRow:
    host = urlsplit(base).hostname or "the wiki"
    history = page_url(base, f"Special:PageHistory/{entry.page}")
    copied = {key: getattr(entry, key) for key in EntryRow.__annotations__ if hasattr(entry, key)}
    copied.update(timestamp=iso(entry.timestamp), evidence="; ".join(entry.evidence))
    mistake = entry.mistake
    if not entry.old_sentence and facts.of(claim):  # the title tells `check` whose fact it is
        mistake = mistake._replace(subject=entry.page.partition(" (")[0])
    return EntryRow(
        **copied,
        **mistake._asdict(),
        **{f"new_{part}": text for part, text in entry.correction._asdict().items()},
        sentence=entry.old_sentence,
        fact=entry.brief.fact if entry.brief else "",
        field=claim.field if entry.old_sentence else "",
        person=bool(claim.person),
        url=diff_url(base, entry.revision),
        license="CC BY-SA 4.0" if host.endswith(".wikipedia.org") else f"that of the text of {host}",
        attribution=f"The authors of “{entry.page}” on {host}" + (base and f": {history}"),
    )


def entries(
    db: Database, query: str = "", *, everything: bool = False, limit: int | None = None
) -> list[EntryRow]:
    """The entries that match, best first. `everything` adds those of low confidence."""
    base, found = meta.get(db, "base"), akb.with_claims(db, query, doubtful_too=everything, limit=limit)
    return [_row(entry, claim, base) for entry, claim in found]


def shared(
    db: Database,
    query: str = "",
    *,
    hidden: Callable[[Iterable[int]], Collection[int]] | None,
    stands: Callable[[Correction], bool] = bool,
    limit: int | None = None,
) -> list[EntryRow]:
    """The entries that are safe to publish: settled, visible, and in their public form.

    `hidden` asks the wiki which of some revisions it hides. None will do for a database of dumps
    alone, whose text is public already. `stands` tells whether an article has kept a correction.
    """
    watched = members.importance(db)  # on other pages, a revert would go unseen
    base, found = meta.get(db, "base"), akb.with_claims(db, query, publishable=True)
    own = ((entry, claim) for entry, claim in found if not watched or entry.page_id in watched)
    forms = ((entry.public_form, claim) for entry, claim in own if stands(entry))
    fit = [(entry, claim) for entry, claim in forms if entry]
    concealed = set(hidden(id_ for entry, _ in fit for id_ in entry.revisions) if hidden else ())
    visible = [(entry, claim) for entry, claim in fit if concealed.isdisjoint(entry.revisions)]
    return [_row(entry, claim, base) for entry, claim in visible[:limit]]


def dropped(db: Database, query: str = "", *, limit: int | None = None) -> Iterator[DroppedRow]:
    """The swaps that a filter dropped. The query may name the filter."""
    return (DroppedRow(*row) for row in islice(akb.dropped(db, query), limit))
