"""Ways to bid: ordinary players, users' bots, fitted players and the recommended strategy."""
