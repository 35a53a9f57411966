"""English text as comparable words: "Twenty-one" is "21", and "Feb." is "february"."""

from ..document import Article
from ..profile import Profile
from ..wikitext.values import reader


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = vocabulary(
    """a an the this that these those some any all most many much more several few other others another each
    every both either neither no none such he she it they we you i him her them us me his hers its their our
    your my who whom whose which what there here of in on at by for from to with without into onto over under
    about around after before during since until till between among against through as than like unlike
    per via and or but nor so yet if then thus also however although though while whereas because when where
    not never be am is are was were been being has have had having do does did will would shall should can
    could might must s only even still just very itself himself herself"""
)
ENGLISH = reader("en")

tokens, words = ENGLISH.normal.tokens, ENGLISH.normal.words
_NO_TEMPLATES = Profile()


def plain_sentences(wikitext: str) -> list[str]:
    """The sentences of a text that is no article of the wiki."""
    return [found.text for found in Article.of_text("", wikitext, _NO_TEMPLATES).sentences() if found.text]


def content(text: str) -> list[str]:
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def names(text: str) -> list[str]:
    """The capitalised content words."""
    return [
        word
        for word, start, _ in tokens(text)
        if text[start].isupper()
        and word not in FUNCTION_WORDS
        and not ENGLISH.month_of(word)
        and not word.isdigit()
    ]


def holds(text: str, phrase: str) -> bool:
    """Whether the words of `phrase` stand in `text`, side by side."""
    return bool(words(phrase)) and f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "
