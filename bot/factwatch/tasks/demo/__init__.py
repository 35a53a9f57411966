"""A dry run on a made-up wiki."""
