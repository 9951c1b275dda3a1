"""Made-up words, so that no simulated package or person is taken for a real one."""

import numpy as np
from numpy.random import Generator

ONSETS = ("bl", "br", "dr", "dw", "fl", "gl", "kr", "kw", "pl", "sk", "sn", "th", "v", "vr", "z")
VOWELS = ("a", "e", "i", "o", "u")
SYLLABLES = [onset + vowel for onset in ONSETS for vowel in VOWELS]


def distinct_words(rng: Generator, count: int) -> list[str]:
    """Distinct three-syllable words in lower-case ASCII."""
    shape = (len(SYLLABLES),) * 3
    codes = rng.choice(len(SYLLABLES) ** 3, size=count, replace=False)
    spellings = np.column_stack(np.unravel_index(codes, shape)).tolist()
    return [SYLLABLES[a] + SYLLABLES[b] + SYLLABLES[c] for a, b, c in spellings]


def short_words(rng: Generator, count: int) -> list[str]:
    """Two-syllable words, which may repeat."""
    spellings = rng.integers(len(SYLLABLES), size=(count, 2)).tolist()
    return [SYLLABLES[a] + SYLLABLES[b] + "x" for a, b in spellings]
