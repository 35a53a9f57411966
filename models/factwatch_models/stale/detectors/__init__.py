"""The kinds of evidence that a field is stale. Each is a module that fits `base.Kind`."""
