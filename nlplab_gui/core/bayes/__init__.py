"""Estimating θ, the chance of one word against another, from counts and a prior."""
