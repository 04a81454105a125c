"""Plumbing: files, progress bars, and how numba is called."""
