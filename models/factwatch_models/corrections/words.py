"""English text as comparable words: "Twenty-one" is "21", and "Feb." is "february"."""

import re
from functools import cache

from ..document import Article
from ..languages import Language, phrases, shipped
from ..profile import Profile
from ..wikitext.values import reader

READER = reader("en")
tokens, words = READER.normal.tokens, READER.normal.words
_NO_TEMPLATES = Profile()
_WORDS = phrases("en", "corrections")
word_list, word_pattern = _WORDS.listed, _WORDS.pattern


@cache
def word_set(key: str) -> frozenset[str]:
    """One of the lists under [corrections] in en.toml, as a set."""
    return frozenset(word_list(key))


FUNCTION_WORDS = word_set("function_words")


@cache
def local_pattern(pattern: str, key: str, language: Language) -> re.Pattern[str]:
    """The pattern, with `{}` for any item of a list under [corrections], in English or in this language."""
    codes = [code for code in ("en", language.base_code) if key in shipped(code).get("corrections", {})]
    items = (item for code in codes for item in phrases(code, "corrections").listed(key))
    return re.compile(pattern.replace("{}", f"(?:{'|'.join(items)})"), re.I)


def synonyms(word: str) -> list[str]:
    """The word, and those by which a sentence or a field's name tells of the same fact."""
    return next((group for group in map(str.split, word_list("synonyms")) if word in group), [word])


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
