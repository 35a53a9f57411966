"""Predictors, evidence checks and their evaluation."""
