"""The reply to known opponents: the recommended strategy's own rule, with them in place of the default population.

It looks one turn ahead, and takes the win chances after that turn from the recommended strategy.
"""

from collections.abc import Sequence

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.fitted import Opponent
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.outlook import Outlook
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.strategies.recommended.table_ascent import softmax
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import in_batches
from wurmeln_theory.track.strategy import Lineup, Strategy

Seating = Sequence[Opponent | None]  # None is a stranger, who bids like the default population
NOISE = 0.01  # the temperature of the logit rule


class Informed(Recommended):
    """Advice for each seat, given who sits in the others."""

    symmetric = False

    def __init__(self, usual: Recommended, seating: Seating):
        rules = usual.rules
        if len(seating) != rules.players or not all(isinstance(one, Opponent | None) for one in seating):
            raise WurmelnError(f"give a fitted opponent, or None, for each of the {rules.players} seats")
        super().__init__(usual.method, usual.source, usual.measured)
        self.usual = usual
        self.lineup = Lineup([one.strategy(rules) if one else population(rules) for one in seating])

    def outlook(self, states: States) -> Outlook:
        outlook = self.usual.outlook(states)
        outlook.ordinary_mixes = self.lineup.mixes(outlook.states)
        if self.rules.players > 2:
            best = outlook.worth.max(axis=2, keepdims=True)
            outlook.mixes = softmax((outlook.worth - best) / NOISE, outlook.states.legal(self.rules))
        return outlook

    def mixes(self, states: States) -> np.ndarray:
        distinct, places = states.distinct()
        mixes = [self.outlook(batch).mixes for batch in in_batches(self.rules, distinct)]
        return np.concatenate(mixes)[places] if mixes else np.empty((0, states.players, len(FACES)))


class Reply(Strategy):
    """A bot that replies to the `others`, who sit after it in this order, wherever a tournament seats it."""

    symmetric = False

    def __init__(self, rules: Rules, others: Seating, settings: Settings = DEFAULTS, progress: bool = False):
        if len(others) != rules.players - 1:
            raise WurmelnError(f"with {rules.players} players a reply needs {rules.players - 1} opponent(s)")
        self.informed = Informed(recommended(rules, settings, progress), [None, *others])
        super().__init__(rules, "reply" if self.informed.exact else "reply (estimate)")

    def mixes(self, states: States) -> np.ndarray:
        return self.seat_mixes(states, list(range(states.players)))

    def seat_mixes(
        self, states: States, seats: list[int], rng: np.random.Generator | None = None
    ) -> np.ndarray:
        return np.stack([self.informed.mixes(_seen_from(states, seat))[:, 0] for seat in seats], axis=1)

    def prospects(self, states: States) -> np.ndarray:
        return self.informed.prospects(states)


def _seen_from(states: States, seat: int) -> States:
    """The same states, with the table turned so that `seat` comes first."""
    distances, locks = (np.roll(column, -seat, axis=1) for column in (states.distances, states.locks))
    return States(np.column_stack([distances, locks, states.line]))
