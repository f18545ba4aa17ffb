"""The Noisy channel tab."""

VIEWS = (
    ("pinyin", "Pinyin", "PinyinView"),
    ("segmentation", "Segmentation", "SegmentationView"),
    ("spelling", "Spelling", "SpellingView"),
    ("scrambling", "Scrambled letters", "ScramblingView"),
    ("translation", "Translation", "TranslationView"),
    ("alignment", "Alignment", "AlignmentView"),
    ("speech", "Speech", "SpeechView"),
    ("word_errors", "Word errors", "WordErrorsView"),
)
