"""Writes the static HTML report."""
