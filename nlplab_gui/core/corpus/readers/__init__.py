"""From files of every format to plain text. A reader raises `LabError` with the reason, not the name."""
