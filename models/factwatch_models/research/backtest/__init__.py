"""Predictors of the next change, and how well they do. No finding rests on them."""
