"""What a message asks, as frozen values. The `str` of each is its wording in a command."""
