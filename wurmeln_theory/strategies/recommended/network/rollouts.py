"""Win chances if all follow the networks, by a few simulated turns with the judge to finish.

The judge alone is poor at these. A worm that cannot win often picks the winner, so they jump from one state to the
next. Simulated turns follow every such jump, and what error the judge has after them mostly averages out.
"""

import numpy as np

from wurmeln_theory.strategies.recommended.network.model import Networks
from wurmeln_theory.track.moves import WON
from wurmeln_theory.track.races import race_turns
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup

RACES = 400  # from each state
TURNS = 3
STATES = 100  # at a time


def simulated_chances(networks: Networks, states: States) -> np.ndarray:
    """Each seat's win chance, by [state, seat]. Seats that are alike get the same."""
    chances = np.empty((len(states), states.players), np.float32)
    for start in range(0, len(states), STATES):
        batch = slice(start, start + STATES)
        chances[batch] = _mean_wins(networks, states[batch])
    alike = states.alike()
    return (np.einsum("ist,it->is", alike, chances) / alike.sum(axis=2)).astype(np.float32)


def _mean_wins(networks: Networks, states: States) -> np.ndarray:
    players = states.players
    starts = states[np.repeat(np.arange(len(states)), RACES)]
    wins = np.full((len(starts), players), 1 / players)  # a stand-off is shared
    turns = race_turns(Lineup([networks] * players), len(starts), np.random.default_rng(0), starts)
    for played, turn in enumerate(turns):
        if played == TURNS:
            wins[turn.races] = networks.look_up("wins", turn.states)
            break
        ended = turn.results < 0
        wins[turn.races[ended]] = np.eye(players)[WON - turn.results[ended]]
    return wins.reshape(len(states), RACES, players).mean(axis=1)
