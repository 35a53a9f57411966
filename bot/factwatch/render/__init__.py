"""Findings to wikitext and HTML, without side effects."""
