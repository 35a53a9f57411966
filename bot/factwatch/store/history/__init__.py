"""Pages, their revisions and what those changed."""
