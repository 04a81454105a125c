"""What each action is worth against the others' mixes, and how that changes with them.

An index in an inner loop is cast to an unsigned integer, so that numba leaves out its test for a negative one.
"""

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory._support.lanes import (
    LANES,
    ROWS,
    as_column,
    load,
    load_block,
    multiply_add,
    store,
    store_block,
    total,
    weighted_sum,
    zeros,
)
from wurmeln_theory.games.homotopy.arena import Arena


@subroutine
def _profile_chances(arena: Arena, player: int) -> int:
    """List the chance of each profile of none of the others, of the first, of the first two, ... but not of all.

    Return where the lists end.
    """
    others = arena.others[player]
    profiles = arena.profiles[player]
    arena.chance[0] = 1.0
    end = 1
    for k in range(len(others) - 1):
        other = np.uint64(others[k])
        count = arena.counts[other]
        # The last actions spill over into the next profile's place, so they are written first.
        for action in range((count - 1) // LANES * LANES, -1, -LANES):
            mix = load(arena.mix, arena.start[other] + action)
            for profile in range(0, profiles[k], ROWS):
                block = as_column(load(arena.chance, end - profiles[k] + profile)) * mix
                store_block(arena.chance, end + profile * count + action, count, block)
        end += profiles[k + 1]
    return end


@subroutine
def _average(arena: Arena, table: np.ndarray, player: int, means: np.ndarray, slopes: np.ndarray) -> None:
    """Average one player's part of `table` over the others, from the last to the first, into `means`.

    Unless `slopes` is empty, add to it how each mean changes with each other slot, by [other slot, own slot].
    The slope of an action that is never played is not reliable, as its profiles may be skipped.
    """
    slots = len(arena.mix)
    others = arena.others[player]
    profiles = arena.profiles[player]
    end = _profile_chances(arena, player)
    for own in range(arena.start[player], arena.start[player + 1], LANES):
        # Each pass averages one player out of `source[at:]`, and leaves `rest` profiles in `arena.partial[to:]`.
        source = table
        at = player * arena.cells + own - arena.start[player]
        stride = arena.counts[player]
        to = 0
        chances = end
        for k in range(len(others) - 1, -1, -1):
            other = np.uint64(others[np.uint64(k)])
            count = arena.counts[other]
            rest = profiles[np.uint64(k)]
            chances -= rest
            action = 0
            while action < count:  # a block of the other's actions at a time
                mix = as_column(load(arena.mix, arena.start[other] + action))
                slope = as_column(zeros(table))
                for profile in range(rest):
                    mean = load(arena.partial, to + profile * LANES) if action else zeros(table)
                    chance = arena.chance[np.uint64(chances + profile)]
                    if chance > 0:
                        block = load_block(source, at + (profile * count + action) * stride, stride)
                        mean = weighted_sum(block, mix, mean)
                        slope = multiply_add(block, chance, slope)
                    store(arena.partial, to + profile * LANES, mean)
                if len(slopes):
                    cell = (arena.start[np.uint64(arena.leader[other])] + action) * slots + own
                    store_block(slopes, cell, slots, load_block(slopes, cell, slots) + slope)
                action += ROWS
            source = arena.partial
            at = to
            stride = LANES
            to += rest * LANES
        store(means, own, load(source, at))


@subroutine
def _mass_of_others(arena: Arena, player: int) -> float:
    """The total chance of the others' profiles. It is 1 on the path, but not quite 1 once mixes are rounded."""
    mass = 1.0
    for other in arena.others[player]:
        chances = zeros(arena.mix)
        for slot in range(arena.start[other], arena.start[other + 1], LANES):
            chances += load(arena.mix, slot)
        mass *= total(chances)
    return mass


@subroutine
def evaluate(arena: Arena, weighted: bool, slopes: np.ndarray) -> None:
    """Set the `worth` and `weight` of every action. `slopes` is empty, or has room for two square matrices.

    The first of them gets the derivative of each leader's worths by each leader's mix, one column a slot.
    """
    slots = len(arena.mix)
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
    paid = 0.0
    weight = 0.0
    for slot in range(arena.start[player], arena.start[player] + arena.counts[player]):
        paid += mix[slot] * arena.weight[slot] * arena.worth[slot]
        weight += mix[slot] * arena.weight[slot]
    return paid / weight
