"""A look one turn ahead: what each bid is worth to its bidder, and what it does to the others."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.moves import follow
from wurmeln_theory.track.payoffs import fold
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import StateGames, Values
from wurmeln_theory.track.strategy import Strategy

CHUNK = {
    2: 2000,
    3: 2000,
    4: 400,
    5: 100,
}  # states at a time, by players: each has up to thousands of sequels


class Weighed(NamedTuple):
    worth: np.ndarray  # [state, seat, face] against the opponents that the strategy expects, even if locked
    chances: (
        np.ndarray
    )  # [state, seat, face, whose] after that bid, if all else goes by the strategy; NaN if illegal


def weigh(strategy: Strategy, chances: Values, states: States) -> Weighed:
    """Weigh every bid in `states`. `chances` gives the win chances if all play `strategy`."""
    size = CHUNK[states.players]
    parts = [_weigh(strategy, chances, states[first : first + size]) for first in range(0, len(states), size)]
    return Weighed(*map(np.concatenate, zip(*parts, strict=True)))


def _weigh(strategy: Strategy, chances: Values, states: States) -> Weighed:
    if isinstance(strategy, Recommended):
        games, answer = strategy.look_ahead(states)
        turns, mixes = games["chances"], answer["mixes"]
        worth = games["values"].appraise(strategy.method.expected_bids(games, mixes)).worth
    else:
        plan, mixes = plan_of(strategy.rules), strategy.mixes(states)
        results, after = follow(plan, states)
        payoffs = fold(plan, results, chances(after), strategy.prospects(after))
        turns = StateGames(strategy.rules, states, np.arange(len(states)), payoffs)
        worth = turns.appraise(mixes).worth
    legal = states.legal(strategy.rules)
    effects = np.stack([turns.appraise(sure).values(sure) for sure in _sure_bids(mixes)], axis=1)
    return Weighed(worth, np.where(legal[..., None], effects.reshape(*legal.shape, -1), np.nan))


def _sure_bids(mixes: np.ndarray) -> Iterator[np.ndarray]:
    """For each seat and each face in turn: the `mixes`, but with that seat sure to bid that face."""
    for seat in range(mixes.shape[1]):
        for bid in np.eye(len(FACES)):
            changed = mixes.astype(float)
            changed[:, seat] = bid
            yield changed
