"""Kinds that find a value to be old, and what they share: dated fields and comparable pages."""
