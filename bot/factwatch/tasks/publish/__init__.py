"""Keeps the bot's pages and notices on the wiki."""
