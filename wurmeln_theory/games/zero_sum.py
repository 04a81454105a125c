"""Games in which one player's gain is the other's loss, and the guarantee that they give any seat."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.allowance import Allowance, Spent
from wurmeln_theory.games.arithmetic import Mixes, unit_range
from wurmeln_theory.games.certificate import certified
from wurmeln_theory.games.checks import check_finite, real_array
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.tableau import Tableau, shares


class Maximin(NamedTuple):
    """What a seat can secure.

    Attributes
    ----------
    mix : numpy.ndarray
        The chance of each of its actions.
    value : float
        The expected payoff that the mix secures, whatever the others do.
    """

    mix: np.ndarray
    value: float


def maximin(game: NormalFormGame, seat: int) -> Maximin:
    """The best that `seat` can secure if all the others gang up on it, and may agree on their actions.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    seat : int
        The player who is ganged up on.

    Returns
    -------
    Maximin
        The `mix`, and the `value` that it secures.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> wt.maximin(chicken, seat=0)
    Maximin(mix=array([1., 0.]), value=-1.0)
    """
    matrix = game.against_the_rest(seat)
    mix, _ = solve_zero_sum(matrix)
    return Maximin(mix, float((mix @ matrix).min()))


def solve_zero_sum(matrix: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Optimal mixes for a game in which one player's gain is the other's loss.

    Their two regrets add up to the duality gap, so certifying them bounds it.

    Parameters
    ----------
    matrix : array_like
        What the column player pays the row player, by [row, column].

    Returns
    -------
    rows, columns : numpy.ndarray
        The two players' mixes.

    Examples
    --------
    >>> rows, columns = wt.solve_zero_sum([[3, 0], [0, 1]])
    >>> rows.round(6).tolist()
    [0.25, 0.75]
    """
    table = real_array("the payoffs", matrix)
    if table.ndim != 2 or not table.size:
        raise WurmelnError(f"a zero-sum game is one matrix, not an array of shape {table.shape}")
    check_finite(table)
    rows, columns = certified(np.array([table, -table]), zero_sum_guesses(table))
    return rows, columns


def zero_sum_guesses(matrix: np.ndarray) -> Iterator[Mixes]:
    """nashpy's linear program, and then the exact one."""
    import nashpy

    try:
        answer = nashpy.Game(unit_range(matrix)).linear_program()
    except TypeError:  # nashpy slices None where scipy gave up
        pass
    else:
        yield answer
    yield from simplex(matrix)


def simplex(matrix: np.ndarray) -> Iterator[Mixes]:
    """The exact optimal mixes, unless they take too long."""
    with suppress(Spent):
        best = maximise(matrix, Allowance())
        yield shares(row_weights(best)), best.mix()


def maximise(matrix: np.ndarray, allowance: Allowance) -> Tableau:
    """The simplex method (Dantzig, *Linear Programming and Extensions*, 1963), in whole numbers.

    Give the vertex of ``y >= 0, matrix @ y <= 1`` with the largest sum, which is the column player's optimal mix.
    """
    height, width = matrix.shape
    vertex = Tableau(matrix, range(width), range(width, width + height))
    while True:
        allowance.spend(vertex.work)
        prices = _prices(vertex)
        cheapest = min(prices, key=prices.__getitem__)
        if prices[cheapest] >= 0:
            return vertex
        vertex, _ = vertex.entering(cheapest)


def row_weights(best: Tableau) -> list[int]:
    """The row player's optimal mix, in proportion. By duality it is the prices of the constraints."""
    prices = _prices(best)
    return [prices.get(slack, 0) for slack in best.slacks]


def _prices(vertex: Tableau) -> dict[int, int]:
    """For each nonbasic label, how fast the sum of the weights falls as it grows, times the determinant."""
    weights = [row for label, row in zip(vertex.basic, vertex.rows, strict=True) if label in vertex.variables]
    prices = {}
    for column, label in enumerate(vertex.nonbasic):
        own_growth = vertex.determinant if label in vertex.variables else 0
        prices[label] = sum(row[column] for row in weights) - own_growth
    return prices
