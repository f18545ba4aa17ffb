"""The state of the guessing games."""
