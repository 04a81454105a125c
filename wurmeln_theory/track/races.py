"""Simulated races on the track, many at a time and turn by turn."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.track.drawing import STAND_OFF, bids_of, choose_options, draw_profiles
from wurmeln_theory.track.memory import Memories
from wurmeln_theory.track.moves import WON, follow
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Lineup

SHARED = -1  # in place of a winner: the race ended in a stand-off
STUCK = -2  # or it was given up, on a board where no worm gets through

# All-cancelled turns in a row after which a race skips to the end of its stall. A user's bot may draw its own
# bids, so that one turn's bids say little about the next: it gets longer to break out.
PATIENCE = 10
SCRIPTED_PATIENCE = 200

Start = State | States | None  # one state for all the races, one for each, or the opening


def patience_of(lineup: Lineup) -> int:
    return SCRIPTED_PATIENCE if lineup.scripted else PATIENCE


class Decided(Protocol):
    """What a turn of some races has decided, on the track or on the board."""

    @property
    def races(self) -> np.ndarray: ...

    @property
    def winners(self) -> np.ndarray: ...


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

    @property
    def winners(self) -> np.ndarray:
        """The seat that has now won each race, or SHARED while nobody has."""
        return np.where(self.results < 0, WON - self.results, SHARED)


def _starting_states(rules: Rules, start: Start, count: int) -> States:
    if not isinstance(start, States):
        return States.of(start or State.start(rules)).check(rules)[np.zeros(count, int)]
    if len(start) != count:
        raise WurmelnError(f"there are {count} races but {len(start)} states to start from")
    return start.check(rules)


def race_turns(
    lineup: Lineup,
    count: int,
    rng: np.random.Generator,
    start: Start = None,
    memories: Memories | None = None,
) -> Iterator[Turn]:
    """Play `count` races side by side. A race that stops without a win has ended in a stand-off.

    `memories` are those of the evenings to which the races belong. By default each is an evening of its own.
    """
    memories = memories or Memories(lineup, count)
    memories.start_race()
    plan = plan_of(lineup.rules)
    states = _starting_states(lineup.rules, start, count)
    races = np.arange(count)
    stalls = np.zeros(count, np.int16)  # all-cancelled turns in a row
    while len(races):
        profiles = draw_profiles(plan, memories.mixes(races, states, rng), stalls >= patience_of(lineup), rng)
        running = profiles != STAND_OFF
        if not running.all():
            races = races[running]
            states = states[running]
            stalls = stalls[running]
            profiles = profiles[running]
        memories.observe(races, states, profiles)
        outcomes = plan.outcome[profiles]
        chosen = choose_options(plan, lineup, states, outcomes, rng)
        results, after = follow(plan, states, plan.offered[chosen, None])
        yield Turn(races, states, profiles, chosen, results[:, 0])
        running = results[:, 0] >= 0
        races = races[running]
        states = after
        stalls = np.where(outcomes == ALL_CANCELLED, stalls + 1, 0)[running]


def winners_of(turns: Iterable[Decided], count: int) -> np.ndarray:
    """The seat that wins each of the `count` races whose turns these are, SHARED or STUCK."""
    winners = np.full(count, SHARED)
    for turn in turns:
        winners[turn.races] = turn.winners
    return winners


def win_shares(winners: np.ndarray, players: int) -> np.ndarray:
    """What each seat gets of each race, by [race, seat]. A race that nobody wins is shared."""
    return np.where(winners[:, None] < 0, 1 / players, winners[:, None] == np.arange(players))


def track_winners(lineup: Lineup, count: int, rng: np.random.Generator, start: Start = None) -> np.ndarray:
    """Play `count` races, and give the seat that wins each, or SHARED."""
    return winners_of(race_turns(lineup, count, rng, start), count)
