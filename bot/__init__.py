"""Ballpark, the estimating assistant."""
