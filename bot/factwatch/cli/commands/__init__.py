"""Every click command in this package is a subcommand. Import heavy libraries inside it."""
