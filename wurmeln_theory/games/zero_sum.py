"""Games in which one player's gain is the other's loss, and the guarantee that they give any seat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import Mixes, unit_range
from wurmeln_theory.games.certificate import certified
from wurmeln_theory.games.checks import check_finite, real_array
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.tableau import MAX_WORK, Tableau, shares, whole_numbers


class Maximin(NamedTuple):
    """A mix, and the expected payoff that it secures whatever the others do."""

    mix: np.ndarray
    value: float


def maximin(game: NormalFormGame, seat: int) -> Maximin:
    """The best that `seat` can secure if all the others gang up on it, and may agree on their actions."""
    matrix = game.against_the_rest(seat)
    mix, _ = solve_zero_sum(matrix)
    return Maximin(mix, float((mix @ matrix).min()))


def solve_zero_sum(matrix: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Optimal mixes for the row player, who wins `matrix`, and the column player, who pays it.

    Their two regrets add up to the duality gap, so certifying them bounds it.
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
    """The exact answer, unless it takes too long: the largest sum of weights y with ``matrix @ y <= 1``.

    The weights are the column player's mix, and the prices of the constraints are the row player's.
    """
    height, width = matrix.shape
    vertex, work = Tableau(whole_numbers(matrix), range(width), range(width, width + height)), 0.0
    while (work := work + vertex.work) < MAX_WORK:
        weights = [row for label, row in zip(vertex.basic, vertex.rows, strict=True) if label < width]
        prices = {
            label: sum(row[column] for row in weights) - vertex.determinant * (label < width)
            for column, label in enumerate(vertex.nonbasic)
        }
        cheapest = min(prices, key=prices.__getitem__)
        if prices[cheapest] >= 0:
            yield shares([prices.get(slack, 0) for slack in vertex.slacks]), vertex.mix()
            return
        vertex, _ = vertex.entering(cheapest)
