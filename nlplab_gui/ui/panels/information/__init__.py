"""The Entropy tab."""

VIEWS = (
    ("codes", "Codes", "CodesView"),
    ("joint", "Two variables", "JointView"),
    ("text", "Entropy of a text", "TextView"),
)
