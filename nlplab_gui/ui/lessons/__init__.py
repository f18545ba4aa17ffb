"""Editing, presenting and exporting lessons."""
