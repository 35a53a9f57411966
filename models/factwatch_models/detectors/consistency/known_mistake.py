"""The page states a claim that editors have corrected before, here or in another article."""

import re
from collections.abc import Iterator

from ...document.document import Box, PageFacts, quote
from ...findings.evidence import Context, Detector, Evidence, Proposal
from ...records import Correction, Repeat, Rule, Source, Tier

KIND = "known-mistake"
LIVING = "the correction is about a living person"
UNSETTLED = "the correction is less than two days old"
_ANY = re.compile(".")


def _doubt(entry: Correction) -> str:
    return LIVING if entry.living else "" if entry.settled else UNSETTLED


def _evidence(page: PageFacts, box: Box | None, repeat: Repeat) -> Evidence:
    entry, read = repeat.correction, page.reader.read_text
    edit = Source(page_id=entry.page_id, title=entry.page, revision=entry.revision, timestamp=entry.timestamp)
    return Evidence(
        box=box,
        field=repeat.field,
        sentence="" if box else repeat.text,
        # Each correction is a rule of its own, so that editors' verdicts on one do not mute the others.
        rule=Rule(
            kind=KIND,
            template="",
            field="",
            trigger=f"page {entry.page_id}",
            form=f"revision {entry.revision}",
            support=entry.confidence,
        ),
        message=KIND,
        quotes={
            "old": quote(read(entry.old), edit._replace(revision=entry.parent), until=entry.timestamp),
            "new": quote(read(entry.new), edit),
            "page": quote(entry.page, edit),
        },
        since=entry.timestamp,
        sources=[edit],
        proposal=Proposal(value=read(entry.correction.object if box else entry.new), source=edit),
        doubt=_doubt(entry),
    )


def _check(page: PageFacts, context: Context) -> Iterator[Evidence]:
    """The page may have been edited since its repeats were found, so each must still stand."""
    repeats = context.library.repeats(page.id)
    in_prose = any(not repeat.field for repeat in repeats)
    sentences = (
        {" ".join(one.text.split()) for one in page.article.sentences_with(_ANY)} if in_prose else set()
    )
    for repeat in repeats:
        if not repeat.field and repeat.text in sentences:
            yield _evidence(page, None, repeat)
        for box in page.boxes if repeat.field else ():
            if repeat.field in box.filled and box.filled[repeat.field].raw == repeat.text:
                yield _evidence(page, box, repeat)


DETECTOR = Detector(
    kind=KIND,
    tier=Tier.STALE,
    order=30,
    reads_text=True,
    check=_check,
    messages={KIND: "“{old}” was corrected to “{new}” in the same claim in {page}"},
)
