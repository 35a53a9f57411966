"""What is known of a page besides its own history."""
