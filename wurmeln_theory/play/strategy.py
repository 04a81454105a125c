"""What every way of bidding has in common."""

from abc import ABC, abstractmethod

import numpy as np

from wurmeln_theory.movement.state import States
from wurmeln_theory.rules import Rules


class Strategy(ABC):
    """A way to bid that depends on the state alone. It answers for many states and all seats at once.

    Tournaments, the board and exact best replies all take strategies in this form.
    """

    symmetric = True  # whether the answers stay the same when the seats change places

    def __init__(self, rules: Rules, name: str):
        self.rules, self.name = rules, name

    @abstractmethod
    def mixes(self, states: States) -> np.ndarray:
        """The chance of each bid, by [state, seat, face]."""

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
