"""The files of official sources, from a disk or a service alike."""
