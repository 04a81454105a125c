"""Strategies, advice, tournaments and best replies."""
