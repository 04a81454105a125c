"""Backward induction over the track, the stored tables, and their certificate."""
