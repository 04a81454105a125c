"""Kingmaking that needs no win chances: a loser's last bid picked which rival won."""

import numpy as np

from wurmeln_theory.rules import NOBODY, Rules
from wurmeln_theory.simulation.history import History
from wurmeln_theory.track.drawing import plays_of, profiles_of
from wurmeln_theory.track.moves import WON, follow
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.races import SHARED
from wurmeln_theory.track.state import States


def made_kings(rules: Rules, history: History) -> tuple[np.ndarray, np.ndarray]:
    """The races that somebody won, and whether each had a kingmaker in its last turn."""
    races, from_the_end = np.unique(history.race[::-1], return_index=True)
    won = history.winners[races] != SHARED
    last = len(history.race) - 1 - from_the_end[won]
    return races[won], has_kingmaker(rules, history.states[last], history.bids[last])


def has_kingmaker(rules: Rules, states: States, bids: np.ndarray) -> np.ndarray:
    """Whether, with the others' `bids` held, some seat has no bid that wins now, but can choose which rival does."""
    legal = states.legal(rules)
    found = np.zeros(len(states), bool)
    for seat in range(rules.players):
        crowned = np.zeros((len(states), rules.players), bool)
        for face in rules.faces:
            changed = bids.copy()
            changed[:, seat] = face
            crowned |= _winners(rules, states, changed, seat) & legal[:, seat, face, None]
        found |= ~crowned[:, seat] & (crowned.sum(axis=1) > 1)
    return found


def _winners(rules: Rules, states: States, bids: np.ndarray, seat: int) -> np.ndarray:
    """By [state, whom], whether `seat` can make that player win this turn, after these bids.

    Its own X may take any option. A rival's X wins if it can, and otherwise stops anybody from winning if it can.
    """
    plan = plan_of(rules)
    outcomes = plan.outcome[profiles_of(bids)]
    results = follow(plan, states, plays_of(plan, outcomes)).results
    possible = (results[:, :, None] == WON - np.arange(rules.players)).any(axis=1)
    choosers = plan.chooser[outcomes]
    by_rival = (choosers != NOBODY) & (choosers != seat)
    own_win = possible & (choosers[:, None] == np.arange(rules.players))
    forced = ~(results >= 0).any(axis=1) & (possible.sum(axis=1) == 1)
    return np.where(by_rival[:, None], own_win | (possible & forced[:, None]), possible)
