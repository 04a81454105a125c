"""The recommended strategy as small neural networks, for races whose table is too large to optimise."""
