"""Mirrors: the places where an article repeats what a field of its infobox says."""
