"""The maximin bot: each turn, the mix that does best if all the others gang up, and then play the equilibrium.

`games.zero_sum.maximin` answers one game with nashpy. A bot needs every state, so its table is filled by a compiled
version of Dantzig's simplex method.
"""

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.errors import SolverError
from wurmeln_theory.rules import Rules
from wurmeln_theory.tables.equilibrium import open_table
from wurmeln_theory.tables.solving import solve_into_cache
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, Method
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.moves import Sequels

TINY = 1e-9
PIVOTS = 500


class _Maximin(Method):
    kind = "maximin"
    name = "maximin"
    columns = ["prospects", "mixes"]  # the prospects are the equilibrium's

    def __init__(self, table: Table):
        super().__init__(table.rules)
        self.table = table
        self.seconds_per_state = 4e-8 * 6**table.rules.players + 2e-6

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        return super().payoffs(sequels, self.table.look_up)

    def answer(self, games: Games) -> Columns:
        states = games["prospects"].states
        legal = states.legal(self.rules)
        matrices = map(games["prospects"].against_the_rest, range(states.players))
        mixes = np.stack([maximin_mixes(own, legal[:, seat]) for seat, own in enumerate(matrices)], axis=1)
        shared = np.take_along_axis(mixes, states.first_alike()[:, :, None], axis=1)
        return {"mixes": shared, "prospects": self.table.prospects(states)}


def maximin_table(rules: Rules, progress: bool = False) -> Table:
    return solve_into_cache(_Maximin(open_table(rules, progress=progress)), progress=progress)


def maximin_mixes(payoffs: np.ndarray, legal: np.ndarray) -> np.ndarray:
    """The mix of `legal` faces that does best against the worst column, by [game, face].

    The `payoffs` are by [game, face, profile of the others], and lie between -1 and 1.
    """
    # The method needs positive payoffs. A locked face gets less than any other, so it is never played.
    matrices = np.ascontiguousarray(np.where(legal[:, :, None], payoffs + 2, 1.0))
    count, height, width = matrices.shape
    weights = np.zeros((count, height))
    if not _simplex(matrices, np.empty((height + 1, width + height + 1)), weights):
        raise SolverError("the simplex method did not find a maximin mix")
    weights *= legal
    return weights / weights.sum(axis=1, keepdims=True)


@subroutine
def _pivot(tableau: np.ndarray) -> bool:
    """Bring in the column that gains most. Return False if none gains."""
    height = tableau.shape[0] - 1
    width = tableau.shape[1] - 1
    column = 0
    for other in range(width):
        if tableau[height, other] < tableau[height, column]:
            column = other
    if tableau[height, column] > -TINY:
        return False
    row = -1
    least = np.inf
    for other in range(height):  # the ratio test. Among ties, it favours a large pivot
        if tableau[other, column] > TINY:
            ratio = (tableau[other, width] + TINY**1.5) / tableau[other, column]
            if ratio < least:
                row = other
                least = ratio
    pivot = tableau[row, column]
    for k in range(width + 1):
        tableau[row, k] /= pivot
    for other in range(height + 1):
        if other != row:
            factor = tableau[other, column]
            for k in range(width + 1):
                tableau[other, k] -= factor * tableau[row, k]
    return True


@kernel
def _simplex(matrices: np.ndarray, tableau: np.ndarray, weights: np.ndarray) -> bool:
    """For each positive matrix, maximise the sum of y with ``matrix @ y <= 1``. The prices are the row's mix."""
    _, height, width = matrices.shape
    for game in range(len(matrices)):
        for row in range(height + 1):
            for column in range(width):
                tableau[row, column] = matrices[game, row, column] if row < height else -1.0
            for slack in range(height):
                tableau[row, width + slack] = slack == row
            tableau[row, width + height] = row < height
        pivots = 0
        while _pivot(tableau):
            pivots += 1
            if pivots > PIVOTS:
                return False
        for row in range(height):
            weights[game, row] = max(tableau[height, width + row], 0.0)
    return True
