"""Normal-form games and their solvers. Nothing here knows of worms."""
