"""The Zipf tab."""

VIEWS = (
    ("ranks", "Rank and frequency", "RanksView"),
    ("spectrum", "Spectrum", "SpectrumView"),
    ("growth", "Vocabulary growth", "GrowthView"),
)
