"""One turn as a normal-form game: alone, or inside a race."""
