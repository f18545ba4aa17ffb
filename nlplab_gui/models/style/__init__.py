"""The state of the Style tab."""
