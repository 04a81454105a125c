"""Many equilibria of a game of any number of players: all the pure ones, and the mixed ones that a search meets."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.games.arithmetic import Mixes, as_mix, even_mix, shortfalls
from wurmeln_theory.games.certificate import Gate
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.games.enumeration import MAX_EQUILIBRIA
from wurmeln_theory.games.nash import solve_game
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import rounding_error
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.games.seats import Seats

STARTS = 100
MAX_STARTS = 100_000
STEPS = 40  # from each start
# What a search spends unasked: its starts, times the payoffs and equations that a step reads.
USUAL_WORK = 1e7
SAME = 1e-5  # two equilibria count as one if no chance differs by more


def pure_equilibria(game: NormalFormGame, tolerance: float = 0) -> list[Equilibrium]:
    """Every equilibrium in which nobody mixes. There may be none.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    tolerance : float, optional
        The regret that counts as none. Payoffs that differ only by rounding, as 0.1 + 0.2 and 0.3 do, always tie.

    Returns
    -------
    list of Equilibrium
        In the order of the actions.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> [found.values.tolist() for found in wt.pure_equilibria(chicken)]
    [[-1.0, 1.0], [1.0, -1.0]]
    """
    regrets = abs(shortfalls(game.payoffs))
    allowed = real_number("tolerance", tolerance) + np.array(list(map(rounding_error, game.payoffs)))
    stable = np.all(regrets <= allowed, axis=0)
    profiles = np.argwhere(stable)
    if len(profiles) > MAX_EQUILIBRIA:
        raise WurmelnError(f"the game has {len(profiles):,} pure equilibria, too many to list")
    pure_mixes = [np.eye(count) for count in game.shape]
    values = game.payoffs[:, stable].T
    worst = regrets[:, stable].max(axis=0)
    found = []
    for profile, paid, regret in zip(profiles, values, worst, strict=True):
        mixes = tuple(own[action] for own, action in zip(pure_mixes, profile, strict=True))
        found.append(Equilibrium(mixes, paid, regret, game.players, game.actions))
    return found


def find_equilibria(game: NormalFormGame, starts: int | None = None, seed: int = 0) -> list[Equilibrium]:
    """Many equilibria, each certified. The game may have others, however many starts are tried.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    starts : int, optional
        From how many mixes to search. By default 100, or fewer in a large game.
    seed : int, optional
        For drawing those mixes.

    Returns
    -------
    list of Equilibrium
        The pure ones, that of `solve_game`, and those that the search met, each once. Where equilibria form a
        continuum, it holds some of its points.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> [found.mixes[0].round(6).tolist() for found in wt.find_equilibria(chicken)]
    [[1.0, 0.0], [0.0, 1.0], [0.9, 0.1]]
    """
    if starts is None:
        work = len(game.shape) * game.payoffs.size + sum(game.shape) ** 3 / 10
        starts = int(np.clip(USUAL_WORK / work, 1, STARTS))
    starts = whole_number("starts", starts, 1, MAX_STARTS)
    rng = np.random.default_rng(whole_number("seed", seed, 0, 2**32 - 1))
    searched = map(game.result, _searched(game, starts, rng))
    return distinct(chain(pure_equilibria(game), [solve_game(game)], searched))


def distinct(equilibria: Iterable[Equilibrium]) -> list[Equilibrium]:
    """The first of each group of equilibria that count as one. Only those that play the same actions are compared."""
    kept = []
    by_support: dict[bytes, list[np.ndarray]] = {}
    for found in equilibria:
        chances = np.concatenate(found.mixes)
        alike = by_support.setdefault((chances > SAME / 3).tobytes(), [])
        if all(abs(chances - other).max() > SAME for other in alike):
            alike.append(chances)
            kept.append(found)
    return kept


def _searched(game: NormalFormGame, starts: int, rng: np.random.Generator) -> Iterator[Mixes]:
    """The equilibrium that each start leads to, if any. The first start is even, and the rest range widely."""
    gate = Gate(game.payoffs)
    seats = Seats(gate.tables)
    start = [even_mix(count) for count in game.shape]
    for _ in range(starts):
        with np.errstate(all="ignore"):
            rough = _nearest_root(seats, np.concatenate(start))
            sharp = ([as_mix(mix) for mix in guess] for guess in seats.polished(rough)) if rough else ()
            passed = next(filter(gate.meets_aim, sharp), None)
        if passed is not None:
            yield passed
        evenness = rng.choice([0.2, 1, 3])
        start = [rng.dirichlet(np.full(count, evenness)) for count in game.shape]


def _nearest_root(seats: Seats, chances: np.ndarray) -> Mixes | None:
    """A rough equilibrium near `chances`, by the Levenberg-Marquardt method, or None if that gets stuck.

    At an equilibrium each action's chance and cost are at least 0, and one of them is 0. That is so just where
    ``chance + cost - hypot(chance, cost)``, the Fischer-Burmeister function, is 0. Unlike a path from even mixing,
    this also reaches the equilibria that repel learning, such as the mixed one of a coordination game.
    """
    from scipy.optimize import root

    owns = seats.owns
    size = len(chances)

    def equations(point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The errors and their derivatives. A point holds the chances, and then each player's value."""
        chances = point[:size]
        worths, slopes = seats.slopes(chances)
        costs = point[size:] @ owns - worths
        lengths = np.hypot(chances, costs).clip(min=1e-300)
        by_cost = (1 - costs / lengths)[:, None]
        matrix = np.zeros((len(point), len(point)))
        matrix[:size, :size] = np.diag(1 - chances / lengths) - by_cost * slopes
        matrix[:size, size:] = by_cost * owns.T
        matrix[size:, :size] = owns
        return np.concatenate([chances + costs - lengths, owns @ chances - 1]), matrix

    values = owns @ (chances * seats.slopes(chances)[0])
    options = {"maxiter": STEPS, "diag": np.ones(size + len(values))}
    end = root(equations, np.concatenate([chances, values]), jac=True, method="lm", options=options)
    return seats.mixes(end.x[:size]) if abs(end.fun).max() < 1e-4 else None
