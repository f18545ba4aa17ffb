"""The state behind each view, and background jobs. QtCore only."""
