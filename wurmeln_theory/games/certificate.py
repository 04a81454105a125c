"""The one gate between a method's guess and the user: an answer passes on its regret alone."""

from collections.abc import Iterable

import numpy as np

from wurmeln_theory.errors import SolverError
from wurmeln_theory.games.arithmetic import Mixes, as_mix, averaged, unit_shortfalls

AIM = 1e-9
GUARANTEE = 1e-6
ROUNDING = 1e-12


class Gate:
    """Measures mixes against the `AIM` and the `GUARANTEE`.

    The guarantee is a share of each player's payoff range. One huge payoff would make any guess look good
    by that measure, so the aim is a share of the player's smaller stakes.
    """

    def __init__(self, payoffs: np.ndarray) -> None:
        self.tables = unit_shortfalls(payoffs)
        self.stakes = np.array([small_stake(table) for table in self.tables])

    def measure(self, mixes: Mixes) -> tuple[float, float]:
        """By how much the mixes miss the aim, and their largest regret."""
        values = [averaged(table, mixes, seat) for seat, table in enumerate(self.tables)]
        best = np.array([value.max() for value in values])
        regret = best - [value @ mix for value, mix in zip(values, mixes, strict=True)]
        return (regret - AIM * self.stakes - ROUNDING * np.abs(best)).max(), regret.max()

    def meets_aim(self, mixes: Mixes) -> bool:
        return self.measure(mixes)[0] <= 0


def certified(payoffs: np.ndarray, guesses: Iterable[Mixes]) -> list[np.ndarray]:
    """The first guess that meets the `AIM`, or else the best that meets the `GUARANTEE`."""
    gate = Gate(payoffs)
    passed = []
    for guess in guesses:
        mixes = [as_mix(weights) for weights in guess]
        excess, regret = gate.measure(mixes)
        if excess <= 0:
            return mixes
        if regret <= GUARANTEE:
            passed.append((excess, mixes))
    if not passed:
        raise SolverError(f"no equilibrium with a regret below {GUARANTEE:g} of the payoff range was found")
    return min(passed, key=lambda entry: entry[0])[1]


def small_stake(shortfalls: np.ndarray) -> float:
    """The lower quartile of what a wrong action costs."""
    costs = np.sort(-shortfalls[shortfalls < 0])
    return costs[(len(costs) - 1) // 4] if len(costs) else 1.0
