"""factwatch: a bot that finds stale infobox fields and logs corrected mistakes."""
