"""Gets dumps, and reads them into the database."""
