"""A record of every turn of some simulated races."""

from typing import NamedTuple

import numpy as np

from wurmeln_theory.track.drawing import bids_of
from wurmeln_theory.track.races import Start, race_turns, winners_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup


class History(NamedTuple):
    """Every turn of some races. Each race's turns are in their order, though not side by side."""

    race: np.ndarray  # [turn]
    states: States  # [turn] before it
    profiles: np.ndarray  # [turn]
    winners: np.ndarray  # [race] a seat, or SHARED after a stand-off

    @classmethod
    def play(cls, lineup: Lineup, races: int, rng: np.random.Generator, start: Start = None) -> "History":
        """Play races as `race_turns` does, and keep them."""
        turns = list(race_turns(lineup, races, rng, start))
        return cls(
            race=np.concatenate([turn.races for turn in turns]),
            states=States(np.concatenate([turn.states.cells for turn in turns])),
            profiles=np.concatenate([turn.profiles for turn in turns]),
            winners=winners_of(turns, races),
        )

    @property
    def bids(self) -> np.ndarray:
        """The faces that were bid, by [turn, seat]."""
        return bids_of(self.profiles, self.states.players)
