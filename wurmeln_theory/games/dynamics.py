"""How the players' mixes change as they learn or evolve. Neither path need ever settle."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import SolverError, WurmelnError, whole_number
from wurmeln_theory.games.arithmetic import averaged, even_mix, shortfalls
from wurmeln_theory.games.checks import checked_mixes, real_number
from wurmeln_theory.games.normal_form import NormalFormGame, best_actions

MAX_STEPS = 100_000
MAX_SPAN = 10_000  # the duration times the most that a wrong action can cost

Paths = tuple[np.ndarray, ...]  # for each player: [step, action]


def fictitious_play(game: NormalFormGame, rounds: int = 1000, seed: int = 0) -> Paths:
    """In each round, each player makes a best reply to all that the others have played so far (Brown, 1951).

    A player takes the others to mix independently, each by their own record. The first round is played at random.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    rounds : int, optional
        How many are played.
    seed : int, optional
        For the draws that break ties.

    Returns
    -------
    tuple of numpy.ndarray
        For each player, by [round, action]: the share of the rounds so far in which the action was played.

    Examples
    --------
    >>> pennies = wt.NormalFormGame([[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]])
    >>> rows, columns = wt.fictitious_play(pennies, rounds=1000)
    >>> rows[-1].round(1).tolist()
    [0.5, 0.5]
    """
    rounds = whole_number("rounds", rounds, 1, MAX_STEPS)
    rng = np.random.default_rng(whole_number("seed", seed, 0, 2**32 - 1))
    tables = shortfalls(game.payoffs)
    counts = [np.zeros(count) for count in game.shape]
    paths = tuple(np.empty((rounds, count)) for count in game.shape)
    for played in range(rounds):
        beliefs = [own / max(played, 1) for own in counts]
        for seat, table in enumerate(tables):
            replies = np.flatnonzero(best_actions(averaged(table, beliefs, seat)))
            counts[seat][replies[rng.integers(len(replies))]] += 1
            paths[seat][played] = counts[seat] / (played + 1)
    return paths


def replicator_dynamics(
    game: NormalFormGame, duration: float = 10, steps: int = 200, start: Sequence[ArrayLike] | None = None
) -> Paths:
    """A population for each player, in which an action's share grows at the rate by which it beats the average.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    duration : float, optional
        For how long the populations evolve.
    steps : int, optional
        Into how many equal steps that time is cut.
    start : list of array_like, optional
        The mixes at time 0. By default they are even.

    Returns
    -------
    tuple of numpy.ndarray
        Each population's shares, by [time, action], at `steps + 1` times from 0 to `duration`.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> rows, columns = wt.replicator_dynamics(chicken, duration=20)
    >>> rows[-1].round(3).tolist()
    [0.9, 0.1]
    """
    mixes = checked_mixes([even_mix(count) for count in game.shape] if start is None else start, game.shape)
    tables = shortfalls(game.payoffs)
    stake = float(-tables.min()) or 1.0
    span = real_number("duration", duration) * stake
    if span > MAX_SPAN:
        raise WurmelnError(f"duration must be at most {MAX_SPAN / stake:.3g} for payoffs of this size")
    times = np.linspace(0, span, whole_number("steps", steps, 1, MAX_STEPS) + 1)
    return evolved(tables / stake, mixes, times)


def evolved(tables: np.ndarray, mixes: Sequence[np.ndarray], times: np.ndarray) -> Paths:
    """The replicator equations (Taylor and Jonker, 1978), integrated in the logarithms of the shares.

    Otherwise a rare action's share could fall below 0, from where the path runs away.
    """
    from scipy.integrate import solve_ivp
    from scipy.special import softmax

    start = np.concatenate(mixes)
    cuts = np.cumsum(tables.shape[1:-1])

    def shares(logs: np.ndarray) -> Paths:
        logs = np.where(start > 0, logs, -np.inf)  # an action that nobody plays never appears
        return tuple(softmax(own, axis=-1) for own in np.split(logs, cuts, axis=-1))

    def growth(time: float, logs: np.ndarray) -> np.ndarray:
        now = shares(logs)
        worths = [averaged(table, now, seat) for seat, table in enumerate(tables)]
        return np.concatenate([worth - worth @ mix for worth, mix in zip(worths, now, strict=True)])

    logs = np.log(start.clip(min=1e-300))
    path = solve_ivp(growth, (0, times[-1]), logs, "DOP853", dense_output=True, rtol=1e-10, atol=1e-10)
    if not path.success:
        raise SolverError(f"the replicator dynamics could not be followed: {path.message}")
    return shares(path.sol(times).T)
