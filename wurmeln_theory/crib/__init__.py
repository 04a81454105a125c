"""Rules of thumb, drawn from the recommended strategy."""
