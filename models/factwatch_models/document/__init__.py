"""An article: its fields, sentences, categories and references, and its subject."""

from .article import Article
from .fields import Argument, Box, Field
from .parts import Category, Part, Sentence, quote, same_meaning

__all__ = ["Argument", "Article", "Box", "Category", "Field", "Part", "Sentence", "quote", "same_meaning"]
