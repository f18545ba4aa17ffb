"""The state behind the Bayes tab."""
