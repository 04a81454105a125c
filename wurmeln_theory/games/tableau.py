"""Exact pivoting between the vertices of a best-reply polytope, in whole numbers."""

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from math import gcd, lcm

import numpy as np

MAX_WORK = 3e7  # of one exact search, in the units of `Tableau.work`: some ten seconds


def whole_numbers(table: np.ndarray) -> list[list[int]]:
    """A matrix of floats or fractions, moved and stretched without rounding into positive whole numbers."""
    exact = [[Fraction(entry) for entry in row] for row in table.tolist()]
    scale = lcm(*{entry.denominator for row in exact for entry in row})
    whole = [[entry.numerator * (scale // entry.denominator) for entry in row] for row in exact]
    least = min(map(min, whole))
    unit = gcd(*(entry - least for row in whole for entry in row)) or 1
    return [[(entry - least) // unit + 1 for entry in row] for row in whole]


def shares(weights: Sequence[int]) -> np.ndarray:
    """Whole weights of any size as a mix, each chance rounded once."""
    total = sum(weights) or 1
    return np.array([weight / total for weight in weights])


class Tableau:
    """A vertex of the polytope ``x >= 0, matrix @ x <= 1``, at first the origin.

    Each variable of `x` and each constraint's slack has a label. Row `r` says that
    ``determinant * basic[r] + rows[r][:-1] @ nonbasic = rows[r][-1]``, and the nonbasic ones are 0.
    """

    def __init__(self, matrix: list[list[int]], variables: Sequence[int], slacks: Sequence[int]) -> None:
        self.variables, self.slacks = variables, slacks
        self.nonbasic, self.basic = list(variables), list(slacks)
        self.rows = [[*row, 1] for row in matrix]
        self.determinant = 1

    def leaving_row(self, column: int) -> int:
        """The row whose variable first falls to 0 as that of `column` grows.

        Ties are broken as if each constraint were loosened by a far smaller amount than the one before.
        With this lexicographic rule no walk can go round in a circle.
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
        least, best = places[:1], self.rows[places[0]]
        for place in places[1:]:
            row = self.rows[place]
            difference = row[top] * best[bottom] - best[top] * row[bottom]
            if difference < 0:
                least, best = [place], row
            elif difference == 0:
                least.append(place)
        return least

    def pivoted(self, place: int, column: int) -> "Tableau":
        """The neighbour at which `column` is basic and the row at `place` is not. Every division is exact."""
        pivot_row, divisor = self.rows[place], self.determinant
        pivot = pivot_row[column]
        after = copy(self)
        after.rows, after.determinant = [], pivot
        for row in self.rows:
            if row is pivot_row:
                new = row.copy()
                new[column] = divisor
            else:
                factor = row[column]
                new = [(a * pivot - b * factor) // divisor for a, b in zip(row, pivot_row, strict=True)]
                new[column] = -factor
            after.rows.append(new)
        after.basic, after.nonbasic = self.basic.copy(), self.nonbasic.copy()
        after.basic[place], after.nonbasic[column] = self.nonbasic[column], self.basic[place]
        return after

    def entering(self, label: int) -> tuple["Tableau", int]:
        """The neighbour at which `label` is basic, and the label that left."""
        column = self.nonbasic.index(label)
        place = self.leaving_row(column)
        return self.pivoted(place, column), self.basic[place]

    def mix(self) -> np.ndarray:
        """The vertex, scaled to add up to 1."""
        weights = {label: row[-1] for label, row in zip(self.basic, self.rows, strict=True)}
        return shares([weights.get(label, 0) for label in self.variables])

    @property
    def work(self) -> float:
        """Roughly what a pivot costs here. Counting this bounds a search alike on every machine."""
        return len(self.basic) * len(self.nonbasic) * (1 + self.determinant.bit_length() / 400) ** 2


def best_reply_polytopes(payoffs: Sequence[np.ndarray]) -> list[Tableau]:
    """Each player's polytope: its own weights, bounded by what the other's actions earn against them.

    Labels number the rows and then the columns. A vertex has the labels that are 0 there: its own actions
    that are not played, and the other's that are best replies. An equilibrium has every label.
    """
    height, width = payoffs[0].shape
    rows, columns = range(height), range(height, height + width)
    return [
        Tableau(whole_numbers(payoffs[1].T), rows, columns),
        Tableau(whole_numbers(payoffs[0]), columns, rows),
    ]
