"""The equilibria of two-player states by nashpy's linear program, one state at a time."""

from collections.abc import Iterator

import numpy as np

from wurmeln_theory.games.zero_sum import simplex, solve_zero_sum
from wurmeln_theory.rules import STALL_ENDS
from wurmeln_theory.tables.compiled_engine import TOLERANCE, Solved, uncertified
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.state_games import StateGames

ROUNDS = 40


def nashpy_equilibria(games: StateGames) -> Solved:
    """One equilibrium of each game. The win chances add up to 1, so each game is zero-sum."""
    solved = Solved.empty(games)
    legal = games.states.legal(games.rules)
    cancelled = plan_of(games.rules).outcome_by_bids == ALL_CANCELLED
    for state in range(len(games.states)):
        stall = cancelled & games.stalls[state]
        bids = np.ix_(*legal[state])
        first, second = games.tensor(state)
        payoffs = np.where(stall, 0.5, (first + 1 - second) / 2)
        weights = np.where(stall, STALL_ENDS, 1.0)
        for rows, columns, gap in _close_in(payoffs[bids], weights[bids]):
            if gap <= TOLERANCE:
                solved.mixes[state][legal[state]] = np.concatenate([rows, columns])
                break
        else:
            raise uncertified(games, state)

    alike = games.states.first_alike()[:, 1] == 0
    solved.mixes[alike, 1] = solved.mixes[alike, 0]
    appraisal = games.appraise(solved.mixes)
    solved.values[:] = appraisal.win_chances(solved.mixes)
    solved.regrets[:] = (appraisal.best(legal) - solved.values).max(axis=1)
    if (solved.regrets > 2.5 * TOLERANCE).any():
        raise uncertified(games, int(solved.regrets.argmax()))
    return solved


def _close_in(payoffs: np.ndarray, weights: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Yield the best mixes so far, and the gap between what the two guarantee.

    The value is a ratio: the v at which the game ``weights * (payoffs - v)`` is fair. It is found by
    bisection: each guess at v gives two mixes, whose guarantees bound it. Without a stall the first guess will
    do. A stall can shrink what is at stake below the precision of nashpy's answer; if the bounds then stop
    closing, exact arithmetic takes over.
    """
    low = -np.inf
    high = np.inf
    guess = 0.5
    exact = False
    for _ in range(ROUNDS):
        matrix = weights * (payoffs - guess)
        gap = high - low
        rows, columns = next(simplex(matrix)) if exact else solve_zero_sum(matrix)
        secured = ((rows @ (weights * payoffs)) / (rows @ weights)).min()
        conceded = (((weights * payoffs) @ columns) / (weights @ columns)).max()
        if secured > low:
            low = secured
            best_rows = rows
        if conceded < high:
            high = conceded
            best_columns = columns
        yield best_rows, best_columns, high - low
        exact = exact or high - low > 0.6 * gap
        guess = (low + high) / 2
