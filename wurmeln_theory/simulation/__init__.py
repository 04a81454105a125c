"""Many seeded races and what they add up to, and one live race."""
