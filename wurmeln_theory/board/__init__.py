"""The real board, where worms are chains of discs that bend and block, and the line swings round a post."""
