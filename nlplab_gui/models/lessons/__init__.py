"""Lessons: their file, and the one being edited or presented."""
