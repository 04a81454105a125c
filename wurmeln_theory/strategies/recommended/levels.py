"""Mixes and prospects rounded to a few levels, as the files of optimised strategies hold them."""

import numpy as np

ODDS_LEVELS = 63
PROSPECT_LEVELS = 4095


def odds_levels(mixes: np.ndarray) -> np.ndarray:
    """Mixes as the bytes that a file holds: the square root of each bid's odds against the likeliest."""
    return np.round(np.sqrt(mixes / mixes.max(axis=2, keepdims=True)) * ODDS_LEVELS).astype(np.uint8)


def mixes_at(levels: np.ndarray) -> np.ndarray:
    odds = np.square(levels, dtype=np.float32)
    return odds / odds.sum(axis=2, keepdims=True)


def prospect_levels(prospects: np.ndarray) -> np.ndarray:
    """Prospects as the whole numbers that a file holds. The levels lie closest together near 0.

    Rounding can change which option X takes. So it is done in every round, and the mixes allow for it.
    """
    return np.round(np.sqrt(prospects.clip(0, 1)) * PROSPECT_LEVELS).astype(np.uint16)


def prospects_at(levels: np.ndarray) -> np.ndarray:
    return (levels / np.float32(PROSPECT_LEVELS)) ** 2
