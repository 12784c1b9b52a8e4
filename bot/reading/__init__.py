"""Turns parse trees into meanings. It checks ranges, units and subjects; wording is left to the grammar."""
