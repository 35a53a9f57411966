"""Kinds that rest on a page's edits: one part was updated, and what goes with it was not."""
