"""Learns rules, and finds stale fields with them."""
