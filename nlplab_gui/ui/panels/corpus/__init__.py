"""The Corpus tab."""

VIEWS = (
    ("words", "Text and counts", "WordsView"),
    ("concordance", "Concordance", "ConcordanceView"),
    ("rules", "Counting rules", "RulesView"),
    ("documents", "Documents", "DocumentsView"),
)
