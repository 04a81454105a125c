"""The crib sheet: a few rules of thumb that come close to a strategy."""
