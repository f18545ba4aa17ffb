"""The one exception for expected failures."""


class LabError(Exception):
    """A problem that the user can mend. Its message names the cause and the remedy."""
