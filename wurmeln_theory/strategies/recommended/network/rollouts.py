"""Win chances if all follow the networks, by a few simulated turns with the judge to finish.

The judge alone is poor at these. A worm that cannot win often picks the winner, so they jump from one state to the
next. Simulated turns follow every such jump, and what error the judge has after them mostly averages out.
"""

import numpy as np

from wurmeln_theory.rules import LONGEST_MOVE
from wurmeln_theory.strategies.recommended.network.model import Networks
from wurmeln_theory.track.moves import WON
from wurmeln_theory.track.races import race_turns
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup

RACES = 400  # from each state
TURNS = 3
TURNS_AT_THE_LINE = 12  # where one move could win, and rivals can hold each other up for long
STATES = 100  # at a time


def simulated_chances(networks: Networks, states: States) -> np.ndarray:
    """Each seat's win chance, by [state, seat]. Seats that are alike get the same."""
    chances = np.empty((len(states), states.players), np.float32)
    at_the_line = states.distances.min(axis=1) <= LONGEST_MOVE
    for group, turns in ((at_the_line, TURNS_AT_THE_LINE), (~at_the_line, TURNS)):
        rows = np.flatnonzero(group)
        for start in range(0, len(rows), STATES):
            batch = rows[start : start + STATES]
            chances[batch] = _mean_wins(networks, states[batch], turns)
    alike = states.alike()
    return (np.einsum("ist,it->is", alike, chances) / alike.sum(axis=2)).astype(np.float32)


def _mean_wins(networks: Networks, states: States, turns: int) -> np.ndarray:
    players = states.players
    starts = states[np.repeat(np.arange(len(states)), RACES)]
    wins = np.full((len(starts), players), 1 / players)  # a stand-off is shared
    lineup = Lineup([networks] * players)
    for played, turn in enumerate(race_turns(lineup, len(starts), np.random.default_rng(0), starts)):
        if played == turns:
            wins[turn.races] = networks.look_up("wins", turn.states)
            break
        ended = turn.results < 0
        wins[turn.races[ended]] = np.eye(players)[WON - turn.results[ended]]
    return wins.reshape(len(states), RACES, players).mean(axis=1)
