"""Infoboxes, values and sentences."""
