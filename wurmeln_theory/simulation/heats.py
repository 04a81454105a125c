"""A tournament's races in heats, with the seats rotated, and the course on which a heat is run."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, Protocol

import numpy as np

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import MAX_LENGTH, Rules
from wurmeln_theory.track.memory import Memories
from wurmeln_theory.track.races import Turn, race_turns, winners_of
from wurmeln_theory.track.state import State
from wurmeln_theory.track.strategy import Lineup, Strategy

MAX_RACES = 10**9
MAX_EVENING = 1000  # races

Handicap = tuple[int, ...] | None  # each bot's distance at the start, whichever seat it has


def handicap_of(start: Iterable[int] | None, rules: Rules) -> Handicap:
    """Check the distances that a user gives as the `start` of a tournament."""
    if start is None:
        return None
    if isinstance(start, str) or not isinstance(start, Iterable):
        raise WurmelnError(f"the start must be a distance for each bot, such as (29, 32, 35), not {start!r}")
    distances = tuple(whole_number("a distance at the start", distance, 1, MAX_LENGTH) for distance in start)
    if len(distances) != rules.players:
        raise WurmelnError(
            f"the start needs a distance for each of the {rules.players} bots, not {len(distances)}"
        )
    if max(distances) > rules.length:
        raise WurmelnError(
            f"a start of {max(distances)} is beyond the length of the race, {rules.length}: give a length of"
            f" {max(distances)} too"
        )
    return distances


class Heat(NamedTuple):
    """Races that are played side by side, with the bots in the same seats and a random stream of their own."""

    entrants: np.ndarray  # [seat] which of the tournament's bots sits there
    lineup: Lineup
    races: int
    rng: np.random.Generator


class Course(Protocol):
    """Where races are run: on the track or on the board."""

    heat_size: int  # the most races in a heat
    scripted: bool  # whether it runs a user's code, which must stay on one thread
    handicap: Handicap

    def winners(self, heat: Heat, memories: Memories | None = None) -> np.ndarray:
        """The seat that wins each race of the heat, SHARED or STUCK. Bots go on from their `memories`."""


class TrackCourse:
    """The track."""

    heat_size = 16_384
    scripted = False

    def __init__(self, handicap: Handicap = None):
        self.handicap = handicap

    def turns(self, heat: Heat, memories: Memories | None = None) -> Iterator[Turn]:
        """Play the races of a heat."""
        start = State(self.handicap[entrant] for entrant in heat.entrants) if self.handicap else None
        return race_turns(heat.lineup, heat.races, heat.rng, start, memories)

    def winners(self, heat: Heat, memories: Memories | None = None) -> np.ndarray:
        return winners_of(self.turns(heat, memories), heat.races)


def evening_winners(course: Course, evening: int, heat: Heat) -> np.ndarray:
    """Run a heat `evening` times over, with the bots' memories kept. The winners go by [time, race of the heat]."""
    memories = Memories(heat.lineup, heat.races)
    return np.stack([course.winners(heat, memories) for _ in range(evening)])


def evenings_of(races: int, evening: int) -> int:
    """How many evenings of this many races it takes to play at least `races`."""
    return ceil(whole_number("races", races, 1, MAX_RACES) / whole_number("evening", evening, 1, MAX_EVENING))


def heats(
    strategies: Sequence[Strategy], races: int, seed: int, size: int, rotations: Sequence[int] = ()
) -> Iterator[Heat]:
    """Share the races evenly among these `rotations` of the seats, or else all. The threads play no part in it."""
    races = whole_number("races", races, 1, MAX_RACES)
    seed = whole_number("seed", seed, 0, 2**64)
    players = len(strategies)
    rotations = rotations or range(players)
    for place, rotation in enumerate(rotations):
        entrants = np.roll(range(players), -rotation)
        lineup = Lineup([strategies[entrant] for entrant in entrants])
        share = len(range(place, races, len(rotations)))
        for first in range(0, share, size):
            rng = np.random.default_rng([seed, rotation, first])
            yield Heat(entrants, lineup, min(size, share - first), rng)
