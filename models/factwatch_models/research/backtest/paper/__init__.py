"""The predictors of "Detecting Stale Data in Wikipedia Infoboxes", from the Hasso Plattner Institute."""
