"""A real MediaWiki on loopback, and the people and the bot that use it."""
