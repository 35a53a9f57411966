"""Kinds that find an article to disagree with itself, or with a correction that editors made."""
