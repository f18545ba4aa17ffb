"""The N-grams tab."""

VIEWS = [
    ("score", "Score", "ScoreView"),
    ("bigram_table", "Bigram table", "BigramTableView"),
    ("generate", "Generate", "GenerateView"),
    ("word_order", "Word order", "WordOrderView"),
    ("compare", "Compare models", "CompareView"),
]
