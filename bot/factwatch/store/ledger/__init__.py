"""The bot's own records, which no dump can rebuild."""
