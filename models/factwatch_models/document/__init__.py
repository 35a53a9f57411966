"""An article: its fields, sentences, categories and references, and its subject."""
