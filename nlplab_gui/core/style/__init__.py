"""Telling authors apart by how often they use common words."""
