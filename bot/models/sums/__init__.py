"""Works out the units of a sum, and hands its numbers to the core."""
