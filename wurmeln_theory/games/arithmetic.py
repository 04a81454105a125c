"""Arithmetic on bare payoff arrays, indexed [player][action of 0][action of 1]..."""

from collections.abc import Sequence

import numpy as np

Mixes = Sequence[np.ndarray]


def averaged(table: np.ndarray, mixes: Mixes, *kept: int) -> np.ndarray:
    """One player's `table`, averaged over the mixes of all seats but the `kept`, whose axes stay in order."""
    for seat in reversed(range(len(mixes))):
        if seat not in kept:
            table = table.transpose(*range(seat), *range(seat + 1, table.ndim), seat) @ mixes[seat]
    return table


def unit_range(table: np.ndarray) -> np.ndarray:
    """`table` moved and stretched to run from 0 to 1. It is all 0 if its entries are equal."""
    moved = table - table.min()
    return moved / (moved.max() or 1.0)


def shortfalls(payoffs: np.ndarray) -> np.ndarray:
    """Each payoff less the best that its player could get against the same actions of the others.

    This game has the same best replies, and no offset to drown the differences that decide them.
    """
    return np.array([table - table.max(axis=seat, keepdims=True) for seat, table in enumerate(payoffs)])


def is_pure_equilibrium(payoffs: np.ndarray, tolerance: float = 0) -> np.ndarray:
    """For each profile, whether nobody gains more than the `tolerance` by another action."""
    return np.all(-shortfalls(payoffs) <= tolerance, axis=0)


def unit_shortfalls(payoffs: np.ndarray) -> np.ndarray:
    """The shortfalls, each player's stretched to run from -1 to 0."""
    return np.array([table / (-table.min() or 1.0) for table in shortfalls(payoffs)])


def regrets(payoffs: np.ndarray, mixes: Mixes) -> np.ndarray:
    """What each player would gain by changing to a best reply."""
    values = [averaged(table, mixes, seat) for seat, table in enumerate(shortfalls(payoffs))]
    return np.array([(value.max() - value) @ mix for value, mix in zip(values, mixes, strict=True)])


def even_mix(count: int) -> np.ndarray:
    """The same chance for each of `count` actions."""
    return np.full(count, 1 / count)


def row_shares(weights: np.ndarray) -> np.ndarray:
    """Each of many short rows of positive float32 weights, as shares that add up to 1.

    A matrix product adds up short rows far quicker than `sum`. With five columns, BLAS now and then reports an invalid
    value although every weight is finite.
    """
    with np.errstate(invalid="ignore"):
        totals = weights @ np.ones((weights.shape[1], 1), np.float32)
    return weights / totals


def as_mix(weights: np.ndarray) -> np.ndarray:
    """Weights as shares that add up to 1, less any rounding below 0. They are even if none is positive."""
    weights = np.where(np.isfinite(weights) & (weights > 0), weights, 0.0)
    total = weights.sum()
    return weights / total if 0 < total < np.inf else even_mix(len(weights))
