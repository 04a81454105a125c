"""What each action is worth against the others' mixes, and how that changes with them.

All mixes lie in one flat array, in which each player has a block of *slots* padded to whole lanes. Payoffs are
laid out to match: for each player and each profile of the others, the player's own actions side by side.

A game may weight its profiles. An action is then worth ``E[weight * payoff] / E[weight]``, which is how a
profile that is merely replayed drops out of the reckoning.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory.games.homotopy.lanes import LANES, load, store, zeros


def aligned(size: int) -> np.ndarray:
    """Zeros that begin on a cache line, so that no lanes straddle two."""
    memory = np.zeros(size + LANES)
    skip = -memory.ctypes.data // memory.itemsize % LANES
    return memory[skip : skip + size]


class Arena(NamedTuple):
    """A game in the form that kernels take, with the room that they need to evaluate it."""

    counts: np.ndarray  # [player] the number of actions
    start: np.ndarray  # [player] the first slot; the last entry is the number of slots
    offset: np.ndarray  # [player] where its payoffs begin
    leader: np.ndarray  # [player] the first player who is interchangeable with it, and whose mix it shares
    payoffs: np.ndarray  # times their weights, if the game is weighted
    weights: np.ndarray  # laid out like the payoffs
    mix: np.ndarray  # [slot]
    worth: np.ndarray  # [slot] set by `evaluate`
    weight: np.ndarray  # [slot] the expected weight of each action, set by `evaluate`
    partial: np.ndarray  # payoffs with some of the players averaged out
    chance: np.ndarray  # the chance of each profile of the players who are not

    @classmethod
    def empty(cls, counts: Sequence[int]) -> "Arena":
        widths = [-(-count // LANES) * LANES for count in counts]
        others = [prod(counts) // count for count in counts]
        start, offset = np.cumsum([0, *widths]), np.cumsum([0, *np.multiply(widths, others)])
        scratch = len(counts) * max(others)
        sizes = [offset[-1]] * 2 + [start[-1]] * 3 + [scratch * LANES, scratch]
        return cls(np.array(counts), start, offset, np.arange(len(counts)), *map(aligned, sizes))


def lay_out(payoffs: np.ndarray) -> np.ndarray:
    """Put an array [player, action of 0, action of 1, ...] in the order of an arena's payoffs."""
    blocks = []
    for player, own in enumerate(payoffs):
        rows = np.moveaxis(own, player, -1).reshape(-1, own.shape[player])
        padded = np.pad(rows, [(0, 0), (0, -rows.shape[1] % LANES)], mode="edge")
        blocks.append(padded.reshape(len(rows), -1, LANES).swapaxes(0, 1).ravel())
    return np.concatenate(blocks)


@subroutine
def _profile_chances(arena: Arena, player: int) -> tuple[int, int]:
    """List the chance of each profile of the last one, the last two, ... of the others, but not of all.

    Return where the longest list begins, and its length.
    """
    arena.chance[0] = 1.0
    at, size = 0, 1
    for other in range(len(arena.counts) - 1, 1 if player == 0 else 0, -1):
        if other != player:
            for action in range(arena.counts[other]):
                chance = arena.mix[arena.start[other] + action]
                for k in range(size):
                    arena.chance[np.uint64(at + size + action * size + k)] = (
                        chance * arena.chance[np.uint64(at + k)]
                    )
            at, size = at + size, size * arena.counts[other]
    return at, size


@subroutine
def _average(arena: Arena, table: np.ndarray, player: int, means: np.ndarray, slopes: np.ndarray) -> None:
    """Average one player's part of `table` over the others, one after another, into `means`.

    Unless `slopes` is empty, add to it how each mean changes with each other slot, by [other slot, own slot].
    """
    slots, profiles = arena.start[-1], 1
    for other in range(len(arena.counts)):
        profiles *= 1 if other == player else arena.counts[other]
    longest = _profile_chances(arena, player) if len(slopes) else (0, 1)
    for own in range(arena.start[player], arena.start[player + 1], LANES):
        source, at = table, arena.offset[player] + (own - arena.start[player]) * profiles
        to, chances, rest = 0, longest[0], profiles
        for other in range(len(arena.counts)):
            if other == player:
                continue
            count, first = arena.counts[other], arena.start[other]
            rest = int(np.uint32(rest) // np.uint32(count))
            chances -= rest if to else 0
            for k in range(rest):
                store(arena.partial, to + k * LANES, 0.0)
            for action in range(count):
                chance, slab = arena.mix[np.uint64(first + action)], at + action * rest * LANES
                if chance == 0:  # never played, so its slope is of no use either
                    continue
                cell = (arena.start[arena.leader[other]] + action) * slots + own
                slope = load(slopes, cell) if len(slopes) else zeros()
                for k in range(rest):
                    entry = load(source, slab + k * LANES)
                    store(arena.partial, to + k * LANES, load(arena.partial, to + k * LANES) + chance * entry)
                    if len(slopes):
                        slope = slope + arena.chance[np.uint64(chances + k)] * entry
                if len(slopes):
                    store(slopes, cell, slope)
            source, at, to = arena.partial, to, to + rest * LANES
        store(means, own, load(source, at))


@subroutine
def _mass_of_others(arena: Arena, player: int) -> float:
    """The total chance of the others' profiles. It is 1 on the path, but not quite 1 once mixes are rounded."""
    mass = 1.0
    for other in range(len(arena.counts)):
        total = 0.0
        for slot in range(arena.start[other], arena.start[other] + arena.counts[other]):
            total += arena.mix[np.uint64(slot)]
        mass *= 1.0 if other == player else total
    return mass


@subroutine
def evaluate(arena: Arena, weighted: bool, slopes: np.ndarray) -> None:
    """Set the `worth` and `weight` of every action. `slopes` is empty, or has room for two square matrices.

    The first of them gets the derivative of each leader's worths by each leader's mix, one column a slot.
    """
    slots, square = arena.start[-1], len(slopes) // 2
    for cell in range(0, square * (1 + weighted), LANES):
        store(slopes, cell, 0.0)
    for player in range(len(arena.counts)):
        first, stop = arena.start[player], arena.start[player + 1]
        if arena.leader[player] != player:
            behind = first - arena.start[arena.leader[player]]
            for own in range(first, stop, LANES):
                store(arena.worth, own, load(arena.worth, own - behind))
                store(arena.weight, own, load(arena.weight, own - behind))
            continue
        for part in range(1 + weighted):
            table, means = (arena.weights, arena.weight) if part else (arena.payoffs, arena.worth)
            _average(arena, table, player, means, slopes[part * square : (part + 1) * square])
        for own in range(first, stop, LANES):
            if not weighted:
                store(arena.weight, own, 1.0 if square else _mass_of_others(arena, player))
            weight = load(arena.weight, own)
            worth = load(arena.worth, own) / weight
            store(arena.worth, own, worth)
            for cell in range(own, square * weighted, slots):  # the quotient rule
                store(slopes, cell, (load(slopes, cell) - worth * load(slopes, square + cell)) / weight)


@subroutine
def value(arena: Arena, player: int, mix: np.ndarray) -> float:
    """What a player gets from its part of `mix`, at the worths that `evaluate` last set."""
    total = weight = 0.0
    for slot in range(arena.start[player], arena.start[player] + arena.counts[player]):
        total += mix[slot] * arena.weight[slot] * arena.worth[slot]
        weight += mix[slot] * arena.weight[slot]
    return total / weight
