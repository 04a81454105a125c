"""The reply to known opponents: the recommended strategy's own rule, with them in place of the default population.

It looks one turn ahead, and takes the win chances after that turn from the recommended strategy.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.fitted import Opponent
from wurmeln_theory.strategies.population import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.tables.sweep import Columns, Games
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import in_batches
from wurmeln_theory.track.strategy import Lineup, Strategy

Seating = Sequence[Opponent | None]  # None is a stranger, who bids like the default population


def _wariness(seating: Seating) -> float:
    """How much of the usual caution to keep. Those who are known to bid by a fixed rule will not read the advice."""
    unread = [one.shares["population"] + one.shares["recommended"] for one in seating if one]
    return min(1.0, sum(unread) / len(unread)) if unread else 1.0


class Informed(Recommended):
    """Advice for each seat, given who sits in the others."""

    def __init__(self, usual: Recommended, seating: Seating):
        rules, method = usual.rules, copy(usual.method)
        if len(seating) != rules.players or not all(isinstance(one, Opponent | None) for one in seating):
            raise WurmelnError(f"give a fitted opponent, or None, for each of the {rules.players} seats")
        method.crowd = Lineup([one.strategy(rules) if one else method.crowd for one in seating])
        method.settings = replace(method.settings, caution=method.settings.caution * _wariness(seating))
        super().__init__(method, usual.look_up, usual.exact)
        self.symmetric = False

    def _row(self, games: Games) -> Columns:
        return self.method.answer(games)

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
