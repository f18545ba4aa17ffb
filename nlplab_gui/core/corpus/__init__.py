"""Texts as counted tokens: reading, tokenising and searching."""
