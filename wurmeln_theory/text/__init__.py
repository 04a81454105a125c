"""The sentences that users read, made from data."""
