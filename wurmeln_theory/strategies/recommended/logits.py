"""Mixes held as logits, and the step by which the table and the opening book climb in them."""

import numpy as np

SHRINK = 0.005  # the share of each logit that a whole step takes away, which keeps the mixes from hardening
SMALL_SCORE = 0.01  # where all the scores are much smaller than this, the logits hardly move
LOWEST_LOGIT = -8.0  # below the highest


def softmax(logits: np.ndarray, legal: np.ndarray) -> np.ndarray:
    """Mixes over the `legal` faces, by [state, seat, face]."""
    odds = np.exp(logits) * legal
    return odds / np.einsum("isf->is", odds)[:, :, None]


def nudged(logits: np.ndarray, scores: np.ndarray, legal: np.ndarray, step: float) -> np.ndarray:
    """One step of ascent. The highest logit is then 0."""
    size = abs(scores).max(axis=2, keepdims=True) + SMALL_SCORE
    logits = (1 - SHRINK * step) * logits + step * scores / size
    highest = logits.max(axis=2, keepdims=True, where=legal, initial=-np.inf)
    return np.where(legal, np.maximum(logits - highest, LOWEST_LOGIT), LOWEST_LOGIT)
