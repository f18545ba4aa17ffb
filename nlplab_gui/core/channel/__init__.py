"""The noisy channel: one lattice decoder, and the tasks that it serves."""
