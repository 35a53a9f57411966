"""A patch, applied to an article's wikitext."""

import re
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Postfix, Prefix

from ..records import Infobox
from ..wikitext.infoboxes import infoboxes
from ..wikitext.scanner import opaque_spans, without


def apply(article: str, template: str, old_fields: Mapping[str, str], patch: Mapping[str, str]) -> str | None:
    """The article with each field's new wikitext, and with its comments and spacing as they were.

    None if no infobox of this template still has the `old_fields` that the patch changes.
    """
    boxes = list(infoboxes(article))
    wanted = {name: old_fields.get(name) for name in patch}.items()
    fitting = [
        at for at, box in enumerate(boxes) if box.template == template and wanted <= box.fields.items()
    ]
    if not fitting:
        return None
    index = max(fitting, key=lambda at: len(boxes[at].fields.items() & old_fields.items()))
    for name, new in patch.items():
        fields = {**boxes[index].fields, name: without(new, "").strip()}
        boxes[index] = Infobox(template, {key: value for key, value in fields.items() if value})
        ways = _edited(article, name, old_fields[name], new)
        if (edited := next((text for text in ways if list(infoboxes(text)) == boxes), None)) is None:
            return None
        article = edited
    return article


def _edited(article: str, name: str, old: str, new: str) -> Iterator[str]:
    """The article with the change made, at each place where the field has this value."""
    comments = [(start, end) for start, end, tag in opaque_spans(article) if not tag]
    same_start = Prefix.similarity(old, new)
    same_end = Postfix.similarity(old[same_start:], new[same_start:])
    for match in re.finditer(rf"\|\s*{re.escape(name)}\s*=\s*(?={re.escape(old)})", without(article, "")):
        start, end = match.end() + same_start, match.end() + len(old) - same_end
        is_at_start = not same_start
        for first, last in comments:
            shift = last - first
            start += shift * (first < start or (first == start and is_at_start))
            end = max(start, end + shift * (first < end))
        yield article[:start] + new[same_start : len(new) - same_end] + article[end:]
