"""Gauss-Jordan elimination with partial pivoting, for the small systems of the path, eight rows at a time."""

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory.games.homotopy.lanes import LANES, load, store


@subroutine
def eliminate(columns: np.ndarray, height: int, rows: np.ndarray, size: int, width: int) -> int:
    """Solve a system in place, and return the sign of its determinant (0 if it is singular).

    `columns` holds `width` columns of `height` numbers: `size` for the unknowns, then the right-hand sides.
    Only the first `size` of `rows` are equations. They are reordered so that unknown k ends up in row
    ``rows[k]`` of each right-hand side.
    """
    sign = 1
    for k in range(size):
        column = k * height
        best = k
        largest = 0.0
        for candidate in range(k, size):
            magnitude = abs(columns[np.uint64(column + rows[np.uint64(candidate)])])
            if magnitude > largest:
                best = candidate
                largest = magnitude
        if not largest > 0:
            return 0
        row = rows[best]
        rows[best] = rows[k]
        rows[k] = row
        pivot = columns[np.uint64(column + row)]
        swapped = best != k
        if (pivot < 0) != swapped:  # each of the two turns the sign, so both together leave it
            sign = -sign
        inverse = 1 / pivot
        for other in range(column + height, width * height, height):
            factor = columns[np.uint64(other + row)] * inverse
            for lane in range(0, height, LANES):
                reduced = load(columns, other + lane) - factor * load(columns, column + lane)
                store(columns, other + lane, reduced)
            columns[np.uint64(other + row)] = factor
    return sign
