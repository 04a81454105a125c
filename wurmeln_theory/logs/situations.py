"""Sorting bids by their situation: the number of players, the locks on the table, and the bidder's own.

The simple models of a player see nothing else, so their likelihoods need only a count for each situation and face.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wurmeln_theory.logs.log import Log
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Strategy


class Situations:
    """`cells` gives each bid that a person made its place in a flattened table by [situation, face]."""

    def __init__(self, log: Log):
        self.cells = np.empty(len(log.entries), int)
        self.count = 0
        self._examples: list[tuple[Rules, States, np.ndarray]] = []
        for record in log.records:
            locks = record.states.locks.astype(int) + 1
            on_table = np.bitwise_or.reduce(1 << locks, axis=1, keepdims=True)  # a bit for each lock
            codes = on_table * (len(FACES) + 1) + locks
            _, first, situations = np.unique(codes.ravel(), return_index=True, return_inverse=True)
            self.cells[record.entries.ravel()] = (self.count + situations) * len(FACES) + record.bids.ravel()
            turns, seats = np.divmod(first, record.rules.players)
            self._examples.append((replace(record.rules, length=1), record.states[turns], seats))
            self.count += len(first)
        self.cells = self.cells[~log.entries.bot]

    def examples(self) -> list[tuple[Rules, State, int]]:
        """For each situation, a state and a seat that are in it."""
        return [
            (rules, state, seat)
            for rules, states, seats in self._examples
            for state, seat in zip(states, seats, strict=True)
        ]

    def mixes(self, strategy_for: Callable[[Rules], Strategy]) -> np.ndarray:
        """How a strategy that looks only at the locks bids, by [situation, face]."""
        parts = [
            strategy_for(rules).mixes(states)[np.arange(len(seats)), seats]
            for rules, states, seats in self._examples
        ]
        mixes = np.concatenate(parts, dtype=float)
        return mixes / mixes.sum(axis=1, keepdims=True)

    def tally(self, owners: np.ndarray) -> np.ndarray:
        """Count the bids, by [owner, cell]."""
        width = self.count * len(FACES)
        counts = np.bincount(owners * width + self.cells, minlength=(owners.max() + 1) * width)
        return counts.reshape(-1, width)
