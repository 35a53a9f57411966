"""The anti-knowledge base: filters, EM, triples, ranking and matching."""
