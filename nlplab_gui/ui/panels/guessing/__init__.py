"""The Guessing game tab."""

VIEWS = (
    ("numbers", "Numbers", "NumbersView"),
    ("strategies", "Strategies", "StrategiesView"),
    ("letters", "Letters", "LettersView"),
)
