"""The answer for one position: what to bid, and why."""
