"""The sanity checks, which take chances and rates as known."""
