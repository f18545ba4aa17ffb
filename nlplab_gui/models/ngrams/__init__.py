"""The state behind the N-grams tab."""
