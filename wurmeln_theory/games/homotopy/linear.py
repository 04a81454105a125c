"""Linear algebra for the small systems of the path, eight rows at a time.

The Gauss-Jordan elimination uses *threshold pivoting* (Duff, Erisman and Reid, *Direct Methods for Sparse Matrices*,
1986): rows are swapped only if the diagonal entry is very small. That is rare, which saves the search.
"""

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory._support.lanes import LANES, largest, load, multiply_add, store, total, without, zeros

# The least that a pivot may be without a search, as a share of the largest entry in its column.
THRESHOLD = 1e-6


@subroutine
def dot(one: np.ndarray, other: np.ndarray) -> float:
    """The inner product of two vectors of whole lanes."""
    sums = zeros(one)
    for at in range(0, len(one), LANES):
        sums += load(one, at) * load(other, at)
    return total(sums)


@subroutine
def maximum_norm(numbers: np.ndarray, first: int, stop: int) -> float:
    """The largest magnitude from `first` up to `stop`, or on to the end of those lanes."""
    magnitudes = zeros(numbers)
    for at in range(first, stop, LANES):
        magnitudes = max(magnitudes, abs(load(numbers, at)))
    return largest(magnitudes)


@subroutine
def _swap_in_best_row(columns: np.ndarray, height: int, size: int, width: int, k: int) -> bool:
    """Bring the largest entry of column k, from row k down, onto the diagonal. Return whether rows were swapped."""
    best = k
    for row in range(k, size):
        if abs(columns[k * height + row]) > abs(columns[k * height + best]):
            best = row
    for column in range(k, width):
        first = column * height
        columns[first + k], columns[first + best] = columns[first + best], columns[first + k]
    return best != k


@subroutine
def eliminate(columns: np.ndarray, height: int, size: int, width: int) -> int:
    """Make a system diagonal in place, and return the sign of its determinant (0 if it is singular).

    `columns` holds `width` columns of `height` numbers: `size` for the unknowns, then the right-hand sides. The first
    `size` rows are equations, and the rest of their lanes is 0. Afterwards unknown k is row k of a right-hand side,
    over the k-th diagonal entry.
    """
    sign = 1
    for k in range(size):
        column = k * height
        diagonal = np.uint64(column + k)
        if abs(columns[diagonal]) <= THRESHOLD * maximum_norm(columns, column, column + size):
            if _swap_in_best_row(columns, height, size, width, k):
                sign = -sign
            if columns[diagonal] == 0:
                return 0
        sign = -sign if columns[diagonal] < 0 else sign
        scale = -1 / columns[diagonal]
        for lane in range(0, size, LANES):
            factors = without(load(columns, column + lane) * scale, k - lane)
            for later in range(k + 1, width):
                entry = columns[np.uint64(later * height + k)]
                at = later * height + lane
                store(columns, at, multiply_add(factors, entry, load(columns, at)))
    return sign
