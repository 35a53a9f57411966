"""A page's revisions to field changes and swaps."""
