"""From evidence to findings: their identity, their life, what is listed and what may be quoted."""
