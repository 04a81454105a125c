"""The recommended strategy: how it is made, and where it comes from."""
