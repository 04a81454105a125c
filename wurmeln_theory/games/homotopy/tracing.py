"""The compiled solver: follow a path from even mixing to an equilibrium, for any number of players.

At a large `mu` the equations in `newton` have one solution, close to the prior. At ``mu = 0`` their solutions
are the equilibria. Following the curve between the two is a *homotopy method*, as logit tracing is with other
equations (Turocy, Games and Economic Behavior 51, 2005). Each step is a *predictor*, along the tangent, and a
*corrector*, back to the curve (Allgower and Georg, *Numerical Continuation Methods*, 1990). The curve may double
back, so steps are taken along its length, not along `mu`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.lanes import LANES, least, load, store, zeros
from wurmeln_theory._support.records import record
from wurmeln_theory.games.homotopy.arena import Arena, aligned, lay_out
from wurmeln_theory.games.homotopy.expectation import evaluate, value
from wurmeln_theory.games.homotopy.linear import dot, maximum_norm
from wurmeln_theory.games.homotopy.newton import Newton, linearise

ATTEMPTS = 96  # each has another prior. They come in rounds, in each of which the steps get ever shorter
ROUND = 6
STEPS = 300  # allowed at full length
JITTER = 0.01  # how uneven the first prior is. An exactly even one would meet forks in the path
LONGEST_STEP = 1.5  # the most that a step may add to a chance or a slack, relative to its size
CURVE = 0.25  # the most that a step may miss ``p * s = mu * prior`` by, relatively
LOST = 0.6  # a step is taken back if it needs a larger correction than this, or if the path seems to reverse
SHORTEST = 0.01  # a step shorter than this is not taken back: if it is lost, so is the attempt
FAR = 1e9  # the distance to ``mu = 0`` while mu is rising


@record
class Tracer(NamedTuple):
    """The room that one thread needs to trace games of one shape."""

    newton: Newton
    legal: np.ndarray  # [slot] set by the caller
    jitter: np.ndarray  # [attempt, slot] from -1 to 1
    base: np.ndarray  # the chances and then the slacks at the last good point
    correction: np.ndarray  # the step back to the path from that point
    heading: np.ndarray  # the way along the path from it, with a largest entry of 1
    pace: float  # scales every limit on a step: below 1 the path is followed more closely

    @classmethod
    def empty(cls, arena: Arena, pace: float = 1.0, attempts: int = ATTEMPTS) -> "Tracer":
        """Room for games of the arena's shape. No action is legal yet."""
        slots = len(arena.mix)
        # Squares modulo a prime look random, and no new version of numpy can change them.
        residues = np.arange(1, attempts * slots + 1) ** 2 * 7919 % 10007
        return cls(
            newton=Newton.empty(arena),
            legal=np.zeros(slots, bool),
            jitter=(residues / 5003 - 1).reshape(attempts, slots),
            base=aligned(2 * slots),
            correction=aligned(2 * slots),
            heading=aligned(2 * slots),
            pace=pace,
        )


@subroutine
def _share(arena: Arena) -> None:
    """Give each player its leader's mix."""
    for player in range(len(arena.counts)):
        if arena.leader[player] != player:
            behind = arena.start[player] - arena.start[arena.leader[player]]
            for slot in range(arena.start[player], arena.start[player + 1], LANES):
                store(arena.mix, slot, load(arena.mix, slot - behind))


@subroutine
def _begin(arena: Arena, tracer: Tracer, attempt: int, mu: float) -> None:
    """Stand at the prior."""
    newton = tracer.newton
    uneven = min(0.9, JITTER * (1 + attempt * attempt))
    jitter = tracer.jitter[attempt]
    for player in range(len(arena.counts)):
        # Later rounds let some players sharpen long before the others, which leads round quite different bends.
        lag = 1.0 if attempt < ROUND else 100.0 ** jitter[-1 - player]
        total = 0.0
        for slot in range(arena.start[player], arena.start[player + 1]):
            newton.prior[slot] = 1 + uneven * jitter[slot] if tracer.legal[slot] else 0.0
            total += newton.prior[slot]
        for slot in range(arena.start[player], arena.start[player + 1]):
            arena.mix[slot] = newton.prior[slot] / total
            live = tracer.legal[slot] and arena.leader[player] == player
            newton.live[slot] = live
            newton.prior[slot] = lag * arena.mix[slot] if live else 1.0
            newton.slack[slot] = lag * mu
    _share(arena)


@subroutine
def _accept(arena: Arena, tracer: Tracer, sign: int) -> float:
    """Make the present point the base. Return the relative change in mu for each unit of heading."""
    newton = tracer.newton
    slots = len(arena.mix)
    rate = -sign / maximum_norm(newton.tangent, 0, 2 * slots)
    for slot in range(0, slots, LANES):
        store(tracer.base, slot, load(arena.mix, slot))
        store(tracer.base, slots + slot, load(newton.slack, slot))
    for k in range(0, 2 * slots, LANES):
        store(tracer.correction, k, load(newton.correction, k))
        store(tracer.heading, k, rate * load(newton.tangent, k))
    return rate


@subroutine
def _growth(tracer: Tracer, k: int, step: float) -> Any:
    """The lanes from `k` on of the whole way from the base: to the corrected point, and on along the heading."""
    return load(tracer.correction, k) + step * load(tracer.heading, k)


@subroutine
def _longest_step(tracer: Tracer, reach: float, to_zero: float, curve: float) -> float:
    """The longest step that keeps every p and s positive, and their product near what the tangent expects."""
    slots = len(tracer.legal)
    step = min(reach, 0.9999 * to_zero)
    while step > 1e-3 * reach:
        room = zeros(tracer.base) + 1.0
        for slot in range(0, slots, LANES):
            p = _growth(tracer, slot, step)
            s = _growth(tracer, slots + slot, step)
            room = min(room, min(1.0 + min(p, s), curve * (1.0 + p + s) - abs(p * s)))
        if least(room) > 0:
            break
        step = max(0.85 * step, to_zero - 3 * (to_zero - step))
    return step


@subroutine
def _move(arena: Arena, tracer: Tracer, step: float) -> None:
    """Take a step from the base: the predictor."""
    slots = len(arena.mix)
    for slot in range(0, slots, LANES):
        store(arena.mix, slot, load(tracer.base, slot) * (1.0 + _growth(tracer, slot, step)))
        slack = load(tracer.base, slots + slot) * (1.0 + _growth(tracer, slots + slot, step))
        store(tracer.newton.slack, slot, slack)
    _share(arena)


@subroutine
def _tidy(arena: Arena, tracer: Tracer, drop: float, single: bool) -> None:
    """Drop actions whose chance is under `drop` times their slack, and round the rest as they will be stored."""
    for player in range(len(arena.counts)):
        first = arena.start[player]
        stop = first + arena.counts[player]
        total = 0.0
        for slot in range(first, stop):
            kept = arena.mix[slot] > max(0.0, drop * tracer.newton.slack[slot])
            arena.mix[slot] = arena.mix[slot] if kept else 0.0
            total += arena.mix[slot]
        for slot in range(first, stop):
            arena.mix[slot] = np.float32(arena.mix[slot] / total) if single else arena.mix[slot] / total
    _share(arena)


@subroutine
def certified(arena: Arena, tracer: Tracer, weighted: bool, tolerance: float) -> bool:
    """Whether no player gains more than `tolerance` by leaving the arena's mixes."""
    evaluate(arena, weighted, tracer.newton.slopes[:0])
    holds = True
    for player in range(len(arena.counts)):
        limit = value(arena, player, arena.mix) + tolerance
        for slot in range(arena.start[player], arena.start[player + 1]):
            holds &= arena.worth[slot] <= limit or not tracer.legal[slot]
    return holds


@subroutine
def follow_path(
    arena: Arena, sketch: Arena, tracer: Tracer, weighted: bool, stakes: float, tolerance: float, single: bool
) -> bool:
    """Leave an equilibrium in `arena.mix`, with its worths, and return True; or fail and return False.

    The path is followed in the `sketch`. `stakes` is about the range of the payoffs.
    With `single`, the mixes are certified as rounded to 32 bits.
    """
    for attempt in range(len(tracer.jitter)):
        pace = tracer.pace / (1 + attempt % ROUND)
        reach = LONGEST_STEP * pace  # the longest that the next step may be
        step = 0.0
        to_zero = FAR  # the step at which the tangent meets mu = 0
        mu_per_step = 0.0
        first_mu = stakes / 4
        for _ in range(int(STEPS / pace)):
            if step == 0:  # no start has held yet: try from further out
                first_mu *= 2
                _begin(arena, tracer, attempt, first_mu)
            evaluate(sketch, weighted, tracer.newton.slopes)
            sign, mu, nearest, error = linearise(arena, tracer.newton)
            if step == 0:
                onward = sign > 0 and nearest > 0
            elif step < SHORTEST * pace:
                onward = True  # if so short a step reverses, we are on another branch: carry on along that
            else:
                # If the path does not run the way that we came, we have jumped to another branch.
                onward = -sign * dot(tracer.heading, tracer.newton.tangent) > 0
            if onward and sign != 0 and error < LOST * pace:
                rate = _accept(arena, tracer, sign)
                to_zero = -nearest / rate if rate < 0 else FAR
                mu_per_step = -mu * rate if rate < 0 else FAR
                if error < LOST * pace / 2:
                    reach *= 2
                reach = min(LONGEST_STEP * pace, reach)
            elif step == 0:
                continue
            elif step >= SHORTEST * pace:
                reach = step / 2
            else:
                break
            step = _longest_step(tracer, reach, to_zero, CURVE * pace)
            if (to_zero - step) * mu_per_step < tolerance:
                for drop in (1 / first_mu, 0.0):
                    _move(arena, tracer, step)
                    _tidy(arena, tracer, drop, single)
                    if certified(arena, tracer, weighted, tolerance):
                        return True
            _move(arena, tracer, step)
    return False


@kernel
def _follow_exactly(arena: Arena, tracer: Tracer, weighted: bool, stakes: float, tolerance: float) -> bool:
    """Follow the path in the arena itself. As a constant, `weighted` would have `evaluate` compiled anew."""
    return follow_path(arena, arena, tracer, weighted, stakes, tolerance, False)


def homotopy_guess(
    payoffs: np.ndarray, classes: Sequence[int] | None = None, tolerance: float = 1e-9
) -> list[np.ndarray] | None:
    """An equilibrium of the game [player, action of 0, action of 1, ...], or None if every attempt fails.

    Payoffs should span about 0 to 1. ``classes[i]`` is the first player who is interchangeable with player i.
    """
    arena = Arena.empty(payoffs.shape[1:])
    tracer = Tracer.empty(arena, attempts=3 * ROUND)  # fewer, since a large game's attempts are slow
    arena.payoffs[: payoffs.size] = lay_out(payoffs)
    if classes is not None:
        arena.leader[:] = classes
    own = [slice(first, first + count) for first, count in zip(arena.start, arena.counts, strict=False)]
    for slots in own:
        tracer.legal[slots] = True
    stakes = float(np.ptp(payoffs)) or 1.0
    if not _follow_exactly(arena, tracer, False, stakes, float(tolerance)):
        return None
    return [arena.mix[slots].copy() for slots in own]
