"""An opening book: mixes for the likeliest states of the first turns, which take the place of the bidder's."""

from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import NO_LOCK
from wurmeln_theory.strategies.recommended.network.features import CODES
from wurmeln_theory.track.state import States

SEAT_KEYS = 4096  # more than any seat's code


def keys_of(states: States) -> tuple[np.ndarray, np.ndarray]:
    """A number for each state that does not depend on the seat order; and its seats in order, by [state, place]."""
    codes = states.distances.astype(np.int64) * CODES + (states.locks - NO_LOCK)
    seats = np.argsort(codes, axis=1, kind="stable")
    digits = np.take_along_axis(codes, seats, axis=1)
    return 4 * (digits @ SEAT_KEYS ** np.arange(states.players)) + states.line, seats


class Book(NamedTuple):
    """It serves the standard rules only, in which the line is at -1, 0 or 1."""

    keys: np.ndarray  # in rising order
    mixes: np.ndarray  # [entry, place, face]

    def find(self, states: States) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Which of the states are in the book, their entries, and their seats in the order of those entries."""
        keys, seats = keys_of(states)
        entries = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = np.flatnonzero(self.keys[entries] == keys)
        return found, entries[found], seats[found]

    def amend(self, states: States, mixes: np.ndarray) -> None:
        """Put the book's mixes in the place of `mixes`, wherever it has the state."""
        found, entries, seats = self.find(states)
        mixes[found[:, None], seats] = self.mixes[entries]
