"""An article's fixes as one edit, in a form that a public page can carry: it repeats none of the wikitext.

The user script finds what changes by its anchors, and copies what stays from the live article.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from rapidfuzz.distance import Levenshtein

from factwatch_models.document import Article, Box
from factwatch_models.fixes import edited
from factwatch_models.records import Excerpt, Finding, PlaceKind, Replacement

from ..batching import groups
from . import anchors, markup
from .anchors import Passages, fingerprint
from .wording import Wording

Part = str | list[int]  # new text, or the start and end of what to copy
_Placed = tuple[list[Replacement], list[Excerpt]]  # a fix, and what it needs
_Pinned = tuple[Sequence[int], dict[str, Any]]

_MAX_SINGLED = 30  # fixes of one article that are tried one by one
_ROWS_TOLD, _MAX_TOLD = 3, 30  # in a summary: rows, and characters of a name or value
_TOKEN = re.compile(r"\w+|\W")
_MAX_TRIES = 50  # places of one token from which a run is sought


def of(finding: Finding) -> tuple[Replacement, ...]:
    """The fix that a finding offers; empty if it has none."""
    return finding.proposing.fix if finding.proposing else ()


def parts(old: str, new: str) -> list[Part]:
    """`new`, with every word that `old` has too given as a range of `old`, wherever it has moved."""
    source, target = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = [0, *accumulate(map(len, source))]
    places = groups(range(len(source)), lambda place: source[place])

    def run(place: int, at: int) -> int:
        length, most = 0, min(len(source) - place, len(target) - at)
        while length < most and source[place + length] == target[at + length]:
            length += 1
        return length

    found: list[Part] = []
    at = 0
    while at < len(target):
        runs = ((run(place, at), place) for place in places.get(target[at], [])[:_MAX_TRIES])
        length, place = max(runs, key=lambda match: match[0], default=(0, 0))
        text = "".join(target[at : at + max(length, 1)])
        if length and re.search(r"\w", text):
            found.append([offsets[place], offsets[place + length]])
        elif found and isinstance(found[-1], str):
            found[-1] += text
        else:
            found.append(text)
        at += max(length, 1)
    return found


def _names(old: str, new: str, changed: str, fields: Iterable[str]) -> dict[str, int]:
    """Fingerprints of the names that the edit touches, each with that of all its mentions in the article.

    A reference that has got or lost a use since needs another edit, and so does a field that was added.
    """
    touched = (anchors.given_names(old) | anchors.given_names(new)) & anchors.mentions(changed).keys()
    mentions, names = anchors.mentions(old), touched.union(map(anchors.bare_name, fields))
    return {f"{fingerprint(name):08x}": fingerprint(mentions.get(name, "")) for name in sorted(names)}


def encode(passages: Passages, text: str, rests_on: Sequence[Excerpt]) -> dict[str, Any] | None:
    """What patch.js needs to turn the article into `text`. None if a place cannot be pinned down."""
    old, new = passages.texts, anchors.split(text)
    becomes, changed = [""] * len(old), []
    for tag, start, stop, new_start, new_stop in Levenshtein.opcodes(old, new, score_hint=1).as_list():
        if tag == "equal":
            for at in range(start, stop):
                becomes[at] += old[at]
        else:
            start = min(start, len(old) - 1)  # what is inserted goes with the next passage
            becomes[start] += "".join(new[new_start:new_stop])
            changed.append(range(start, max(stop, start + 1)))
    runs, kept = passages.unique(changed), passages.holding(rests_on)
    if not runs or kept is None:
        return None
    before, known = passages.text(runs), passages.text([*runs, *kept])
    after = ["".join(becomes[run.start : run.stop]) for run in runs]
    unfilled = (place.field for place, value in rests_on if not value)
    return {
        "anchors": [passages.anchor(run) for run in kept],
        "names": _names(passages.article.wikitext, text, "|".join([before, *after]), unfilled),
        "changes": [
            {"anchor": passages.anchor(run), "parts": parts(known, words)}
            for run, words in zip(runs, after, strict=True)
        ],
    }


def _box(article: Article, finding: Finding, key: int, rests_on: Sequence[Excerpt]) -> Box | None:
    """The only infobox that a finding can mean by a key, which is of its history and not of this text."""

    def fits(box: Box) -> bool:
        own = [(place, text) for place, text in rests_on if place.field and place.box == key]
        replaced = [part for part in of(finding) if part.place.field and part.place.box == key]
        return (
            (box.template == finding.template or not finding.field or key != finding.place.box)
            and all(part.old in box.wikitexts.get(part.place.field, "") for part in replaced)
            and all(box.wikitexts.get(at.field, "") == text for at, text in own if at.kind is PlaceKind.FIELD)
        )

    fitting = list(filter(fits, article.boxes))
    return fitting[0] if len(fitting) == 1 else None


def _placed(article: Article, finding: Finding, rests_on: Sequence[Excerpt]) -> _Placed:
    """Its fix with this text's keys for infoboxes, and all that it needs, whole. No fix if in doubt."""
    fix, needed = [], list(rests_on)
    for part in of(finding):
        if field := part.place.field:
            if not (box := _box(article, finding, part.place.box, rests_on)):
                return [], []
            part = part._replace(place=part.place._replace(box=box.key))
            needed.append(Excerpt(part.place._replace(kind=PlaceKind.FIELD), box.wikitexts.get(field, "")))
        fix.append(part)
    return fix, needed


def _pinned(passages: Passages, placed: Sequence[_Placed]) -> _Pinned | None:
    """The numbers of the fixes that one edit makes, and that edit. None if it cannot be pinned down."""
    edit = edited(passages.article, [fix for fix, _ in placed])
    needed = [excerpt for index in edit.made for excerpt in placed[index][1]]
    encoded = encode(passages, edit.text, needed) if edit.made else None
    return (edit.made, encoded) if encoded else None


def _most_pinned(passages: Passages, placed: Sequence[_Placed]) -> _Pinned | None:
    """Like `_pinned`, without each fix that would spoil the edit of those before it."""
    chosen: list[_Placed] = []
    best = None
    for candidate in placed[:_MAX_SINGLED]:
        found = _pinned(passages, [*chosen, candidate]) if candidate[0] else None
        chosen.append(candidate if found else ([], []))
        best = found or best
    return best


def _is_brief(value: str) -> bool:
    """A summary would make a link of brackets."""
    return 0 < len(value) <= _MAX_TOLD and "[" not in value


def _told(finding: Finding, say: Wording) -> str:
    """A row in a few words, such as "population → 5,000"."""
    name, old = markup.one_line(say.field(finding), _MAX_TOLD), markup.one_line(finding.quote.text)
    new = markup.one_line(finding.proposed)
    if finding.place.kind is PlaceKind.CATEGORY and _is_brief(old):
        name = f"{name} {old}"
    return f"{name} → {new}" if _is_brief(new) else name


def summary(findings: Iterable[Finding], say: Wording) -> str:
    """The summary of the edit that mends these rows. The diff shows what else changes with them."""
    rows = list(dict.fromkeys(_told(finding, say) for finding in findings))
    more = ["…"] if rows[_ROWS_TOLD:] else []
    return say("fix_summary", fields="; ".join(rows[:_ROWS_TOLD] + more))


def together(
    findings: Sequence[Finding], passages: Passages, rests_on: Mapping[str, Sequence[Excerpt]], say: Wording
) -> dict[str, Any] | None:
    """The one edit for an article's public findings, with the codes of those that it mends, if it has one."""
    placed = [_placed(passages.article, finding, rests_on[finding.code]) for finding in findings]
    if not (found := _pinned(passages, placed) or _most_pinned(passages, placed)):
        return None
    made, encoded = found
    mended = [findings[index] for index in made]
    return {"codes": [finding.code for finding in mended], "summary": summary(mended, say), **encoded}
