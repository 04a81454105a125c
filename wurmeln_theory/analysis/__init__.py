"""Questions in, tidy pandas frames out."""
