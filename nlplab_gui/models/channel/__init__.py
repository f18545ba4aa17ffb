"""The state behind the Noisy channel tab."""
