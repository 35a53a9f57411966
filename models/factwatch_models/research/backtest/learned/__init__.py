"""A gradient-boosted predictor of which fields change in a window."""
