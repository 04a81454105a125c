"""Pivoting between the vertices of a best-reply polytope, exactly, in whole numbers.

For integer pivoting and the lexicographic rule, see von Stengel's chapter 3 of *Algorithmic Game Theory*, 2007.
"""

from collections.abc import Callable, Sequence
from copy import copy
from math import gcd, lcm
from typing import Self, TypeVar

import numpy as np

Kind = TypeVar("Kind")


def whole_numbers(table: np.ndarray) -> np.ndarray:
    """A matrix of floats or fractions, moved and stretched without rounding into Python's whole numbers from 1 up."""
    ratios = [entry.as_integer_ratio() for entry in table.ravel().tolist()]
    scale = lcm(*{denominator for _, denominator in ratios})
    whole = np.array([numerator * (scale // denominator) for numerator, denominator in ratios], dtype=object)
    whole -= whole.min()
    unit = gcd(*whole) or 1
    return (whole // unit + 1).reshape(table.shape)


def shares(weights: Sequence[int]) -> np.ndarray:
    """Whole weights of any size as a mix, each chance rounded once."""
    total = sum(weights) or 1
    return np.array([weight / total for weight in weights])


class Tableau:
    """A vertex of the polytope ``x >= 0, matrix @ x <= 1``, at first the origin.

    Each variable of `x` and each constraint's slack has a label. The nonbasic ones are 0 at the vertex. A tableau
    has a column for each of those, and a row for each basic one. Pivoting gives a new vertex, and leaves this one.
    Row `r` says that ``determinant * basic[r] + rows[r][:-1] @ nonbasic = rows[r][-1]``.
    """

    def __init__(self, matrix: np.ndarray, variables: Sequence[int], slacks: Sequence[int]) -> None:
        self.variables = variables
        self.slacks = slacks
        self.nonbasic = list(variables)
        self.basic = list(slacks)
        self.rows = [[*row, 1] for row in whole_numbers(matrix).tolist()]
        self.determinant = 1

    def entering(self, label: int) -> tuple[Self, int]:
        """The neighbour at which `label` is basic, and the label that left."""
        column = self.nonbasic.index(label)
        place = self.leaving_row(column)
        return self.pivoted(place, column), self.basic[place]

    def leaving_row(self, column: int) -> int:
        """The row whose variable first falls to 0 as that of `column` grows: the minimum ratio test.

        Ties are broken as if each constraint were loosened by a far smaller amount than the one before.
        With this *lexicographic rule* no walk can go round in a circle.
        """
        tied = self._least([r for r, row in enumerate(self.rows) if row[column] > 0], -1, column)
        for slack in self.slacks:
            if len(tied) == 1:
                break
            if slack in self.nonbasic:
                tied = self._least(tied, self.nonbasic.index(slack), column)
            else:
                tied = [r for r in tied if self.basic[r] != slack]
        return tied[0]

    def _least(self, places: list[int], top: int, bottom: int) -> list[int]:
        """Those of the rows at `places` with the least ratio of two columns."""
        least = places[:1]
        best = self.rows[places[0]]
        for place in places[1:]:
            row = self.rows[place]
            difference = row[top] * best[bottom] - best[top] * row[bottom]
            if difference < 0:
                least = [place]
                best = row
            elif difference == 0:
                least.append(place)
        return least

    def pivoted(self, place: int, column: int) -> Self:
        """The neighbour at which `column` is basic and the row at `place` is not. Every division is exact."""
        pivot_row = self.rows[place]
        divisor = self.determinant
        pivot = pivot_row[column]
        after = copy(self)
        after.basic = self.basic.copy()
        after.basic[place] = self.nonbasic[column]
        after.nonbasic = self.nonbasic.copy()
        after.nonbasic[column] = self.basic[place]
        after.rows = []
        after.determinant = pivot
        for row in self.rows:
            if row is pivot_row:
                new = row.copy()
                new[column] = divisor
            else:
                factor = row[column]
                new = [(a * pivot - b * factor) // divisor for a, b in zip(row, pivot_row, strict=True)]
                new[column] = -factor
            after.rows.append(new)
        return after

    def mix(self) -> np.ndarray:
        """The vertex, scaled to add up to 1."""
        weights = {label: row[-1] for label, row in zip(self.basic, self.rows, strict=True)}
        return shares([weights.get(label, 0) for label in self.variables])

    @property
    def work(self) -> float:
        """Roughly what a pivot costs here, in the units of an `Allowance`."""
        return len(self.basic) * len(self.nonbasic) * (1 + self.determinant.bit_length() / 400) ** 2


def best_reply_polytopes(
    payoffs: Sequence[np.ndarray], kind: Callable[[np.ndarray, range, range], Kind]
) -> list[Kind]:
    """Each player's polytope: its own weights, bounded by what the other's actions earn against them.

    Labels number the rows and then the columns. A vertex has the labels that are 0 there: its own actions
    that are not played, and the other's that are best replies. An equilibrium has every label.
    """
    height, width = payoffs[0].shape
    rows = range(height)
    columns = range(height, height + width)
    return [kind(payoffs[1].T, rows, columns), kind(payoffs[0], columns, rows)]
