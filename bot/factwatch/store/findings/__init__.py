"""Rules, findings and editors' feedback on them."""
