"""The article states a claim that editors have corrected before, here or in another article."""

from collections.abc import Iterator

from ...document import Article, Part, quote
from ...findings.evidence import Context, Detector, Evidence, Measured
from ...fixes import Proposal
from ...records import Correction, Excerpt, Place, PlaceKind, Rule, Source, Tier

KIND = "known-mistake"
LIVING = "the correction may be about a living person, or is unfit to quote"
UNSETTLED = "the correction is less than two days old"


def _evidence(article: Article, part: Part, entry: Correction) -> Evidence:
    read, in_field = article.reader.read_text, bool(part.excerpt.place.field)
    edit = Source(page_id=entry.page_id, title=entry.page, revision=entry.revision, timestamp=entry.timestamp)
    # Each correction is a rule of its own, so that editors' verdicts on one do not mute the others.
    trigger, form = f"page {entry.page_id}", f"revision {entry.revision}"
    new = read(entry.correction.object if in_field else entry.new)
    return Evidence(
        part=part,
        rule=Rule(kind=KIND, template="", field="", trigger=trigger, form=form, support=entry.confidence),
        message=KIND,
        quotes={
            "old": quote(read(entry.old), edit._replace(revision=entry.parent), until=entry.timestamp),
            "new": quote(read(entry.new), edit),
            "page": quote(entry.page, edit),
        },
        since=entry.timestamp,
        sources=[edit],
        proposal=Proposal(value=new, replaces=read(entry.old), source=edit),
        doubt=LIVING if entry.living else "" if entry.settled else UNSETTLED,
    )


def _check(article: Article, context: Context) -> Iterator[Evidence]:
    """The article may have been edited since its repeats were found, so each must still stand."""
    for repeat in context.library.repeats(article.id):
        places = [Place(PlaceKind.FIELD, box.key, repeat.field) for box in article.boxes]
        for place in places if repeat.field else [Place(PlaceKind.SENTENCE)]:
            if part := article.find(Excerpt(place, repeat.text)):
                yield _evidence(article, part, repeat.correction)


DETECTOR = Detector(
    kind=KIND,
    description="Editors have corrected the same claim before.",
    tier=Tier.STALE,
    order=30,
    measured=Measured(true=76, judged=87),
    check=_check,
    messages={KIND: "“{old}” was corrected to “{new}” in the same claim in {page}"},
)
