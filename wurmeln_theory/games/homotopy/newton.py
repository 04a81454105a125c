"""The corrector: one Newton step for the equations of the path.

Each action has a chance p, and a slack s: how far its worth falls short of a level v that the player sets.

    worth + s = v        p * s = mu * prior        sum of p = 1

With `mu` left free there is one unknown more than there are equations, so the Newton steps form a line. The
point of that line nearest to where we stand corrects our error, and its direction is the tangent of the path.
(This is the Moore-Penrose step: Allgower and Georg, *Numerical Continuation Methods*, 1990.)
"""

from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory.games.homotopy.expectation import Arena, aligned, evaluate
from wurmeln_theory.games.homotopy.lanes import LANES, load, store
from wurmeln_theory.games.homotopy.linear import eliminate


class Newton(NamedTuple):
    """A point near the path, and the line of Newton steps from it.

    Steps are relative: ``[0, k]`` is the change in p over p, and ``[1, k]`` the change in s over s, for the
    k-th *live* slot. Live slots are the legal actions of the leaders.
    """

    live: np.ndarray  # [k] the slot
    prior: np.ndarray  # [slot] 0 for an action that is not legal
    slack: np.ndarray  # [slot]
    correction: np.ndarray  # [2, k]
    tangent: np.ndarray  # [2, k] as mu rises by its own size
    slopes: np.ndarray  # the derivatives that `evaluate` sets
    columns: np.ndarray  # the linear system, as `eliminate` takes it
    rows: np.ndarray  # the slots whose equations are solved
    unknowns: np.ndarray  # the same slots, in the order of the columns
    anchor: np.ndarray  # [player] the likeliest action. Its chance is what the others leave
    change: np.ndarray  # [2, slot] the change in p that aims at mu = 0, and what each mu adds to it

    @classmethod
    def empty(cls, arena: Arena) -> "Newton":
        """Room for the steps of a game of the arena's shape."""
        slots = int(arena.start[-1])
        return cls(
            live=np.zeros(slots, np.int64),
            prior=aligned(slots),
            slack=aligned(slots),
            correction=np.zeros((2, slots)),
            tangent=np.zeros((2, slots)),
            slopes=aligned(2 * slots**2),
            columns=aligned(slots * (slots + 2)),
            rows=np.zeros(slots, np.int64),
            unknowns=np.zeros(slots, np.int64),
            anchor=np.zeros(slots, np.int64),
            change=np.zeros((2, slots)),
        )


@subroutine
def _assemble(arena: Arena, newton: Newton, live: int, mu: float) -> int:
    """Write the linear system into `columns` and return its size.

    Taking each anchor's row from its player's other rows removes v. Taking its column from the player's other
    columns keeps the sum of p at 1.
    """
    slots = arena.start[-1]
    slopes = newton.slopes
    columns = newton.columns
    for k in range(live):
        slot = newton.live[k]
        slopes[slot * slots + slot] -= newton.slack[slot] / arena.mix[slot]
    size = 0
    for player in range(len(arena.counts)):
        first = arena.start[player]
        anchor = first
        for slot in range(first, first + arena.counts[player]):
            anchor = slot if arena.mix[slot] > arena.mix[anchor] else anchor
        newton.anchor[player] = anchor
        if arena.leader[player] != player:
            continue
        for slot in range(first, arena.start[player + 1]):
            if newton.prior[slot] > 0 and slot != anchor:
                newton.rows[size] = newton.unknowns[size] = slot
                for lane in range(0, slots, LANES):
                    difference = load(slopes, anchor * slots + lane) - load(slopes, slot * slots + lane)
                    store(columns, size * slots + lane, difference)
                size += 1
    for lane in range(0, slots, LANES):
        store(columns, size * slots + lane, load(arena.worth, lane))
        store(columns, (size + 1) * slots + lane, mu * load(newton.prior, lane) / load(arena.mix, lane))
    for player in range(len(arena.counts)):
        for column in range(0, (size + 2) * slots, slots):
            level = columns[np.uint64(column + newton.anchor[player])]
            for lane in range(arena.start[player], arena.start[player + 1], LANES):
                store(columns, column + lane, load(columns, column + lane) - level)
    return size


@subroutine
def linearise(arena: Arena, newton: Newton, weighted: bool, live: int) -> tuple[int, float, float, float]:
    """Set the correction and the tangent at the present point.

    Return the sign of the determinant, which tells whether mu falls (1) or rises (-1) along the path here;
    the present mu; the corrected mu as a multiple of it; and the largest entry of the correction.
    """
    slots = arena.start[-1]
    mu = 0.0
    for k in range(live):
        slot = newton.live[k]
        mu += arena.mix[slot] * newton.slack[slot] / newton.prior[slot] / live
    evaluate(arena, weighted, newton.slopes)
    size = _assemble(arena, newton, live, mu)
    sign = eliminate(newton.columns, slots, newton.rows, size, size + 2)

    player = 0
    for each in range(len(arena.counts)):
        newton.change[0, newton.anchor[each]] = newton.change[1, newton.anchor[each]] = 0.0
    for k in range(size):
        slot = newton.unknowns[k]
        while slot >= arena.start[player + 1]:
            player += 1
        for side in range(2):
            change = newton.columns[(size + side) * slots + newton.rows[k]]
            newton.change[side, slot] = change
            newton.change[side, newton.anchor[player]] -= change

    correction = newton.correction
    tangent = newton.tangent
    along = length = 0.0
    for k in range(live):
        slot = newton.live[k]
        inverse = 1 / arena.mix[slot]
        correction[0, k] = newton.change[0, slot] * inverse
        tangent[0, k] = newton.change[1, slot] * inverse
        correction[1, k] = -1 - correction[0, k]
        tangent[1, k] = mu * newton.prior[slot] * inverse / newton.slack[slot] - tangent[0, k]
        along += correction[0, k] * tangent[0, k] + correction[1, k] * tangent[1, k]
        length += tangent[0, k] ** 2 + tangent[1, k] ** 2
    nearest = -along / length
    error = 0.0
    for k in range(live):
        correction[0, k] += nearest * tangent[0, k]
        correction[1, k] += nearest * tangent[1, k]
        error = max(error, max(abs(correction[0, k]), abs(correction[1, k])))
    return sign, mu, nearest, error
