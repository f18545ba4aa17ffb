"""NLP Lab: a desktop app for seeing statistical NLP work."""
