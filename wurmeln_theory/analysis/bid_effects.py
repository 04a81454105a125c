"""A look one turn ahead: what each bid is worth to its bidder, and what it does to the others."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import Chances, StateGames, in_batches
from wurmeln_theory.track.strategy import Strategy


class Weighed(NamedTuple):
    """Every bid of some states.

    `worth` is by [state, seat, face], against the opponents that the strategy expects, even for a locked face.
    `chances` is by [state, seat, face, whose]: the win chances after that bid if all else goes by the strategy, or
    NaN if the bid is illegal.
    """

    worth: np.ndarray
    chances: np.ndarray


def weigh(strategy: Strategy, chances: Chances, states: States) -> Weighed:
    """Weigh every bid in `states`. `chances` gives the win chances if all play `strategy`."""
    parts = [_weigh(strategy, chances, batch) for batch in in_batches(strategy.rules, states)]
    return Weighed(*map(np.concatenate, zip(*parts, strict=True)))


def _weigh(strategy: Strategy, chances: Chances, states: States) -> Weighed:
    if isinstance(strategy, Recommended):
        outlook = strategy.outlook(states)
        turns = outlook.games_among_peers
        mixes = outlook.mixes
        worth = outlook.worth
    else:
        turns = StateGames.of(strategy.rules, states, chances, strategy.prospects)
        mixes = strategy.mixes(states)
        worth = turns.appraise(mixes).worth
    legal = states.legal(strategy.rules)
    effects = np.stack([turns.appraise(sure).win_chances(sure) for sure in _sure_bids(mixes)], axis=1)
    return Weighed(worth, np.where(legal[..., None], effects.reshape(*legal.shape, -1), np.nan))


def _sure_bids(mixes: np.ndarray) -> Iterator[np.ndarray]:
    """For each seat and each face in turn: the `mixes`, but with that seat sure to bid that face."""
    for seat in range(mixes.shape[1]):
        for bid in np.eye(len(FACES)):
            changed = mixes.astype(float)
            changed[:, seat] = bid
            yield changed
