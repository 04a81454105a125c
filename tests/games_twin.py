"""Slow, plain twins of the game solvers, and seeded hard games. Nothing here imports the package."""

from fractions import Fraction
from itertools import combinations
from math import prod

import numpy as np
from scipy.optimize import linprog

KINDS = ("coin", "tied", "sparse", "zero-sum", "outlier", "near ties", "scaled", "wild")


def hard_game(rng, kind, shape):
    payoffs = rng.integers(0, 2 if kind in ("coin", "near ties") else 3, (len(shape), *shape)).astype(float)
    match kind:
        case "sparse":
            payoffs *= rng.random(payoffs.shape) < 0.2
        case "zero-sum":
            payoffs[-1] = -payoffs[:-1].sum(axis=0)
        case "outlier":
            payoffs.flat[rng.integers(payoffs.size)] = rng.choice([-1, 1]) * 10.0 ** rng.integers(4, 16)
        case "near ties":
            payoffs += rng.random(payoffs.shape) * 10.0 ** -rng.integers(3, 15)
        case "scaled":
            for table in payoffs:
                table[:] = (table + rng.choice([0, 1e6, -1e12])) * 10.0 ** rng.integers(-100, 100)
        case "wild":
            payoffs = rng.normal(size=payoffs.shape) * 10.0 ** rng.integers(-6, 7, payoffs.shape)
    return payoffs


def exact_regrets(payoffs, mixes):
    """Each player's regret, profile by profile in fractions."""
    assert all(min(mix) >= 0 and abs(sum(mix) - 1) < 1e-12 for mix in mixes)
    chances = [[Fraction(chance) / sum(map(Fraction, mix)) for chance in mix] for mix in mixes]
    regrets = []
    for seat, table in enumerate(np.asarray(payoffs, float)):
        worth = [Fraction(0)] * table.shape[seat]
        for profile in np.ndindex(table.shape):
            if weight := prod(chances[other][a] for other, a in enumerate(profile) if other != seat):
                worth[profile[seat]] += weight * Fraction(table[profile])
        regrets.append(float(max(worth) - np.dot(worth, chances[seat])))
    return regrets


def assert_equilibrium(payoffs, mixes, share=1e-9):
    for table, regret in zip(payoffs, exact_regrets(payoffs, mixes), strict=True):
        assert regret <= share * np.ptp(table)


def corners(matrix):
    """The nonzero vertices of x >= 0, matrix @ x <= 1, by trying every square system of small integers."""
    height, width = matrix.shape
    found = {}
    for size in range(1, min(height, width) + 1):
        for rows in combinations(range(height), size):
            for columns in combinations(range(width), size):
                square = matrix[np.ix_(rows, columns)]
                if abs(np.linalg.det(square)) > 0.5:
                    x = np.zeros(width)
                    x[list(columns)] = np.linalg.solve(square, np.ones(size))
                    if x.min() > -1e-9 and (matrix @ x).max() < 1 + 1e-9:
                        found[rounded([x / x.sum()])] = x / x.sum()
    return list(found.values())


def extreme_equilibria(payoffs):
    a, b = payoffs - payoffs.min() + 1
    rows, columns = corners(b.T), corners(a)
    pairs = [(x, y) for x in rows for y in columns]
    return [(x, y) for x, y in pairs if max(a @ y) + max(x @ b) - x @ (a + b) @ y < 1e-9]


def survivors(*tables):
    """The actions that are best replies to some mix of the other's survivors. Tables are [own, other's]."""
    kept = [list(range(len(table))) for table in tables]
    before = None
    while kept != before:
        before = kept.copy()
        for seat, table in enumerate(tables):
            rows = table[:, kept[1 - seat]]
            ones = np.ones((1, rows.shape[1]))
            kept[seat] = [
                action
                for action in kept[seat]
                if linprog(ones[0], rows - rows[action], np.zeros(len(rows)), ones, [1]).success
            ]
    return kept


def correlated_ends(payoffs):
    """The least and the most of each player, from conditions written out profile by profile."""
    profiles = list(np.ndindex(payoffs.shape[1:]))
    rows = [
        [(table[*p[:seat], other, *p[seat + 1 :]] - table[p]) * (p[seat] == told) for p in profiles]
        for seat, table in enumerate(payoffs)
        for told, other in np.ndindex(table.shape[seat], table.shape[seat])
    ]
    conditions = rows, [0] * len(rows), [[1] * len(profiles)], [1]
    return [[sign * linprog(sign * table.ravel(), *conditions).fun for sign in (1, -1)] for table in payoffs]


def rounded(mixes):
    return tuple(np.concatenate(mixes).round(7).tolist())
