"""What the kinds of the `due` tier share: old figures, comparable pages, and learning what dates what."""
