"""Checks on what a notebook hands to the public functions."""

from nlplab_gui.core.errors import LabError


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise LabError(f"This needs text as one string, not {type(text).__name__}. Pass the text itself.")
    return text
