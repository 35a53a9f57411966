"""Keeps the database up to date with the live wiki."""
