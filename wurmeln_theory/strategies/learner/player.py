"""A fitted player as a strategy: the guides in fixed shares, and a habit for the rest."""

from collections.abc import Mapping

import numpy as np

from wurmeln_theory.strategies.learner.guides import Cues, Guide
from wurmeln_theory.track.memory import NO_BID, Memory, Remembering
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy


class GuidedPlayer(Remembering):
    """Each turn it follows one of the `guides`, drawn by their shares. Failing that, it bids by its `habit`.

    `advised` is the recommended strategy, if that is among the guides.
    """

    def __init__(self, name: str, guides: Mapping[Guide, float], habit: Strategy, advised: Strategy | None):
        super().__init__(habit.rules, name)
        self.guides = {guide: share for guide, share in guides.items() if share}
        self.habit = habit
        self.advised = advised

    def after(self, states: States, last: np.ndarray) -> np.ndarray:
        """Its mixes by [state, seat, face], given each seat's `last` bid."""
        cues = Cues(self.rules, states, last, self.advised.mixes(states) if self.advised else None)
        mixes = np.zeros(cues.legal.shape, np.float32)
        for guide, share in self.guides.items():
            mixes += share * cues.mixes(guide)
        left = (1 - np.einsum("isf->is", mixes)).clip(0)
        return mixes + left[:, :, None] * self.habit.mixes(states)

    def mixes(self, states: States) -> np.ndarray:
        return self.after(states, np.full(states.locks.shape, NO_BID))

    def memory(self, seats: list[int], evenings: int) -> Memory:
        return _LastBids(self, seats, evenings)


class _LastBids(Memory):
    def __init__(self, player: GuidedPlayer, seats: list[int], evenings: int):
        self.player = player
        self.seats = seats
        self.last = np.full((evenings, player.rules.players), NO_BID)

    def start_race(self) -> None:
        self.last[:] = NO_BID

    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator) -> np.ndarray:
        return self.player.after(states, self.last[races])[:, self.seats]

    def observe(self, races: np.ndarray, states: States, bids: np.ndarray) -> None:
        self.last[races] = bids
