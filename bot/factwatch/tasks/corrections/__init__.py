"""Keeps the anti-knowledge base, and checks texts against it."""
