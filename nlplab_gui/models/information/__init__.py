"""The state behind the Entropy tab."""
