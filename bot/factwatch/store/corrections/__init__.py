"""The anti-knowledge base."""
