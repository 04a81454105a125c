"""The compiled path follower, a predictor-corrector homotopy method for any number of players."""
