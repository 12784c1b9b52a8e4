"""Group estimates: the rules of a sealed round and the store that keeps it. Nothing here knows Discord."""
