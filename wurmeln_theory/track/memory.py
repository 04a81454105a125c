"""Strategies that remember the bids of earlier turns, and what they remember through an evening of races."""

from abc import ABC, abstractmethod

import numpy as np

from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.track.drawing import bids_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup, Strategy

NO_BID = -1  # in place of a last bid, in a race's first turn


class Memory(ABC):
    """What a strategy in some seats keeps of many evenings, which are played side by side.

    Each evening has one race running at a time, so `races` says which evenings the `states` belong to.
    """

    @abstractmethod
    def start_race(self) -> None:
        """Every evening begins its next race."""

    @abstractmethod
    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator) -> np.ndarray:
        """This turn's mixes, by [race, place among its seats, face]."""

    @abstractmethod
    def observe(self, races: np.ndarray, states: States, bids: np.ndarray) -> None:
        """See the `bids` [race, seat] that were revealed in these states."""


class Remembering(Strategy):
    """A strategy with a memory. Its own `mixes` are those with nothing seen yet."""

    @abstractmethod
    def memory(self, seats: list[int], evenings: int) -> Memory:
        """An empty memory for playing in these seats."""


class Memories:
    """A lineup's seats through some evenings. A strategy is shown the bids only after all have been made."""

    def __init__(self, lineup: Lineup, evenings: int):
        self.lineup = lineup
        self._kept = {
            strategy: strategy.memory(seats, evenings)
            for strategy, seats in lineup.seats.items()
            if isinstance(strategy, Remembering)
        }

    def start_race(self) -> None:
        for memory in self._kept.values():
            memory.start_race()

    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator) -> np.ndarray:
        """Every seat's mix, by [race, seat, face]."""
        mixes = np.empty((len(states), states.players, FACE_COUNT), np.float32)
        for strategy, seats in self.lineup.seats.items():
            if strategy in self._kept:
                mixes[:, seats] = self._kept[strategy].mixes(races, states, rng)
            else:
                mixes[:, seats] = strategy.seat_mixes(states, seats, rng)
        return mixes

    def observe(self, races: np.ndarray, states: States, profiles: np.ndarray) -> None:
        """Show each race's profile of bids to all who remember."""
        for memory in self._kept.values():
            memory.observe(races, states, bids_of(profiles, states.players))
