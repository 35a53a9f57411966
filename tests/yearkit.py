"""A made-up kind that has a finding, with its fix, at every sort of place."""

import re

from factwatch_models.findings.evidence import Detector, Evidence, Measured
from factwatch_models.fixes import Proposal
from factwatch_models.records import Tier


def _against_1921(article, context):
    """A whole kind of finding, with no rule: whatever says 1921 should say 1920."""
    read, born = article.reader.read, [field for field in article.fields if field.name == "born"]
    for part in (*born, *article.sentences(re.compile("1921")), *article.categories):
        if "1921" in part.excerpt.text:
            proposal = Proposal(value=read("1920"), replaces=read("1921"), source=article.newest)
            yield Evidence(part=part, message="year", since=0, proposal=proposal)
    for part in (argument for field in article.fields for argument in field.arguments()):
        if part.value.date.year == 1921:
            proposal = Proposal(value=read("4 March 1920"), source=article.newest)
            yield Evidence(part=part, message="year", since=0, proposal=proposal)


def year_kind(audited):
    """`audited` rows were all true, which decides where its findings may go."""
    return Detector(
        kind="year",
        description="The year is wrong.",
        tier=Tier.STALE,
        order=0,
        messages={"year": "It was {expected}."},
        check=_against_1921,
        measured=Measured(true=audited, judged=audited),
    )
