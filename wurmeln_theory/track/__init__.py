"""The race on a track, where a worm is a distance: states, moves, the game of a state, and simulated races."""
