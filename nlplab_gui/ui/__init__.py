"""The window and its widgets. No mathematics."""
