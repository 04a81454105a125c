"""One certified equilibrium of any game. Methods offer guesses in turn, until one passes."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

import numpy as np

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.games.allowance import MAX_WORK
from wurmeln_theory.games.arithmetic import Mixes, unit_range, unit_shortfalls
from wurmeln_theory.games.certificate import AIM, certified, small_stake
from wurmeln_theory.games.checks import one_each
from wurmeln_theory.games.lemke_howson import FloatTableau, lemke_howson
from wurmeln_theory.games.logit import LogitPath
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.games.seats import Seats, interchangeable
from wurmeln_theory.games.tableau import Tableau, best_reply_polytopes
from wurmeln_theory.games.zero_sum import zero_sum_guesses

FEW_ACTIONS = 10  # of two players together: nashpy then has under a thousand pairs of supports to try
MANY_ACTIONS = 100  # likewise: BLAS then turns to its threads
LOGIT_PATHS = 8


def solve_game(game: NormalFormGame) -> Equilibrium:
    """One Nash equilibrium. The game may have others.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.

    Returns
    -------
    Equilibrium
        Each player's regret is at most 1e-6 of that player's payoff range.

    Raises
    ------
    SolverError
        If no method finds such mixes within its limit of work.

    Examples
    --------
    >>> game = wt.NormalFormGame([[[3, 0], [0, 1]], [[0, 1], [1, 0]]])
    >>> [mix.round(6).tolist() for mix in wt.solve_game(game).mixes]
    [[0.5, 0.5], [0.25, 0.75]]
    """
    if len(game.shape) == 2:
        with _one_thread_if_large(game):
            return first_certified(game, two_player_guesses(game.payoffs))
    return first_certified(game, traced_guesses(Seats(unit_shortfalls(game.payoffs))))


def symmetric_equilibrium(game: NormalFormGame, classes: Sequence[int] | None = None) -> Equilibrium:
    """An equilibrium in which all players have the same mix.

    Parameters
    ----------
    game : NormalFormGame
        A game that stays the same when players swap seats.
    classes : list of int, optional
        Where only some players are alike: for each seat, the first seat whose mix it shares, as in (0, 0, 2).

    Returns
    -------
    Equilibrium
        Certified as by `solve_game`. The game may have others.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> wt.symmetric_equilibrium(chicken).mixes[0].round(6).tolist()
    [0.9, 0.1]
    """
    tables = unit_shortfalls(game.payoffs)
    classes = [0] * len(tables) if classes is None else one_each("classes", classes, len(tables))
    for seat, first in enumerate(classes):
        whole_number(f"classes[{seat}]", first, 0, seat)
        if classes[first] != first:
            raise WurmelnError(f"classes[{seat}] must be the first seat of its class, {classes[first]}")
        if not interchangeable(tables, first, seat):
            one = game.players[first]
            other = game.players[seat]
            raise WurmelnError(f"the game is not symmetric: it changes if {one!r} and {other!r} swap seats")
    return first_certified(game, traced_guesses(Seats(tables, classes)))


def _one_thread_if_large(game: NormalFormGame) -> AbstractContextManager[object]:
    """BLAS would share each pivot among threads. That is slower, and many times slower on a busy machine."""
    if sum(game.shape) < MANY_ACTIONS:
        return nullcontext()
    import scipy.linalg  # noqa: F401 (it brings a BLAS of its own, which must be loaded to be limited)
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


def first_certified(game: NormalFormGame, guesses: Iterator[Mixes]) -> Equilibrium:
    """Only the regret counts, so the methods' warnings about ties and overflows are of no use to the user."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning), np.errstate(all="ignore"):
        return game.result(certified(game.payoffs, guesses))


def two_player_guesses(payoffs: np.ndarray) -> Iterator[Mixes]:
    """nashpy's methods first, then Lemke-Howson in floats and in whole numbers. Each has its work bounded.

    In a large game of rivals every Lemke-Howson walk is long, and the homotopy method is far quicker. It must be
    compiled, so the short walks come before it.
    """
    import nashpy

    if np.allclose(unit_range(payoffs[0]), unit_range(-payoffs[1]), rtol=0, atol=1e-12):
        yield from zero_sum_guesses(payoffs[0])
    seats = Seats(unit_shortfalls(payoffs))
    if sum(payoffs.shape[1:]) <= FEW_ACTIONS:
        yield from nashpy.Game(*seats.tables).support_enumeration(tol=1e-12)
    yield from walked_guesses(seats, MAX_WORK / 20)
    yield from homotopy_guesses(seats)
    yield from walked_guesses(seats, MAX_WORK)
    yield from islice(lemke_howson(best_reply_polytopes(list(payoffs), Tableau)), 1)
    yield from logit_guesses(seats)


def walked_guesses(seats: Seats, work: float) -> Iterator[Mixes]:
    """The ends of the first few Lemke-Howson walks in floats."""
    for capped in capped_games(seats.tables):
        for guess in islice(lemke_howson(best_reply_polytopes(list(capped), FloatTableau), work), 5):
            yield guess
            yield from seats.polished(guess)


def traced_guesses(seats: Seats) -> Iterator[Mixes]:
    """The compiled homotopy method first, then any pure equilibrium, then logit tracing, which is slower."""
    yield from homotopy_guesses(seats)
    yield from pure_guesses(seats)
    yield from logit_guesses(seats)


def homotopy_guesses(seats: Seats) -> Iterator[Mixes]:
    """The end of the compiled path from even mixing. If a near tie spoils the polish, it is followed further."""
    from wurmeln_theory.games.homotopy.tracing import homotopy_guess

    for capped in capped_games(seats.tables):
        for tolerance in AIM, AIM / 1000:
            guess = homotopy_guess(1 + capped, seats.classes, tolerance)
            if guess is None:
                break
            yield from seats.polished(guess)
            yield guess


def capped_games(tables: np.ndarray) -> Iterator[np.ndarray]:
    """The game, and then, if a few huge shortfalls dwarf the rest, the game with those cut down."""
    yield tables
    caps = [min(1.0, 1000 * small_stake(table)) for table in tables]
    if min(caps) < 1:
        yield np.array([table.clip(min=-cap) / cap for table, cap in zip(tables, caps, strict=True)])


def pure_guesses(seats: Seats) -> Iterator[Mixes]:
    """The profiles in which nobody falls short, and the seats of a class act alike."""
    profiles = np.argwhere((seats.tables == 0).all(axis=0))
    for profile in profiles[(profiles == profiles[:, seats.classes]).all(axis=1)]:
        yield [np.eye(count)[action] for count, action in zip(seats.tables.shape[1:], profile, strict=True)]


def logit_guesses(seats: Seats) -> Iterator[Mixes]:
    """Points far along logit paths. A random prior keeps a path clear of the forks that ties cause."""
    sharpest = 100 / AIM / max(min(map(small_stake, seats.tables)), 1e-280)
    for seed in range(LOGIT_PATHS):
        prior = np.random.default_rng(seed).uniform(0.2, 1, seats.owns.shape[1])
        milestone = 100.0
        for precision, mixes in LogitPath(seats, prior).follow(sharpest):
            if precision >= min(milestone, sharpest):
                milestone = 5 * precision
                yield from seats.polished(mixes)
                yield mixes
