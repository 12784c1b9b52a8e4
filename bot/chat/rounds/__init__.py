"""Group rounds in Discord."""
