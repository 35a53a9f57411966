"""Reading and fetching XML dumps."""
