"""How a state is shown to a network, and how its outputs are read as chances.

The seats are shown in order of distance and then lock, so no answer depends on the order in which they sit.
"""

from functools import cache

import numpy as np

from wurmeln_theory.rules import FACES, NO_LOCK, Rules
from wurmeln_theory.track.state import States

# Near the line every segment counts. Each gap between these distances is one input, which rises from 0 to 1 across it
KNOTS = np.array([*range(1, 16), 18, 22, 28, 37, 70, 150, 400, 1200])
CODES = 8  # a seat's code is its distance times this, plus its lock
WIN_CHANCES = ["prospects", "wins", "exploited"]


@cache
def _by_code() -> np.ndarray:
    distance, lock = np.divmod(np.arange((KNOTS[-1] + 1) * CODES), CODES)
    ramps = np.clip((distance[:, None] - KNOTS[:-1]) / np.diff(KNOTS), 0, 1)
    locks = lock[:, None] + NO_LOCK == np.arange(len(FACES))
    return np.hstack([ramps, locks, np.zeros((len(ramps), 1))]).astype(np.float32)


def _codes(states: States) -> np.ndarray:
    return states.distances * CODES + (states.locks - NO_LOCK)


def places(states: States) -> np.ndarray:
    """How many seats are shown before each seat, by [seat, state]. Equal seats all get the first one's place."""
    codes = _codes(states).T.copy()
    return (codes[:, None] > codes).sum(axis=1, dtype=np.int8)


def in_order(states: States) -> States:
    """The same states, with their seats in the order in which they are shown."""
    distances, locks = np.divmod(np.sort(_codes(states), axis=1), CODES)
    return States(np.column_stack([distances, locks + NO_LOCK, states.line]))


def inputs(rules: Rules, states: States) -> np.ndarray:
    """By [state, input]: each worm's distance, lock and gap to the leader, and how the line may still move."""
    codes = np.sort(_codes(states).astype(np.int32), axis=1)
    seats = np.take(_by_code(), codes, axis=0)
    distances = (codes // CODES).astype(np.float32)
    leader = distances[:, :1]
    gaps = (distances - leader) / np.sqrt(leader + 4)  # luck grows with the root of the way that is left
    seats[:, :, -1] = gaps / (1 + gaps / 16)
    line = states.line
    seats[:, 0, -1] = line / max(rules.line_reach, 1)  # the leader has no gap
    ends = np.column_stack([line == -rules.line_reach, line == rules.line_reach])
    return np.hstack([seats.reshape(len(states), -1), ends])


def win_chances(scores: np.ndarray) -> np.ndarray:
    """Scores by [column, seat, state] as chances. Those of the column "wins" are shares of one win."""
    odds = np.exp(np.clip(scores, -40, 40))
    chances = odds / (1 + odds)
    shared = WIN_CHANCES.index("wins")
    chances[shared] = odds[shared] / np.sort(odds[shared], axis=0).sum(axis=0)
    return chances


def mixes(scores: np.ndarray, legal: np.ndarray) -> np.ndarray:
    """Scores by [face, seat, state] as mixes over the `legal` faces."""
    odds = np.exp(np.clip(scores, -40, 40)) * legal
    return odds / odds.sum(axis=0)
