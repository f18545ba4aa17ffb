"""The state of the Corpus tab."""
