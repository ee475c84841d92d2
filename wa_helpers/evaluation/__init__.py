"""Scores, protocols and intervals."""
