"""The sounds of English, and which of them a listener confuses."""

import numpy as np

from nlplab_gui.core.arrays import Floats

# Each vowel: height, backness, and whether it glides.
_VOWELS = {
    "IY": (3, 0, 0), "IH": (2.3, 0.4, 0), "EY": (2, 0, 1), "EH": (1.3, 0.2, 0), "AE": (0.4, 0.3, 0),
    "AH": (1.2, 1, 0), "ER": (1.6, 1, 0.7), "AA": (0, 1.6, 0), "AO": (1, 2, 0), "OW": (2, 2, 1),
    "UH": (2.3, 1.6, 0), "UW": (3, 2, 0), "AY": (0.4, 0.6, 1.3), "AW": (0.4, 1.5, 1.3), "OY": (1.4, 1.5, 1.5),
}  # fmt: skip
# Each consonant: place from lips to throat, manner from stop to glide, and voicing.
_CONSONANTS = {
    "P": (0, 0, 0), "B": (0, 0, 1), "T": (1, 0, 0), "D": (1, 0, 1), "K": (2, 0, 0), "G": (2, 0, 1),
    "CH": (1.5, 0.7, 0), "JH": (1.5, 0.7, 1), "F": (0.2, 1.3, 0), "V": (0.2, 1.3, 1), "TH": (0.6, 1.3, 0),
    "DH": (0.6, 1.3, 1), "S": (1, 1.3, 0), "Z": (1, 1.3, 1), "SH": (1.5, 1.3, 0), "ZH": (1.5, 1.3, 1),
    "HH": (2.5, 1.3, 0), "M": (0, 2.6, 1), "N": (1, 2.6, 1), "NG": (2, 2.6, 1), "L": (1, 3.8, 1),
    "R": (1.3, 4, 1), "W": (0, 4.2, 1), "Y": (1.8, 4.2, 1),
}  # fmt: skip
PHONEMES = (*_VOWELS, *_CONSONANTS)
DROPPED = len(PHONEMES)
DROPPED_SHARE = 0.2


def mistakes() -> Floats:
    """P(heard | said, a mistake). The last column is hearing nothing. Like sounds are confused most."""
    features = np.array([(*f, 0) for f in _VOWELS.values()] + [(*f, 5) for f in _CONSONANTS.values()])
    likeness = np.exp(-2 * np.abs(features[:, None] - features[None]).sum(axis=2))
    np.fill_diagonal(likeness, 0)
    misheard = (1 - DROPPED_SHARE) * likeness / likeness.sum(axis=1, keepdims=True)
    return np.column_stack([misheard, np.full(DROPPED, DROPPED_SHARE)])


def confusions(noise: float) -> Floats:
    """P(heard | said) when a share `noise` of the sounds go wrong."""
    return noise * mistakes() + (1 - noise) * np.eye(DROPPED, DROPPED + 1)
