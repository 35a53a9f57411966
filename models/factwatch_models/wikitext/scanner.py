"""Where templates end, by the rules of MediaWiki's preprocessor.

The preprocessor knows braces, links, comments and extension tags, and nothing of HTML or quotes.
Finding the edges here lets mwparserfromhell read only the few parameters that an edit touched.
"""

import re
from collections.abc import Iterator

BLANK = "\0"  # stands for each character of what is masked. MediaWiki stores none.
MAX_DEPTH = 40  # MediaWiki's $wgMaxPPExpandDepth was 40 for years; real infoboxes stay under 15.

OPAQUE_TAGS = (
    "ref|references|nowiki|pre|math|chem|ce|gallery|imagemap|timeline|score|source|syntaxhighlight"
    "|poem|hiero|graph|mapframe|maplink|templatedata|includeonly"
)
# A whole reference with no tag inside, which is most of what is opaque; or else only an opening.
_PLAIN_REFERENCE = r"ref(?:\s[^<>]*+)?>(?:(?<=/>)|[^<]*+</ref>)"
_OPAQUE = re.compile(rf"<(?:({_PLAIN_REFERENCE})|!--|({OPAQUE_TAGS})(?:\s[^<>]*|/)?>)", re.I)
_MARKUP = re.compile(r"\{\{+|\}\}+|\[\[+|\]\]+|<|\n[ \t]*\|")
_CLOSING = {tag: re.compile(rf"</{tag}\s*>", re.I) for tag in OPAQUE_TAGS.split("|")}


def _opaque_end(text: str, opening: re.Match[str], unclosed: set[str]) -> int | None:
    """`unclosed` remembers tags that never close, so that many of them cost one search."""
    if opening[1] or opening[0].endswith("/>"):
        return opening.end()
    if not opening[2]:
        end = text.find("-->", opening.end())
        return len(text) if end < 0 else end + 3
    tag = opening[2].lower()
    if tag in _CLOSING and tag not in unclosed and (closing := _CLOSING[tag].search(text, opening.end())):
        return closing.end()
    unclosed.add(tag)
    return None


def opaque_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Start, end and tag of what the preprocessor does not look into. A comment's tag is ""."""
    position = 0
    unclosed: set[str] = set()
    while opening := _OPAQUE.search(text, position):
        start, position = opening.span()
        if opening.lastindex == 1:
            yield start, position, "ref"
        elif end := _opaque_end(text, opening, unclosed):
            yield start, end, (opening[2] or "").lower()
            position = end


def without(text: str, *tags: str) -> str:
    """The text without the named extension tags and their content; "" names comments."""
    return _filled(text, tags, "")


def blanked(text: str, *tags: str) -> str:
    """The text at the same length, with BLANK in place of the named tags; by default, of all and comments."""
    return _filled(text, tags, BLANK)


def _filled(text: str, tags: tuple[str, ...], filler: str) -> str:
    if "<" not in text:
        return text
    kept: list[str] = []
    position = 0
    for start, end, tag in opaque_spans(text):
        if tag in tags or not tags:
            kept += text[position:start], filler * (end - start)
            position = end
    kept.append(text[position:])
    return "".join(kept)


def template_edges(text: str, start: int) -> list[int] | None:
    """For the template at `start`: the offsets of its own pipes that begin a line, then of its "}}".

    None if it never closes, or nests deeper than MAX_DEPTH.
    """
    edges: list[int] = []
    stack: list[int] = []  # how many braces each open run has left; brackets count negative
    unclosed: set[str] = set()
    position = start
    while token := _MARKUP.search(text, position):
        first, position = token.span()
        char, count = text[first], position - first
        if char == "\n":
            if len(stack) == 1 and stack[0] == 2:
                edges.append(position - 1)
        elif char == "<":
            if opening := _OPAQUE.match(text, first):
                position = _opaque_end(text, opening, unclosed) or position
        elif char in "{[":
            stack.append(count if char == "{" else -count)
            if len(stack) > MAX_DEPTH or count > 3 * MAX_DEPTH:
                return None
        else:
            sign = 1 if char == "}" else -1
            while count >= 2 and stack[-1] * sign > 0:
                used = min(count, stack[-1] * sign, 3 if char == "}" else 2)
                count -= used
                stack[-1] -= used * sign
                if stack[-1] * sign < 2:
                    stack.pop()
                    if not stack:
                        return [*edges, position - count - 2]
    return None
