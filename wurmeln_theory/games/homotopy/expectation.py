"""What each action is worth against the others' mixes, and how that changes with them.

All mixes lie in one flat array, in which each player has a block of *slots* padded to whole lanes. Payoffs are
laid out to match: for each player and each profile of the others, the player's own actions side by side.

A game may weight its profiles. An action is then worth ``E[weight * payoff] / E[weight]``, which is how a
profile that is merely replayed drops out of the reckoning.

An index in an inner loop is cast to an unsigned integer, so that numba leaves out its test for a negative one.
"""

from collections.abc import Sequence
from math import ceil, prod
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
        """The arena for a game with these numbers of actions. Its payoffs are all 0, and no players are alike."""
        widths = [ceil(count / LANES) * LANES for count in counts]
        others = [prod(counts) // count for count in counts]
        start = np.cumsum([0, *widths])
        offset = np.cumsum([0, *np.multiply(widths, others)])
        scratch = len(counts) * max(others)
        return cls(
            counts=np.array(counts),
            start=start,
            offset=offset,
            leader=np.arange(len(counts)),
            payoffs=aligned(offset[-1]),
            weights=aligned(offset[-1]),
            mix=aligned(start[-1]),
            worth=aligned(start[-1]),
            weight=aligned(start[-1]),
            partial=aligned(scratch * LANES),
            chance=aligned(scratch),
        )


def lay_out(payoffs: np.ndarray) -> np.ndarray:
    """Put an array [player, action of 0, action of 1, ...] in the order of an arena's payoffs."""
    blocks = []
    for player, own in enumerate(payoffs):
        rows = np.moveaxis(own, player, -1).reshape(-1, own.shape[player])
        padded = np.pad(rows, [(0, 0), (0, -rows.shape[1] % LANES)], mode="edge")
        blocks.append(padded.reshape(len(rows), -1, LANES).swapaxes(0, 1).ravel())
    return np.concatenate(blocks)


@subroutine
def _profile_chances(arena: Arena, player: int) -> int:
    """List the chance of each profile of the last one, the last two, ... of the others, but not of all.

    Return where the longest list begins.
    """
    arena.chance[0] = 1.0
    at = 0
    size = 1
    first_other = 1 if player == 0 else 0
    for other in range(len(arena.counts) - 1, first_other, -1):
        if other != player:
            for action in range(arena.counts[other]):
                chance = arena.mix[arena.start[other] + action]
                to = at + size + action * size
                for k in range(size):
                    arena.chance[np.uint64(to + k)] = chance * arena.chance[np.uint64(at + k)]
            at += size
            size *= arena.counts[other]
    return at


@subroutine
def _average(arena: Arena, table: np.ndarray, player: int, means: np.ndarray, slopes: np.ndarray) -> None:
    """Average one player's part of `table` over the others, one after another, into `means`.

    Unless `slopes` is empty, add to it how each mean changes with each other slot, by [other slot, own slot].
    """
    slots = arena.start[-1]
    profiles = 1
    for other in range(len(arena.counts)):
        if other != player:
            profiles *= arena.counts[other]
    longest = _profile_chances(arena, player) if len(slopes) else 0
    for own in range(arena.start[player], arena.start[player + 1], LANES):
        # Each pass averages one player out of `source[at:]`, and leaves `rest` profiles in `arena.partial[to:]`.
        source = table
        at = arena.offset[player] + (own - arena.start[player]) * profiles
        to = 0
        rest = profiles
        chances = longest
        for other in range(len(arena.counts)):
            if other == player:
                continue
            count = arena.counts[other]
            first = arena.start[other]
            rest = int(np.uint32(rest) // np.uint32(count))
            if to > 0:
                chances -= rest
            for k in range(rest):
                store(arena.partial, to + k * LANES, 0.0)
            for action in range(count):
                chance = arena.mix[np.uint64(first + action)]
                slab = at + action * rest * LANES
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
            source = arena.partial
            at = to
            to += rest * LANES
        store(means, own, load(source, at))


@subroutine
def _mass_of_others(arena: Arena, player: int) -> float:
    """The total chance of the others' profiles. It is 1 on the path, but not quite 1 once mixes are rounded."""
    mass = 1.0
    for other in range(len(arena.counts)):
        total = 0.0
        for slot in range(arena.start[other], arena.start[other] + arena.counts[other]):
            total += arena.mix[np.uint64(slot)]
        if other != player:
            mass *= total
    return mass


@subroutine
def evaluate(arena: Arena, weighted: bool, slopes: np.ndarray) -> None:
    """Set the `worth` and `weight` of every action. `slopes` is empty, or has room for two square matrices.

    The first of them gets the derivative of each leader's worths by each leader's mix, one column a slot.
    """
    slots = arena.start[-1]
    square = len(slopes) // 2
    parts = 2 if weighted else 1  # the payoffs, and then the weights
    for cell in range(0, parts * square, LANES):
        store(slopes, cell, 0.0)
    for player in range(len(arena.counts)):
        first = arena.start[player]
        stop = arena.start[player + 1]
        if arena.leader[player] != player:
            behind = first - arena.start[arena.leader[player]]
            for own in range(first, stop, LANES):
                store(arena.worth, own, load(arena.worth, own - behind))
                store(arena.weight, own, load(arena.weight, own - behind))
            continue
        for part in range(parts):
            table = arena.weights if part else arena.payoffs
            means = arena.weight if part else arena.worth
            _average(arena, table, player, means, slopes[part * square : (part + 1) * square])
        for own in range(first, stop, LANES):
            if not weighted:
                store(arena.weight, own, 1.0 if square else _mass_of_others(arena, player))
            weight = load(arena.weight, own)
            worth = load(arena.worth, own) / weight
            store(arena.worth, own, worth)
            if weighted:
                for cell in range(own, square, slots):  # the quotient rule
                    store(slopes, cell, (load(slopes, cell) - worth * load(slopes, square + cell)) / weight)


@subroutine
def value(arena: Arena, player: int, mix: np.ndarray) -> float:
    """What a player gets from its part of `mix`, at the worths that `evaluate` last set."""
    total = weight = 0.0
    for slot in range(arena.start[player], arena.start[player] + arena.counts[player]):
        total += mix[slot] * arena.weight[slot] * arena.worth[slot]
        weight += mix[slot] * arena.weight[slot]
    return total / weight
