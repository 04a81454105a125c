"""How far the other equilibria of one state may lie from the one that a table holds."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.certificate import GUARANTEE
from wurmeln_theory.games.correlated import correlated_range
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.games.search import distinct, find_equilibria, pure_equilibria
from wurmeln_theory.rules import FACES
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state import State


@dataclass(frozen=True, eq=False)
class StateBounds:
    """The equilibria of one turn, given that all play by the table afterwards, even after a stall.

    Other play in later turns could give win chances outside these bounds.

    Attributes
    ----------
    pure : int
        How many profiles of bids are equilibria.
    found : list of Equilibrium
        The table's own, the pure ones, and those that a search met. There may be more. Mixes are over legal bids.
    correlated : numpy.ndarray
        By [seat, 2]: the least and the most win chance in any correlated equilibrium, and so in any equilibrium.
    """

    pure: int
    found: list[Equilibrium]
    correlated: np.ndarray


def state_bounds(table: Table, state: State, starts: int = 30) -> StateBounds:
    """Bound the equilibria of one state's turn. As in the table itself, a regret of 1e-6 counts as none.

    Parameters
    ----------
    table : Table
        An equilibrium table. The bounds hold given its play in all later turns.
    state : State
    starts : int, optional
        Of the search for mixed equilibria, as in `find_equilibria`.

    Returns
    -------
    StateBounds
        The number of `pure` equilibria, the equilibria `found`, and each seat's `correlated` range.

    Examples
    --------
    >>> table = wt.solve(wt.Rules(players=2, length=10))
    >>> wt.state_bounds(table, wt.State((10, 10))).correlated.round(3).tolist()
    [[0.5, 0.5], [0.5, 0.5]]
    """
    if not table.is_equilibrium:
        raise WurmelnError(f"bounds need an equilibrium table, not the {table.name} table")
    stored = table[state].mixes
    game = table.game(state)
    own = game.result([mix[np.isin(FACES, bids)] for mix, bids in zip(stored, game.actions, strict=True)])
    pure = pure_equilibria(game, GUARANTEE)
    found = distinct([own, *pure, *find_equilibria(game, starts)])
    return StateBounds(len(pure), found, correlated_range(game, GUARANTEE))
