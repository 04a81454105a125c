"""Where worms are and how they move: the track and the 2-D board."""
