"""The Lemke-Howson walk of a two-player game: with nashpy's tableaux, in floats, and exactly.

Give up one label, and pivot in the two players' polytopes by turns, each time on the label that the other
just dropped. When the first label is dropped again, the two vertices are an equilibrium.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from wurmeln_theory.games.arithmetic import Mixes
from wurmeln_theory.games.tableau import MAX_WORK, best_reply_polytopes

Pivot = Callable[[int], int]  # takes the entering label, and gives the one that leaves


def walk(pivots: Sequence[Pivot], height: int, start: int, most: int) -> bool:
    """Whether the walk from label `start` ends within `most` pivots. Labels below `height` are rows."""
    label, first = start, int(start >= height)
    for step in range(most):
        label = pivots[(first + step) % 2](label)
        if label == start:
            return True
    return False


def nashpy_walks(tables: np.ndarray) -> Iterator[Mixes]:
    """nashpy's own loop may never end, so its tableaux are driven from here."""
    from nashpy.linalg import create_col_tableau, create_row_tableau

    height, width = tables[0].shape
    for start in range(min(height + width, 8)):
        row, column = create_row_tableau(tables[1], True), create_col_tableau(tables[0], True)
        try:  # its entries are squared by each pivot, so a long walk overflows anyway
            if not walk([row.pivot_and_drop_label, column.pivot_and_drop_label], height, start, 24):
                continue
            mixes = row.to_strategy(column.non_basic_variables), column.to_strategy(row.non_basic_variables)
        except (KeyError, ValueError):  # it lost track of its labels
            continue
        if tuple(map(len, mixes)) == (height, width):
            yield mixes


class FloatTableau:
    """A `Tableau` in floats, for large games. Bounds loosened at random stand in for its rule on ties."""

    def __init__(self, matrix: np.ndarray, variables: range, slacks: range, seed: int) -> None:
        loosened = 1 + 1e-7 * np.random.default_rng(seed).random(len(matrix))
        self.rows = np.column_stack([matrix, np.ones(len(matrix)), loosened])
        self.variables, self.nonbasic, self.basic = variables, list(variables), list(slacks)

    def pivot(self, label: int) -> int:
        """Make `label` basic, and give the label that leaves."""
        column = self.nonbasic.index(label)
        factors = self.rows[:, column].copy()
        place = np.where(factors > 1e-10, self.rows[:, -1] / factors, np.inf).argmin()
        self.rows[:, column] = np.arange(len(factors)) == place
        pivot_row = self.rows[place] / factors[place]
        self.rows -= np.outer(factors, pivot_row)
        self.rows[place] = pivot_row
        self.nonbasic[column], self.basic[place] = self.basic[place], label
        return self.nonbasic[column]

    def mix(self) -> np.ndarray:
        """The weights at this vertex, under the true bounds."""
        weights = dict(zip(self.basic, self.rows[:, -2], strict=True))
        mix = np.array([weights.get(label, 0.0) for label in self.variables])
        return np.where(mix > 1e-14, mix, 0.0)


def float_walks(tables: np.ndarray) -> Iterator[Mixes]:
    """`tables` run from -1 to 0. Walks differ hugely in length, so many short ones come before a long one."""
    height, width = tables[0].shape
    rows, columns = range(height), range(height, height + width)
    for length, tries in (1, 400), (10, 20), (100, 3):
        for start in range(height + width)[:tries]:
            row = FloatTableau(2 + tables[1].T, rows, columns, start)
            column = FloatTableau(2 + tables[0], columns, rows, start)
            if walk([row.pivot, column.pivot], height, start, length * (height + width)):
                yield row.mix(), column.mix()


def exact_walks(payoffs: np.ndarray) -> Iterator[Mixes]:
    """Never wrong, whatever the ties or the scale. It gives nothing only if it runs out of `MAX_WORK`."""
    height, width = payoffs[0].shape
    origins, work = best_reply_polytopes(list(payoffs)), 0.0
    for length, start in product((2, 20, MAX_WORK), range(height + width)):
        vertices, label, side = origins.copy(), start, int(start >= height)
        for _ in range(int(length) * (height + width)):
            vertices[side], label = vertices[side].entering(label)
            if label == start:
                yield [vertex.mix() for vertex in vertices]
                return
            if (work := work + vertices[side].work) > MAX_WORK:
                return
            side = 1 - side
