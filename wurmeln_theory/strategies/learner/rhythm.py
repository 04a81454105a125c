"""A longer look ahead at predictable opponents: which locks is it good to leave on the table?

One who bids 7 and one who bids X both fall back on 6 when locked. If they are locked in the same turns they cancel
each other, and if not they both race ahead. Win chances among ordinary players know nothing of that. So the learner
plays a few turns of a small game whose states are the locks alone, and whose reward is its lead in segments.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACE_COUNT, NOBODY, Rules
from wurmeln_theory.strategies.learner.watch import Watch
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.drawing import profile_chances
from wurmeln_theory.track.memory import NO_BID
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States

PLAYERS = 3  # with more, or with a lock on every face, there are too many sets of locks
SHARP = 0.5  # an opponent is predictable if one of its bids is this likely
LEAST_TRUST = 0.5
FAR = 20  # segments from the line, where no ordinary player thinks of finishing
TURNS = 4
DISCOUNT = 0.8
SLOPE = 0.5  # about what a segment of lead adds to the log odds of winning


class LockGame(NamedTuple):
    """The small game of one seat. A profile here is that of the other seats."""

    locks: np.ndarray  # [set of locks, seat]
    left: np.ndarray  # [outcome] the set of locks that it leaves
    lead: np.ndarray  # [profile, own face] the seat's segments, less the mean of the others'
    leads_to: np.ndarray  # [profile, own face and set of locks] 1 for the set that follows


@lru_cache(maxsize=32)
def _lock_game(rules: Rules, seat: int) -> LockGame:
    plan = plan_of(rules)
    plays = plan.offered[plan.first[1:] - 1]  # an X's last option names the highest number
    locks, left = np.unique(plan.locks[plays], axis=0, return_inverse=True)
    movers = plan.moves[plays, :, 0]
    counts = np.where(movers == seat, 1, -1 / (rules.players - 1)) * (movers != NOBODY)
    lead = (counts * plan.moves[plays, :, 1]).sum(axis=1).astype(np.float32)
    outcomes = np.moveaxis(plan.outcome_by_bids, seat, -1).reshape(-1, FACE_COUNT)
    leads_to = np.eye(len(locks), dtype=np.float32)[left.ravel()[outcomes]]
    return LockGame(locks, left.ravel(), lead[outcomes], leads_to.reshape(len(outcomes), -1))


def predictable(rules: Rules, expected: np.ndarray, seat: int, trust: np.ndarray) -> np.ndarray:
    """The places of the states in which every opponent is predictable, so that the longer look pays."""
    if rules.players != PLAYERS or rules.repeat == "all":
        return np.empty(0, int)
    trusted = np.flatnonzero(trust > LEAST_TRUST)
    others = np.delete(expected[trusted], seat, axis=1)
    return trusted[others.max(axis=2).min(axis=1) > SHARP]


def with_rhythm(
    payoffs: np.ndarray, watch: Watch, races: np.ndarray, states: States, seat: int
) -> np.ndarray:
    """A seat's `payoffs` [state, outcome], moved by what the locks that each leaves are worth against the belief."""
    rules = watch.safe.rules
    game = _lock_game(rules, seat)
    sets = len(game.locks)
    imagined = states[np.repeat(np.arange(len(states)), sets)]
    imagined.locks[:] = np.tile(game.locks, (len(states), 1))
    no_last_bids = np.full(imagined.locks.shape, NO_BID)
    believed = watch.belief.forecast(watch.evidence(np.repeat(races, sets), imagined, no_last_bids))
    far = States(np.column_stack([np.full(game.locks.shape, FAR), game.locks, np.zeros(sets)]))
    legal = far.legal(rules)[:, seat]
    usual = population(rules).mixes(far)
    gain = _leads(game, believed, seat, legal) - _leads(game, usual, seat, legal)
    gain -= gain.mean(axis=1, keepdims=True)
    odds = np.exp(SLOPE * gain)[:, game.left]
    return payoffs * odds / (1 + payoffs * (odds - 1))


def _leads(game: LockGame, mixes: np.ndarray, seat: int, legal: np.ndarray) -> np.ndarray:
    """The lead that the seat can gain from each set of locks, by [state, set]: value iteration (Bellman, 1957)."""
    sets = len(game.locks)
    chances = profile_chances(np.delete(mixes, seat, axis=1)).astype(np.float32)
    now = np.where(legal, (chances @ game.lead).reshape(-1, sets, FACE_COUNT), -np.inf)
    moves = (chances @ game.leads_to).reshape(-1, sets * FACE_COUNT, sets)
    leads = now.max(axis=2)
    for _ in range(TURNS - 1):
        leads = (now + DISCOUNT * (moves @ leads[:, :, None]).reshape(now.shape)).max(axis=2)
    return leads
