"""What Wikidata and other languages say of a subject, and how it is set beside an infobox."""
