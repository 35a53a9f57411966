"""English text as comparable words: "Twenty-one" is "21", and "Feb." is "february"."""

import re
from functools import cache

from ..document import Article
from ..languages import ENGLISH
from ..profile import Profile
from ..wikitext.values import reader

READER = reader("en")
tokens, words = READER.normal.tokens, READER.normal.words
_NO_TEMPLATES = Profile()


@cache
def word_list(key: str) -> tuple[str, ...]:
    """One of the lists under [corrections] in en.toml. Raises KeyError if there is none of that name."""
    return tuple(re.split(r",\s+", ENGLISH.mapped("corrections")[key]))


@cache
def word_set(key: str) -> frozenset[str]:
    """The same list as a set."""
    return frozenset(word_list(key))


@cache
def word_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """The compiled pattern, in which `<key>` stands for any entry of that list."""
    return re.compile(re.sub(r"<(\w+)>", lambda key: f"(?:{'|'.join(word_list(key[1]))})", pattern), flags)


FUNCTION_WORDS = word_set("function_words")


def plain_sentences(wikitext: str) -> list[str]:
    """The plain sentences of a text that is no article of the wiki."""
    return [found.text for found in Article.of_text("", wikitext, _NO_TEMPLATES).sentences() if found.text]


def content(text: str) -> list[str]:
    """The normal words that are no function words."""
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def names(text: str) -> list[str]:
    """The capitalised content words, without months and numbers."""
    found = (word for word, start, _ in tokens(text) if text[start].isupper() and word not in FUNCTION_WORDS)
    return [word for word in found if not READER.month_of(word) and not word.isdigit()]


def holds(text: str, phrase: str) -> bool:
    """Whether the words of `phrase` stand in `text`, side by side."""
    return bool(words(phrase)) and f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "
