"""The one gate between a method's guess and the user: an answer passes on its regret alone."""

from collections.abc import Iterable

import numpy as np

from wurmeln_theory.errors import SolverError
from wurmeln_theory.games.arithmetic import Mixes, as_mix, averaged, unit_shortfalls

AIM = 1e-9
GUARANTEE = 1e-6
ROUNDING = 1e-12


def certified(payoffs: np.ndarray, guesses: Iterable[Mixes]) -> list[np.ndarray]:
    """The first guess that meets the `AIM`, or else the best that meets the `GUARANTEE`.

    The guarantee is a share of each player's payoff range. One huge payoff would make any guess look good
    by that measure, so the aim is a share of the player's smaller stakes.
    """
    tables = unit_shortfalls(payoffs)
    stakes = np.array([small_stake(table) for table in tables])
    passed = []
    for guess in guesses:
        mixes = [as_mix(weights) for weights in guess]
        values = [averaged(table, mixes, seat) for seat, table in enumerate(tables)]
        best = np.array([value.max() for value in values])
        regret = best - [value @ mix for value, mix in zip(values, mixes, strict=True)]
        excess = (regret - AIM * stakes - ROUNDING * np.abs(best)).max()
        if excess <= 0:
            return mixes
        if regret.max() <= GUARANTEE:
            passed.append((excess, mixes))
    if not passed:
        raise SolverError(f"no equilibrium with a regret below {GUARANTEE:g} of the payoff range was found")
    return min(passed, key=lambda entry: entry[0])[1]


def small_stake(shortfalls: np.ndarray) -> float:
    """The lower quartile of what a wrong action costs."""
    costs = np.sort(-shortfalls[shortfalls < 0])
    return costs[(len(costs) - 1) // 4] if len(costs) else 1.0
