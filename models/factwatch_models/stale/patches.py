"""A proposed value, as new wikitext for the fields of an infobox."""

from .detectors.base import Proposal
from .facts import Box


def patch(box: Box, name: str, proposal: Proposal) -> dict[str, str]:
    return {}
