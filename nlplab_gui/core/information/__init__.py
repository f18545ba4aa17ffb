"""Entropy, codes and mutual information, all in bits."""
