"""Guessing games: finding a number, the best ways to do so, and predicting the next letter."""
