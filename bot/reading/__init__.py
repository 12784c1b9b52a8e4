"""Turns parse trees into meanings. It checks ranges, units and subjects, and leaves wording to the grammar."""
