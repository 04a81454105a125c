"""A look one turn ahead: what each bid is worth, and what each seat stands to win."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.companies import forecast_rows
from wurmeln_theory.strategies.recommended.duel import LOST
from wurmeln_theory.tables.compiled_engine import compiled_equilibria
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import Appraisal, StateGames

if TYPE_CHECKING:
    from wurmeln_theory.strategies.recommended.strategy import Recommended


class Outlook:
    """All that the recommended strategy knows of some states. Arrays go by [state, seat], and then by face.

    The *expected* opponents are ordinary players or, with two players, a perfect one. A state beyond the strategy's
    reach is answered by the nearest one within it, and is not `exact`.
    """

    def __init__(self, strategy: "Recommended", states: States):
        self._strategy = strategy
        self._duel = states.players == 2
        self.states = states.nearest_within(strategy.source.rules)
        self.exact = strategy.exact & (self.states.cells == states.cells).all(axis=1)
        self.mixes = strategy.mixes(self.states)
        self._games = strategy.method.look_ahead(self.states, strategy.look_up)
        self.games_among_ordinary = self._games["ordinary"]
        self.games_among_peers = self._games["wins"]  # paid in `wins`
        self.games: StateGames = self.games_among_peers if self._duel else self.games_among_ordinary

    @cached_property
    def ordinary_mixes(self) -> np.ndarray:
        """How an ordinary player would bid in each seat."""
        return population(self._strategy.rules).mixes(self.states)

    @cached_property
    def expected(self) -> np.ndarray:
        """How each seat bids as an expected opponent."""
        return compiled_equilibria(self.games).mixes if self._duel else self.ordinary_mixes

    @cached_property
    def _among_ordinary(self) -> Appraisal:
        return self.games_among_ordinary.appraise(self.ordinary_mixes)

    @cached_property
    def lost(self) -> np.ndarray:
        """Whether a seat in a duel cannot win against perfect play. Only a mistake can save it."""
        return self.wins < LOST if self._duel else np.zeros(self.states.distances.shape, bool)

    @cached_property
    def worth(self) -> np.ndarray:
        """Of each bid, even a locked one, against the expected opponents; for a `lost` seat, an ordinary one."""
        worth = self._among_ordinary.worth
        if self._duel:
            worth = np.where(self.lost[:, :, None], worth, self.games.appraise(self.expected).worth)
        return worth.clip(0, 1)

    @cached_property
    def wins(self) -> np.ndarray:
        """Each seat's win chance if all follow the advice. These add up to 1."""
        return _shares(self._strategy.chances(self.states))

    @cached_property
    def forecast(self) -> np.ndarray:
        """Each seat's win chance if all are ordinary players. These add up to 1."""
        return _shares(forecast_rows(self._games["forecast"]))

    @cached_property
    def ordinary(self) -> np.ndarray:
        """A seat's win chance if it follows the advice, and the others are ordinary players."""
        return self._among_ordinary.win_chances(self.mixes).clip(0, 1)

    @cached_property
    def exploited(self) -> np.ndarray:
        """A seat's win chance if it makes the best reply, and the others follow the advice."""
        if self._duel:
            return self.wins
        best = self._games["exploited"].appraise(self.mixes).best(self.states.legal(self._strategy.rules))
        return np.maximum(best, self.wins)  # an estimate may fall short of that


def _shares(chances: np.ndarray) -> np.ndarray:
    return chances / chances.sum(axis=1, keepdims=True, dtype=float)
