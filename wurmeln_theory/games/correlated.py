"""Correlated equilibria (Aumann, Journal of Mathematical Economics 1, 1974), by linear programming.

A referee draws a profile, and tells each player only their own action. The referee's chances are an equilibrium if
nobody gains by disobeying. Those conditions are linear, and every Nash equilibrium meets them.
"""

from math import prod
from typing import TYPE_CHECKING

import numpy as np

from wurmeln_theory.errors import SolverError, WurmelnError
from wurmeln_theory.games.arithmetic import unit_range
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.games.normal_form import NormalFormGame

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_TERMS = 600_000  # in all the conditions together: about a minute, with two players
MAX_STEPS = 50_000  # of one linear program
WIDEST_ROW = 1e6  # a condition is measured in its median gain, unless its largest would then pass this

# The simplex method crawls among many ties, so it comes last. A little slack helps where rounding leaves no room.
ATTEMPTS = [("highs-ipm", 0), ("highs-ipm", 1e-6), ("highs-ds", 1e-6), ("highs-ds", 1e-3)]


def correlated_range(game: NormalFormGame, tolerance: float = 0) -> np.ndarray:
    """The least and the most that each player gets in any correlated equilibrium, and so in any Nash equilibrium.

    Each end is worked out from the dual of its linear program. So the solver's errors can widen a range, as they
    may where payoffs differ in size by many powers of ten, but cannot narrow it.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    tolerance : float, optional
        Widen the ranges to hold all mixes with up to this much regret.

    Returns
    -------
    numpy.ndarray
        By [player, 2]: the least, and the most.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[6, 2], [7, 0]], [[6, 7], [2, 0]]])
    >>> wt.correlated_range(chicken).round(6).tolist()
    [[2.0, 7.0], [2.0, 7.0]]
    """
    tolerance = real_number("tolerance", tolerance)
    terms = prod(game.shape) * sum(count - 1 for count in game.shape)
    if terms > MAX_TERMS:
        raise WurmelnError(
            f"the game is too large for a correlated range: its conditions have {terms:,} terms, "
            f"and the limit is {MAX_TERMS:,}"
        )
    gains, units = _gains_from_disobeying(game.payoffs)
    allowed = np.minimum(tolerance, units * WIDEST_ROW) / units
    ranges = []
    for table in game.payoffs:
        shares = unit_range(table).ravel()
        ends = np.sort([_least(shares, gains, allowed), -_least(-shares, gains, allowed)])
        ranges.append(table.min() + np.ptp(table) * ends.clip(0, 1))
    return np.array(ranges)


def _gains_from_disobeying(payoffs: np.ndarray) -> tuple["csr_array", np.ndarray]:
    """A row for each action told and each played instead, with a column for each profile; and each row's unit."""
    from scipy.sparse import csr_array

    size = payoffs[0].size
    profiles = np.arange(size).reshape(payoffs.shape[1:])
    gains = [np.zeros(1)]  # one idle row, for a game in which nobody is ever tempted
    columns = [np.zeros(1, int)]
    units = [1.0]
    for seat, table in enumerate(payoffs):
        rows = np.moveaxis(table, seat, 0).reshape(table.shape[seat], -1)
        for told, places in zip(rows, np.moveaxis(profiles, seat, 0), strict=True):
            for gain in rows - told:
                if gain.max() > 0:
                    sizes = abs(gain[gain != 0])
                    units.append(max(np.median(sizes), sizes.max() / WIDEST_ROW))
                    gains.append(gain / units[-1])
                    columns.append(places.ravel())
    starts = np.cumsum([0, *map(len, gains)])
    matrix = csr_array((np.concatenate(gains), np.concatenate(columns), starts), shape=(len(gains), size))
    matrix.eliminate_zeros()
    return matrix, np.array(units)


def _least(payoffs: np.ndarray, gains: "csr_array", allowed: np.ndarray) -> float:
    """A floor under ``payoffs @ chances`` wherever ``gains @ chances <= allowed``. Any prices from 0 up give one."""
    from scipy.optimize import linprog

    # No program is needed if a pure equilibrium pays the least that there is.
    pure = gains.max(axis=0).toarray().ravel() <= 0
    if np.any(payoffs[pure] == payoffs.min()):
        return float(payoffs.min())
    total = np.ones((1, len(payoffs)))
    options = {"presolve": False, "maxiter": MAX_STEPS}
    for method, slack in ATTEMPTS:
        best = linprog(payoffs, gains, allowed + slack, total, [1], method=method, options=options)
        if best.success:
            prices = np.maximum(-best.ineqlin.marginals, 0)
            return float((payoffs + prices @ gains).min() - prices @ allowed)
    raise SolverError(f"the correlated range was not found: {best.message}")
