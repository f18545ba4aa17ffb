"""The laws of word frequency: rank and frequency, the spectrum, and vocabulary growth."""
