"""The maximin bot: each turn, the mix that does best if all the others gang up, and then play the equilibrium.

`equilibrium.zero_sum.maximin` answers one game with nashpy. A bot needs every state, so its table is filled by a
compiled simplex method.
"""

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.errors import SolverError
from wurmeln_theory.rules import Rules
from wurmeln_theory.tables.equilibrium import Table, open_table
from wurmeln_theory.tables.solving import solved_store
from wurmeln_theory.tables.sweep import Columns, LookUp, Method
from wurmeln_theory.tables.table import Tablebase
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold
from wurmeln_theory.track.state_games import StateGames

TINY = 1e-9
PIVOTS = 500


class _Maximin(Method):
    kind = label = "maximin"
    columns = ["values", "mixes"]  # the values are the equilibrium's, which X steers by

    def __init__(self, table: Table):
        super().__init__(table.rules)
        self.table, self.seconds_per_state = table, 4e-8 * 6**table.rules.players + 2e-6

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        return {"values": fold(self.plan, sequels.results, self.table.look_up("values", sequels.states))}

    def answer(self, turns: dict[str, StateGames]) -> Columns:
        own = turns["values"]
        legal, mixes = own.states.legal(self.rules), []
        for seat in range(self.rules.players):
            matrices = np.where(legal[:, seat, :, None], own.against_the_rest(seat) + 2, 1.0)
            count, height, width = matrices.shape
            weights = np.zeros((count, height))
            if not _simplex(
                np.ascontiguousarray(matrices), np.empty((height + 1, width + height + 1)), weights
            ):
                raise SolverError("the simplex method did not find a maximin mix")
            weights *= legal[:, seat]
            mixes.append(weights / weights.sum(axis=1, keepdims=True))
        shared = np.take_along_axis(np.stack(mixes, axis=1), own.states.first_alike()[:, :, None], axis=1)
        return {"mixes": shared, "values": self.table.look_up("values", own.states)}


def maximin_table(rules: Rules, progress: bool = False) -> Tablebase:
    return Tablebase(rules, solved_store(_Maximin(open_table(rules, progress=progress)), progress=progress))


@subroutine
def _pivot(tableau: np.ndarray) -> bool:
    """Bring in the column that gains most. Return False if none gains."""
    height, width = tableau.shape[0] - 1, tableau.shape[1] - 1
    column, row = 0, -1
    for other in range(width):
        column = other if tableau[height, other] < tableau[height, column] else column
    if tableau[height, column] > -TINY:
        return False
    least = np.inf
    for other in range(height):
        if (
            tableau[other, column] > TINY
            and (tableau[other, width] + TINY**1.5) / tableau[other, column] < least
        ):
            row, least = other, (tableau[other, width] + TINY**1.5) / tableau[other, column]
    pivot = tableau[row, column]
    for k in range(width + 1):
        tableau[row, k] /= pivot
    for other in range(height + 1):
        factor = tableau[other, column]
        for k in range(0 if other == row else width + 1):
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
