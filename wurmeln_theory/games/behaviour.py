"""How people play who are not at equilibrium: with noise, or a few steps of thought."""

import numpy as np

from wurmeln_theory.errors import SolverError, WurmelnError, whole_number
from wurmeln_theory.games.arithmetic import as_mix, averaged, even_mix, shortfalls
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.games.logit import LogitPath
from wurmeln_theory.games.normal_form import NormalFormGame, best_actions
from wurmeln_theory.games.seats import Seats, seat_classes

MAX_SHARPNESS = 1e6  # the precision times the most that a wrong action can cost
MAX_LEVEL = 1000


def quantal_response(game: NormalFormGame, precision: float) -> tuple[np.ndarray, ...]:
    """Each player's mix in the logit equilibrium: chances in proportion to ``exp(precision * value)``.

    This is the quantal response equilibrium of McKelvey and Palfrey (Games and Economic Behavior 10, 1995). Of
    several, it is the first met on the principal branch, which starts from even play at precision 0.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    precision : float
        At 0 play is blind. As it grows, play nears a Nash equilibrium.

    Returns
    -------
    tuple of numpy.ndarray
        A mix for each player.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> wt.quantal_response(chicken, precision=1)[0].round(2).tolist()
    [0.78, 0.22]
    """
    tables = shortfalls(game.payoffs)
    stake = float(-tables.min()) or 1.0
    sharpness = real_number("precision", precision) * stake
    if sharpness > MAX_SHARPNESS:
        raise WurmelnError(
            f"precision must be at most {MAX_SHARPNESS / stake:.3g} for payoffs of this size: "
            "for sharper play use solve_game"
        )
    seats = Seats(tables / stake, seat_classes(tables / stake))
    with np.errstate(all="ignore"):
        for reached, mixes in LogitPath(seats).follow(sharpness):
            if reached == sharpness:
                return tuple(map(as_mix, mixes))
    raise SolverError(f"the principal branch was lost before precision {precision:g}")


def level_k(game: NormalFormGame, k: int) -> tuple[np.ndarray, ...]:
    """Each player's mix after `k` steps of thought.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    k : int
        Level 0 plays evenly. Each further level mixes its best replies to the one below evenly.

    Returns
    -------
    tuple of numpy.ndarray
        A mix for each player.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> [wt.level_k(chicken, k)[0].tolist() for k in range(3)]
    [[0.5, 0.5], [1.0, 0.0], [0.0, 1.0]]
    """
    tables = shortfalls(game.payoffs)
    mixes = [even_mix(count) for count in game.shape]
    for _ in range(whole_number("k", k, 0, MAX_LEVEL)):
        mixes = [as_mix(best_actions(averaged(table, mixes, seat))) for seat, table in enumerate(tables)]
    return tuple(mixes)
