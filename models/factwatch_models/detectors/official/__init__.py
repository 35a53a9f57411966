"""Evidence from official sources: a publisher has a later figure, or another for the same period."""
