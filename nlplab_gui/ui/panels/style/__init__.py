"""The Style tab."""

VIEWS = (
    ("verdicts", "Who wrote it", "VerdictsView"),
    ("text_map", "Map", "MapView"),
    ("reliability", "How reliable", "ReliabilityView"),
)
