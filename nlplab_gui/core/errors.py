"""The one exception for expected failures."""


class LabError(Exception):
    """A problem that the user can mend. Its message names the cause and the remedy."""


def checked_text(text: object) -> str:
    """For the public names, which a notebook may hand anything."""
    if not isinstance(text, str):
        raise LabError(f"This needs text as one string, not {type(text).__name__}. Pass the text itself.")
    return text
