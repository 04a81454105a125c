"""A game in the form that kernels take.

All mixes lie in one flat array, in which each player has a run of *slots*, padded to whole lanes. Payoffs lie in
another: for each player and each profile of the others, the player's own actions side by side.

A game may weight its profiles. An action is then worth ``E[weight * payoff] / E[weight]``, which is how a
profile that is merely replayed drops out of the reckoning.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory._support.lanes import LANES, ROWS, load, store
from wurmeln_theory._support.records import record

CACHE_LINE = 64  # bytes


def aligned(size: int, precision: type = np.float64) -> np.ndarray:
    """Zeros that begin on a cache line, so that no lanes straddle two."""
    memory: np.ndarray = np.zeros(size + CACHE_LINE, precision)
    skip = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[skip : skip + size]


def _rounded_up(count: int, unit: int) -> int:
    return ceil(count / unit) * unit


@record
class Arena(NamedTuple):
    """A game, with the room that kernels need to evaluate it."""

    counts: np.ndarray  # [player] the number of actions
    start: np.ndarray  # [player] the first slot; the last entry is the number of slots
    others: np.ndarray  # [player, k] the k-th of the other players
    profiles: np.ndarray  # [player, k] the number of profiles of the first k of them
    leader: np.ndarray  # [player] the first player who is interchangeable with it, and whose mix it shares
    cells: int  # the payoffs of one player
    payoffs: np.ndarray  # times their weights, if the game is weighted
    weights: np.ndarray  # laid out like the payoffs
    mix: np.ndarray  # [slot]
    worth: np.ndarray  # [slot] set by `evaluate`
    weight: np.ndarray  # [slot] the expected weight of each action, set by `evaluate`
    partial: np.ndarray  # payoffs with some of the players averaged out
    chance: np.ndarray  # the chance of each profile of the players who are not

    @classmethod
    def empty(cls, counts: Sequence[int]) -> "Arena":
        """The arena for a game with these numbers of actions. Its payoffs are all 0, and no players are alike."""
        players = range(len(counts))
        widths = [_rounded_up(_rounded_up(count, ROWS), LANES) for count in counts]
        others = [[other for other in players if other != player] for player in players]
        profiles = [[1, *accumulate([counts[other] for other in own], mul)] for own in others]
        listed = max(sum(own[:-1]) for own in profiles)
        spare = (ROWS + 1) * max(widths)  # a block may reach this far past the last entry
        return cls(
            counts=np.array(counts),
            start=np.array([0, *accumulate(widths)]),
            others=np.array(others),
            profiles=np.array(profiles),
            leader=np.array(players),
            cells=prod(counts),
            payoffs=aligned(len(counts) * prod(counts) + spare),
            weights=aligned(len(counts) * prod(counts) + spare),
            mix=aligned(sum(widths)),
            worth=aligned(sum(widths)),
            weight=aligned(sum(widths)),
            partial=aligned(listed * LANES + spare),
            chance=aligned(listed + spare),
        )

    def sketch(self, precision: type) -> "Arena":
        """An arena that shares this one's mixes and worths, for `draw_sketch` to fill.

        The path is followed in the sketch, where single precision halves the work. Its end is checked in the arena.
        """
        sketch = self._replace(
            payoffs=aligned(len(self.payoffs), precision),
            weights=aligned(len(self.weights), precision),
            partial=aligned(len(self.partial), precision),
            chance=aligned(len(self.chance), precision),
        )
        sketch.weights[:] = self.weights
        return sketch


def lay_out(payoffs: np.ndarray) -> np.ndarray:
    """Put an array [player, action of 0, action of 1, ...] in the order of an arena's payoffs."""
    return np.concatenate([np.moveaxis(own, player, -1).ravel() for player, own in enumerate(payoffs)])


@subroutine
def draw_sketch(arena: Arena, sketch: Arena, weighted: bool) -> None:
    """Copy the payoffs, each less the best that its player could get against the same profile of the others.

    That changes no best reply, and keeps the small differences from being rounded away. With weights it would
    change them, so a weighted game is copied as it is.
    """
    row = 0
    for count in arena.counts:
        stop = row + arena.cells
        while row < stop:
            best = arena.payoffs[np.uint64(row)]
            for cell in range(row + 1, row + count):
                best = max(best, arena.payoffs[np.uint64(cell)])
            for cell in range(row, row + count, LANES):  # what spills over is overwritten with the next row
                store(sketch.payoffs, cell, load(arena.payoffs, cell) - (0.0 if weighted else best))
            row += count
