"""Candidate swaps: a sentence that stayed the same but for a name or a number."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from ..languages import Language
from ..records import Revision, Swap
from ..wikitext import plain
from ..wikitext.words import words_and_marks
from .edits import Rewording

MAX_SWAPS = 3  # in one sentence; an update of a count often moves its date too
MAX_WORDS = 6  # in a swapped name
_MIN_CONTEXT = 2
_MAX_SOURCES = 2000  # characters

_MARKED = re.compile(r"\[[^\]]*\]+\w*|\{[^}]*")  # links and templates
_DIGIT = re.compile(r"\d")
_TWO_FIGURES = re.compile(r"\d.*[()].*\d")

Difference = tuple[int, int, int, int]  # old start, old end, new start, new end, in tokens


def _differences(old: list[str], new: list[str]) -> list[Difference]:
    """Where the tokens differ. Differences one small word apart are one, as in "Bank of England"."""
    spans: list[Difference] = []
    a = b = 0
    for block in Indel.editops(old, new).as_matching_blocks():
        if (block.a, block.b) != (a, b):
            if spans and a - spans[-1][1] == 1 and len(old[a - 1]) <= 2 and _is_name(old, spans[-1][1] - 1):
                a, _, b, _ = spans.pop()
            spans.append((a, block.a, b, block.b))
        a, b = block.a + block.size, block.b + block.size
    return spans


def _is_name(words: list[str], index: int) -> bool:
    return 0 <= index < len(words) and words[index][0].isupper()


def _widen(old: list[str], new: list[str], span: Difference) -> Difference:
    """Take in the rest of a name: "North" to "South" is "North Korea" to "South Korea"."""
    a, a_end, b, b_end = span
    # A sentence's first word is capitalised whatever it is.
    while min(a, b) > 1 and old[a - 1] == new[b - 1] and _is_name(old, a - 1):
        a, b = a - 1, b - 1
    while _is_name(old, a_end) and _is_name(new, b_end) and old[a_end] == new[b_end]:
        a_end, b_end = a_end + 1, b_end + 1
    return a, a_end, b, b_end


def _is_number(words: list[str], language: Language) -> bool:
    return any(_DIGIT.search(word) or word.lower() in language.numerals for word in words)


def _from_figure(old: list[str], new: list[str], span: Difference, language: Language) -> Difference:
    """Without a small word that changes with the form of a date, as Veps "vl 1958" does in "vn 1959"."""
    a, a_end, b, b_end = span
    opening = [old[a], new[b]]
    is_small = all(word.isalpha() and word.islower() for word in opening)
    return (a + 1, a_end, b + 1, b_end) if is_small and not _is_number(opening, language) else span


def _is_entity(words: list[str], link: str) -> bool:
    return bool(words) and (bool(link) or (_is_name(words, 0) and _is_name(words, len(words) - 1)))


def _link(sentence: plain.Plain, words: str) -> str:
    whole_words = f" {words} "
    return next((target for label, target in sentence.links if whole_words in f" {label} "), "")


def _changes_plain_words(rewording: Rewording, language: Language) -> bool:
    """A quick test that ends most rewordings before the costlier reading of their markup."""
    changed = set(rewording.old.split()).symmetric_difference(rewording.new.split())
    if len(changed) > 3 * MAX_WORDS:
        return True
    words = [w for word in changed if (w := word.rstrip(".,;:")).isalpha() and w.islower() and len(w) > 3]
    if not words:
        return False
    marked = " ".join(_MARKED.findall(rewording.old + rewording.new))
    unmarked = (word for word in words if word not in marked and word not in language.numerals)
    return any((word in rewording.old) != (word in rewording.new) for word in unmarked)


def sentence_swaps(rewording: Rewording, revision: Revision, language: Language) -> Iterator[Swap]:
    """The swaps that turn the old sentence into the new one; none if anything else changed too."""
    if _changes_plain_words(rewording, language):
        return
    before, after = plain.read(rewording.old), plain.read(rewording.new)
    if before.text == after.text:
        return
    old_tokens, new_tokens = words_and_marks(before.text), words_and_marks(after.text)
    old, new = list(map(str.rstrip, old_tokens)), list(map(str.rstrip, new_tokens))
    spans = [span for span in _differences(old, new) if _has_words(old, new, span)]
    unchanged = len(old) - sum(span[1] - span[0] for span in spans) - (old[-1:] == ["."])
    if len(spans) > MAX_SWAPS or unchanged < _MIN_CONTEXT:
        return
    found = []
    for a, a_end, b, b_end in spans:
        numeric = _is_number(old[a:a_end], language) and _is_number(new[b:b_end], language)
        if not numeric and (_is_name(old[a:a_end], 0) or _is_name(new[b:b_end], 0)):
            a, a_end, b, b_end = _widen(old, new, (a, a_end, b, b_end))
        elif numeric and not language.is_english:
            a, a_end, b, b_end = _from_figure(old, new, (a, a_end, b, b_end), language)
        was, now = "".join(old_tokens[a:a_end]).rstrip(), "".join(new_tokens[b:b_end]).rstrip()
        links = _link(before, was), _link(after, now)
        entity = _is_entity(old[a:a_end], links[0]) and _is_entity(new[b:b_end], links[1])
        if not (numeric or entity) or max(a_end - a, b_end - b) > MAX_WORDS:
            return
        if numeric and not language.is_english and _TWO_FIGURES.search(f"{was}\n{now}"):
            return  # the clause was rewritten; in English, the filters can tell
        found.append(("number" if numeric else "entity", was, now, a, links))
    added = "\n".join(rewording.sources)[:_MAX_SOURCES]
    for kind, was, now, a, (old_link, new_link) in dict.fromkeys(found):
        yield Swap(
            revision=revision.id,
            timestamp=revision.timestamp,
            kind=kind,
            old=was,
            new=now,
            old_sentence=before.text,
            new_sentence=after.text,
            start=sum(map(len, old_tokens[:a])),
            old_link=old_link,
            new_link=new_link,
            others=len(found) - 1,
            sources=added,
        )


def _has_words(old: list[str], new: list[str], span: Difference) -> bool:
    """False for a difference in punctuation alone."""
    return any(word[0].isalnum() for word in old[span[0] : span[1]] + new[span[2] : span[3]])
