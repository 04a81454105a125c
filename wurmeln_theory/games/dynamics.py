"""How two players' mixes change as they learn or evolve, by nashpy. Neither path need ever settle."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import SolverError, WurmelnError, whole_number
from wurmeln_theory.games.arithmetic import even_mix, shortfalls
from wurmeln_theory.games.checks import checked_mixes, real_number
from wurmeln_theory.games.normal_form import NormalFormGame

MAX_STEPS = 100_000
MAX_SPAN = 10_000  # the duration times the most that a wrong action can cost

Paths = tuple[np.ndarray, np.ndarray]  # for each player: [step, action]


def fictitious_play(game: NormalFormGame, rounds: int = 1000, seed: int = 0) -> Paths:
    """Each player best replies to the other's past. Row `r` has the actions' shares after round `r + 1`."""
    game.require_two_players("fictitious play")
    rounds = whole_number("rounds", rounds, 1, MAX_STEPS)
    seed = whole_number("seed", seed, 0, 2**32 - 1)
    import nashpy

    users_state = np.random.get_state()  # nashpy breaks ties with numpy's global generator
    try:
        np.random.seed(seed)
        _, *counts = nashpy.Game(*shortfalls(game.payoffs)).fictitious_play(rounds)
    finally:
        np.random.set_state(users_state)
    rows, columns = (np.array(path) / np.arange(1, rounds + 1)[:, None] for path in zip(*counts, strict=True))
    return rows, columns


def replicator_dynamics(
    game: NormalFormGame, duration: float = 10, steps: int = 200, start: Sequence[ArrayLike] | None = None
) -> Paths:
    """Two populations, in which an action's share grows at the rate by which it beats the average.

    The rows are `steps + 1` evenly spaced times, from the `start` (by default even mixes) to `duration`.
    """
    game.require_two_players("replicator dynamics")
    mixes = checked_mixes([even_mix(count) for count in game.shape] if start is None else start, game.shape)
    tables = shortfalls(game.payoffs)
    stake = float(-tables.min()) or 1.0
    span = real_number("duration", duration) * stake
    if span > MAX_SPAN:
        raise WurmelnError(f"duration must be at most {MAX_SPAN / stake:.3g} for payoffs of this size")
    times = np.linspace(0, span, whole_number("steps", steps, 1, MAX_STEPS) + 1)
    return evolved(tables / stake, mixes, times)


def evolved(tables: np.ndarray, mixes: Sequence[np.ndarray], times: np.ndarray) -> Paths:
    """nashpy's equations, integrated in the logarithms of the shares.

    Its own integration lets a rare action's share fall below 0, from where the path runs away.
    """
    from nashpy.learning.replicator_dynamics import get_derivative_of_asymmetric_fitness as derivative
    from scipy.integrate import solve_ivp
    from scipy.special import softmax

    height, start = len(mixes[0]), np.concatenate(mixes)

    def shares(logs: np.ndarray) -> Paths:
        logs = np.where(start > 0, logs, -np.inf)  # an action that nobody plays never appears
        return softmax(logs[..., :height], axis=-1), softmax(logs[..., height:], axis=-1)

    def growth(time: float, logs: np.ndarray) -> np.ndarray:
        both = np.concatenate(shares(logs)).clip(min=1e-200)
        return derivative(both, time, *tables) / both

    logs = np.log(start.clip(min=1e-300))
    path = solve_ivp(growth, (0, times[-1]), logs, "DOP853", dense_output=True, rtol=1e-10, atol=1e-10)
    if not path.success:
        raise SolverError(f"the replicator dynamics could not be followed: {path.message}")
    return shares(path.sol(times).T)
