"""What needs the English parser or WordNet: triples, paraphrases, and who may be alive."""
