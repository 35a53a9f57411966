"""A count that the article has passed: two series in the infobox, above "Series 3 (2013)"."""

from collections.abc import Iterator

from ...document import Box
from ...document.outline import numbered_in_prose, numbered_sections
from ...findings.evidence import Context, Evidence
from ..age.dated_fields import in_words

MESSAGES = {"contradiction-count": "The article already has {noun} {number} ({began})."}


def passed(box: Box, context: Context) -> Iterator[Evidence]:
    """It proposes nothing, since the count of episodes goes with it."""
    article, given = box.article, box.article.profile.restated
    for field in map(box.fields.__getitem__, box.named(given.counts)):
        count = field.value.quantity
        # "2 (original), 1 (revival)" counts each run apart.
        if not (count and len(field.value.figures) == 1 and article.profile.language.restating):
            continue
        told = *numbered_sections(article, given.counted), *numbered_in_prose(article, given.counted)
        last = max((found for found in told if found.began.end < context.clock.end), default=None)
        if last and last.number > count.amount:
            facts: dict[str, str | int] = {
                "noun": last.noun,
                "number": last.number,
                "began": in_words(last.began),
            }
            yield Evidence(
                part=field,
                case="count passed",
                message="contradiction-count",
                facts=facts,
                since=last.began.start,
            )
