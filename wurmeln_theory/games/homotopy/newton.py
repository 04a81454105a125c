"""The corrector: one Newton step for the equations of the path.

Each action has a chance p, and a slack s: how far its worth falls short of a level v that the player sets.

    worth + s = v        p * s = mu * prior        sum of p = 1

With `mu` left free there is one unknown more than there are equations, so the Newton steps form a line. The
point of that line nearest to where we stand corrects our error, and its direction is the tangent of the path.
(This is the Moore-Penrose step: Allgower and Georg, *Numerical Continuation Methods*, 1990.)
"""

from typing import Any, NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory._support.lanes import LANES, load, picked, store, total, zeros
from wurmeln_theory._support.records import record
from wurmeln_theory.games.homotopy.arena import Arena, aligned
from wurmeln_theory.games.homotopy.linear import dot, eliminate, maximum_norm


@record
class Newton(NamedTuple):
    """A point near the path, and the line of Newton steps from it.

    A *step* holds the change in p over p for each slot, and then the change in s over s. Only *live* slots change:
    they are the legal actions of the leaders.
    """

    live: np.ndarray  # [slot] 1 or 0
    prior: np.ndarray  # [slot] 1 where the slot is not live
    slack: np.ndarray  # [slot]
    inverse: np.ndarray  # [slot] 1 / p, or 0 where the slot is not live
    correction: np.ndarray  # a step
    tangent: np.ndarray  # a step, as mu rises by its own size
    slopes: np.ndarray  # the derivatives that `evaluate` sets
    unknowns: np.ndarray  # [k] the slot of the k-th unknown
    anchors: np.ndarray  # [k] the likeliest action of that slot's player. Its chance is what the others leave
    columns: np.ndarray  # the linear system, as `eliminate` takes it
    height: int  # of each of its columns

    @classmethod
    def empty(cls, arena: Arena) -> "Newton":
        """Room for the steps of a game of the arena's shape."""
        slots = len(arena.mix)
        height = slots + LANES
        return cls(
            live=aligned(slots),
            prior=aligned(slots),
            slack=aligned(slots),
            inverse=aligned(slots),
            correction=aligned(2 * slots),
            tangent=aligned(2 * slots),
            slopes=aligned(2 * slots**2),
            unknowns=np.zeros(slots, np.int64),
            anchors=np.zeros(slots, np.int64),
            columns=aligned(height * (slots + 2)),
            height=height,
        )


@subroutine
def _present_mu(arena: Arena, newton: Newton) -> float:
    """The mean of ``p * s / prior``. It sets `inverse` on the way."""
    products = zeros(arena.mix)
    count = zeros(arena.mix)
    for slot in range(0, len(arena.mix), LANES):
        live = load(newton.live, slot)
        mix = load(arena.mix, slot)
        store(newton.inverse, slot, live / (mix + (1.0 - live)))
        products += live * mix * load(newton.slack, slot) / load(newton.prior, slot)
        count += live
    return total(products) / total(count)


@subroutine
def _list_unknowns(arena: Arena, newton: Newton) -> int:
    """List the live slots, but for each player's anchor. Return how many they are."""
    size = 0
    for player in range(len(arena.counts)):
        own = range(np.uint64(arena.start[player]), np.uint64(arena.start[player] + arena.counts[player]))
        anchor = own.start
        likeliest = 0.0
        for slot in own:
            anchor = slot if arena.mix[slot] > likeliest else anchor
            likeliest = max(likeliest, arena.mix[slot])
        for slot in own:
            newton.unknowns[np.uint64(size)] = slot
            newton.anchors[np.uint64(size)] = anchor
            size += (newton.live[slot] > 0) & (slot != anchor)
    return size


@subroutine
def _assemble(arena: Arena, newton: Newton, size: int, mu: float) -> None:
    """Write the linear system, with a row and a column for each unknown.

    Taking the anchor's row from a player's other rows removes v. Taking its column from the others keeps the sum of p
    at 1. Two right-hand sides follow: one aims at mu = 0, and the other gives what each mu adds to that.
    """
    slots = len(arena.mix)
    slopes = newton.slopes
    for slot in range(slots):
        fall = newton.slack[np.uint64(slot)] * newton.inverse[np.uint64(slot)]  # of s, as p rises
        slopes[np.uint64(slot * slots + slot)] -= fall
    row = 0
    while row < size:  # each round writes the rows of the unknowns among eight slots
        first = newton.unknowns[np.uint64(row)] // LANES * LANES
        anchor = newton.anchors[np.uint64(row)]
        for k in range(size):
            plus = newton.anchors[np.uint64(k)] * slots
            minus = newton.unknowns[np.uint64(k)] * slots
            entries = load(slopes, plus + first) - load(slopes, minus + first)
            anchor_entry = slopes[np.uint64(plus + anchor)] - slopes[np.uint64(minus + anchor)]
            _write_rows(newton, row, k, entries - anchor_entry)
        _write_rows(newton, row, size, load(arena.worth, first) - arena.worth[anchor])
        slacks = mu * load(newton.prior, first) * load(newton.inverse, first)
        _write_rows(newton, row, size + 1, slacks - mu * newton.prior[anchor] * newton.inverse[anchor])
        while row < size and newton.unknowns[np.uint64(row)] < first + LANES:
            row += 1
    for k in range(size + 2):
        store(newton.columns, k * newton.height + size, 0.0)


@subroutine
def _write_rows(newton: Newton, row: int, column: int, by_slot: Any) -> None:
    """Pick the unknowns' entries out of some lanes. What spills over is overwritten by the next rows."""
    store(newton.columns, column * newton.height + row, picked(by_slot, newton.unknowns, row))


@subroutine
def _read_steps(newton: Newton, size: int, mu: float) -> None:
    """Turn the system's two solutions, which are changes in p, into steps: one to mu = 0, and the tangent."""
    slots = len(newton.live)
    to_zero = newton.correction
    tangent = newton.tangent
    for slot in range(0, slots, LANES):
        store(to_zero, slot, 0.0)
        store(tangent, slot, 0.0)
    for k in range(size):
        inverse = 1 / newton.columns[np.uint64(k * newton.height + k)]
        for step, column in ((to_zero, size), (tangent, size + 1)):
            change = newton.columns[np.uint64(column * newton.height + k)] * inverse
            step[np.uint64(newton.unknowns[np.uint64(k)])] = change
            step[np.uint64(newton.anchors[np.uint64(k)])] -= change
    for slot in range(0, slots, LANES):
        inverses = load(newton.inverse, slot)
        store(to_zero, slot, load(to_zero, slot) * inverses)
        store(tangent, slot, load(tangent, slot) * inverses)
        product_growth = mu * load(newton.prior, slot) * inverses / load(newton.slack, slot)
        store(to_zero, slots + slot, -1.0 * load(newton.live, slot) - load(to_zero, slot))
        store(tangent, slots + slot, product_growth - load(tangent, slot))


@subroutine
def linearise(arena: Arena, newton: Newton) -> tuple[int, float, float, float]:
    """Set the correction and the tangent at the present point, from the worths and slopes that `evaluate` has set.

    Return the sign of the determinant, which tells whether mu falls (1) or rises (-1) along the path here, or is 0 if
    there is no step; the present mu; the corrected mu as a multiple of it; and the largest entry of the correction.
    """
    mu = _present_mu(arena, newton)
    size = _list_unknowns(arena, newton)
    _assemble(arena, newton, size, mu)
    sign = eliminate(newton.columns, newton.height, size, size + 2)
    _read_steps(newton, size, mu)

    correction = newton.correction
    nearest = -dot(correction, newton.tangent) / dot(newton.tangent, newton.tangent)
    for at in range(0, len(correction), LANES):
        store(correction, at, load(correction, at) + nearest * load(newton.tangent, at))
    return sign if abs(nearest) < np.inf else 0, mu, nearest, maximum_norm(correction, 0, len(correction))
