"""Simulated races on the track, many at a time and turn by turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wurmeln_theory.track.drawing import STAND_OFF, bids_of, choose_options, draw_profiles
from wurmeln_theory.track.moves import WON, follow
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Lineup

SHARED = -1  # in place of a winner: the race ended in a stand-off
STUCK = -2  # or it was given up, on a board where no worm gets through

# All-cancelled turns in a row after which a race skips to the end of its stall. A user's bot may draw its own
# bids, so that one turn's bids say little about the next: it gets longer to break out.
PATIENCE, SCRIPTED_PATIENCE = 10, 200


def patience_of(lineup: Lineup) -> int:
    return SCRIPTED_PATIENCE if lineup.scripted else PATIENCE


class Turn(NamedTuple):
    """One turn of each race that is still running."""

    races: np.ndarray  # which races these are
    states: States  # before the turn
    profiles: np.ndarray
    chosen: np.ndarray  # places in the plan's `options`: X's number and shift
    results: np.ndarray  # WON - seat where the turn ended the race

    @property
    def bids(self) -> np.ndarray:
        """The faces that were bid, by [race, seat]."""
        return bids_of(self.profiles, self.states.players)


def race_turns(
    lineup: Lineup, count: int, rng: np.random.Generator, start: State | None = None
) -> Iterator[Turn]:
    """Play `count` races side by side. A race that stops without a win has ended in a stand-off."""
    plan, patience = plan_of(lineup.rules), patience_of(lineup)
    states = States.of(start or State.start(lineup.rules)).check(lineup.rules)[np.zeros(count, int)]
    races, stalls = np.arange(count), np.zeros(count, np.int16)
    while len(races):
        profiles = draw_profiles(plan, lineup.mixes(states, rng), stalls >= patience, rng)
        if not (running := profiles != STAND_OFF).all():
            races, states, stalls, profiles = (
                races[running],
                states[running],
                stalls[running],
                profiles[running],
            )
        outcomes = plan.outcome[profiles]
        chosen = choose_options(plan, lineup, states, outcomes, rng)
        results, after = follow(plan, states, plan.offered[chosen, None])
        yield Turn(races, states, profiles, chosen, results[:, 0])
        running = results[:, 0] >= 0
        races, states, stalls = races[running], after, ((stalls + 1) * (outcomes == ALL_CANCELLED))[running]


def track_winners(lineup: Lineup, count: int, rng: np.random.Generator) -> np.ndarray:
    """The seat that wins each of `count` races, or SHARED."""
    winners = np.full(count, SHARED)
    for turn in race_turns(lineup, count, rng):
        ended = np.flatnonzero(turn.results < 0)
        winners[turn.races[ended]] = WON - turn.results[ended]
    return winners
