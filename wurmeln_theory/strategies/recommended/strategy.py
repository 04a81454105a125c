"""The recommended strategy: from its solved table where there is one, and otherwise from an estimate."""

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.population import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.methods import Advising, advising
from wurmeln_theory.tables.solving import UNASKED_SECONDS, require_store, solved_store, store_unasked
from wurmeln_theory.tables.sweep import Columns, LookUp, Method
from wurmeln_theory.tables.table import Tablebase
from wurmeln_theory.track.state import States, count_states
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Strategy

QUICK = 30  # seconds of one core. With four or five players, a longer solve gives way to the estimate


class Recommended(Strategy):
    """What a person should bid. `exact` says whether it reads the solved table or estimates it."""

    def __init__(self, method: Advising, look_up: LookUp, exact: bool):
        super().__init__(method.rules, "recommended")
        self.method, self.look_up, self.exact = method, look_up, exact

    def mixes(self, states: States) -> np.ndarray:
        return self.look_up("mixes", states)

    def prospects(self, states: States) -> np.ndarray:
        """Each seat's win chance if it follows the advice against the opponents that the advice expects."""
        return self.look_up("values", states)

    def chances(self, states: States) -> np.ndarray:
        """Each seat's win chance if all follow the advice. They add up to 1."""
        return self.look_up("chances", states)

    def look_ahead(self, states: States) -> tuple[dict[str, StateGames], Columns]:
        """The states' games under each kind of win chance, and their answers.

        An estimate's answers are worked out from these games, which is closer to the table than `mixes` is.
        Memory grows with the states given: pass a few thousand at a time with three players, a hundred with five.
        """
        turns = self.method.look_ahead(states, self.look_up)
        if self.exact:
            return turns, {name: self.look_up(name, states) for name in self.method.columns}
        return turns, self.method.answer(turns)


def solve_recommended(
    rules: Rules, settings: Settings = DEFAULTS, threads: int | None = None, progress: bool = False
) -> Tablebase:
    """Solve the recommended strategy's table, however long it takes, and keep it in the cache."""
    return Tablebase(rules, solved_store(advising(rules, settings), threads, progress))


def open_recommended(rules: Rules, settings: Settings = DEFAULTS, progress: bool = False) -> Tablebase:
    """The stored table. A small one is solved now; one that would take over a minute is an error."""
    return Tablebase(rules, require_store(advising(rules, settings), progress))


def is_quick(method: Method) -> bool:
    return count_states(method.rules) * method.seconds_per_state <= QUICK


def recommended(
    rules: Rules, settings: Settings = DEFAULTS, progress: bool = False, estimate: bool | None = None
) -> Recommended:
    """The recommended strategy for all states up to the length of `rules`.

    By default it is exact if its table is solved or quick to solve. `estimate` forces one kind or the other.
    """
    method = advising(rules, settings)
    if estimate is None and rules.players > 2:
        patience = UNASKED_SECONDS if rules.players == 3 or is_quick(method) else 0
        estimate = store_unasked(method, progress, patience) is None
    if estimate:
        from wurmeln_theory.strategies.recommended.estimate import estimate_of

        return Recommended(method, estimate_of(method, progress).look_up, exact=False)
    return Recommended(method, open_recommended(rules, settings, progress).look_up, exact=True)
