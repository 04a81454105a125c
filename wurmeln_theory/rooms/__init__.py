"""A live class or family game: its state, and its storage. Nothing here knows of HTTP."""
