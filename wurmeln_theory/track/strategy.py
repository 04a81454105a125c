"""What every way of bidding has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.tables.table import Tablebase
from wurmeln_theory.track.state import States


class Strategy(ABC):
    """A way to bid that depends on the state alone. It answers for many states and all seats at once.

    Tournaments, the board and exact best replies all take strategies in this form.
    """

    symmetric = True  # whether the answers stay the same when the seats change places
    scripted = False  # whether it is a user's Python code, which may draw its own bids and keep a memory

    def __init__(self, rules: Rules, name: str):
        self.rules, self.name = rules, name

    @abstractmethod
    def mixes(self, states: States) -> np.ndarray:
        """The chance of each bid, by [state, seat, face]."""

    def seat_mixes(self, states: States, seats: list[int], rng: np.random.Generator) -> np.ndarray:
        """The mixes of some seats only, as a race asks for them."""
        return self.mixes(states)[:, seats]

    def prospects(self, states: States) -> np.ndarray:
        """How much each seat likes each state, from 0 to 1, by [state, seat]. A successful X steers by it.

        The default is an ordinary player's guess, a share that falls with the cube of the distance: it
        names the highest number, pulls the line nearer when ahead and pushes it away when behind.
        """
        nearness = 1 / states.distances.astype(np.float32)
        nearness *= nearness * nearness
        return nearness / (nearness @ np.ones((states.players, 1), np.float32))

    def __repr__(self) -> str:
        return f"<strategy {self.name}>"


class TableStrategy(Strategy):
    """Bid by a table's mixes, and steer X by its win chances."""

    def __init__(self, table: Tablebase, name: str):
        super().__init__(table.rules, name)
        self.table = table

    def mixes(self, states: States) -> np.ndarray:
        return self.table.look_up("mixes", states)

    def prospects(self, states: States) -> np.ndarray:
        return self.table.look_up("values", states)


class Blend(Strategy):
    """Each turn, bid like one of several strategies, drawn by their weights."""

    def __init__(self, parts: Sequence[tuple[float, Strategy]], name: str):
        super().__init__(parts[0][1].rules, name)
        total = sum(weight for weight, _ in parts)
        self.parts = [(np.float32(weight / total), part) for weight, part in parts if weight]

    def mixes(self, states: States) -> np.ndarray:
        mixes = np.zeros((len(states), states.players, len(FACES)), np.float32)
        for weight, part in self.parts:
            mixes += weight * part.mixes(states)
        return mixes


class Lineup(Strategy):
    """A strategy for each seat."""

    def __init__(self, strategies: Sequence[Strategy]):
        super().__init__(strategies[0].rules, ", ".join(strategy.name for strategy in strategies))
        self.seats: dict[Strategy, list[int]] = {}  # each distinct strategy is asked once, for all its seats
        for seat, strategy in enumerate(strategies):
            self.seats.setdefault(strategy, []).append(seat)
        self.symmetric = len(self.seats) == 1 and strategies[0].symmetric
        self.scripted = any(strategy.scripted for strategy in strategies)

    def mixes(self, states: States, rng: np.random.Generator | None = None) -> np.ndarray:
        mixes = np.empty((len(states), states.players, len(FACES)), np.float32)
        for strategy, seats in self.seats.items():
            mixes[:, seats] = (
                strategy.seat_mixes(states, seats, rng) if rng else strategy.mixes(states)[:, seats]
            )
        return mixes

    def prospects(self, states: States) -> np.ndarray:
        prospects = np.empty((len(states), states.players), np.float32)
        for strategy, seats in self.seats.items():
            prospects[:, seats] = strategy.prospects(states)[:, seats]
        return prospects
