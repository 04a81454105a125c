"""Three models of a bidder, fitted to many players at once. Counts and chances go by [player, cell]."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.interpolate import make_interp_spline
from scipy.optimize.elementwise import find_minimum, find_root
from scipy.special import log_softmax

from wurmeln_theory.logs.logit_path import PRECISIONS, logit_log_chances
from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.fitted import MAX_LEVEL, MAX_PRECISION
from wurmeln_theory.strategies.ordinary import level_k_thinker, uniform

# A 95% interval holds the parameters whose log-likelihood is this close to the best (Wilks's theorem).
DROP = 1.9207
TINY = 1e-30  # in place of a chance of 0, whose logarithm would spoil every sum
HABIT_PRIOR = 6  # imaginary bids by an ordinary player, added to a player's own
GRID = np.array([0, *np.linspace(1e-3, 1 - 1e-6, 160) ** 2, 1])  # as shares of a parameter's range


class Curve(NamedTuple):
    """A model with one parameter, which lies from 0 to `top`."""

    log_chances: Callable[[np.ndarray], np.ndarray]  # by [value of the parameter, cell]
    top: float

    def likelihood(self, counts: np.ndarray, values: np.ndarray) -> np.ndarray:
        return (counts * self.log_chances(values)).sum(axis=-1)

    def likeliest(self, counts: np.ndarray) -> np.ndarray:
        """Each player's maximum-likelihood value: the best of a grid, and then the peak beside it."""
        grid = self.top * GRID
        best = (counts @ self.log_chances(grid).T).argmax(axis=1)
        middle = best.clip(1, len(grid) - 2)
        peak = find_minimum(
            lambda value, player: -self.likelihood(counts[player], value),
            (grid[middle - 1], grid[middle], grid[middle + 1]),
            args=(np.arange(len(counts)),),
            tolerances={"xatol": 1e-4},
        )
        return np.where(peak.success & (best == middle), peak.x, grid[best])

    def interval(self, counts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """The two ends of the 95% likelihood intervals round the likeliest `values`. They span any second peak."""
        grid = self.top * GRID
        least = self.likelihood(counts, values) - DROP
        inside = np.where(counts @ self.log_chances(grid).T >= least[:, None], grid, values[:, None])
        low = np.minimum(inside.min(axis=1), values)
        high = np.maximum(inside.max(axis=1), values)
        below = grid.take(grid.searchsorted(low) - 1, mode="clip")
        above = grid.take(grid.searchsorted(high, "right"), mode="clip")
        ends = find_root(
            lambda value, player: self.likelihood(counts[player], value) - least[player],
            (np.append(below, high), np.append(low, above)),
            args=(np.tile(np.arange(len(counts)), 2),),
            tolerances={"xatol": 1e-4},
        )
        return np.where(ends.success, ends.x, np.append(low, high)).reshape(2, -1)  # else it reaches the edge


def logit_curve(situations: Situations) -> Curve:
    """The logit equilibrium of the one-turn game, by its precision."""
    solved = np.stack([logit_log_chances(*example) for example in situations.examples()], axis=1)
    line = make_interp_spline(PRECISIONS, solved, k=1)
    return Curve(
        lambda precision: log_softmax(line(precision), -1).reshape(-1, solved[0].size), MAX_PRECISION
    )


def level_curves(situations: Situations) -> list[Curve]:
    """For each level from 1 up: its thinker, by the chance that it bids evenly instead."""
    even = situations.mixes(uniform).ravel()

    def log_chances(sharp: np.ndarray, noise: np.ndarray) -> np.ndarray:
        return np.log(sharp + noise[:, None] * (even - sharp) + TINY)

    levels = [situations.mixes(partial(level_k_thinker, k=k)).ravel() for k in range(1, MAX_LEVEL + 1)]
    return [Curve(partial(log_chances, sharp), 1) for sharp in levels]


class Habits(NamedTuple):
    mixes: np.ndarray  # [player, face] when nothing is locked
    trials: np.ndarray  # [player, face] about how many bids each chance rests on


def fit_habits(counts: np.ndarray, legal: np.ndarray, usual: np.ndarray) -> Habits:
    """The likeliest mix, shrunk towards the `usual` one. A locked face's share goes to the others in proportion.

    That is Luce's choice model, fitted by minorisation-maximisation (Hunter, 2004).
    """
    counts = counts.reshape(len(counts), len(legal), len(FACES))
    bids = counts.sum(axis=2)
    by_face = counts.sum(axis=1) + HABIT_PRIOR * usual
    mixes = by_face / by_face.sum(axis=1, keepdims=True)
    for _ in range(60):  # each round raises the likelihood
        trials = bids / (mixes @ legal.T) @ legal + HABIT_PRIOR
        mixes = by_face / trials
        mixes /= mixes.sum(axis=1, keepdims=True)
    return Habits(mixes, np.minimum(trials, bids @ legal + HABIT_PRIOR))
