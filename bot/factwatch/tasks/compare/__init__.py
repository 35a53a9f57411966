"""Reads what Wikidata and other languages say of this wiki's pages."""
