"""A tournament's races in heats, with the seats rotated, and the course on which a heat is run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from wurmeln_theory.errors import whole_number
from wurmeln_theory.track.races import track_winners
from wurmeln_theory.track.strategy import Lineup, Strategy

MAX_RACES = 10**9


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

    def winners(self, heat: Heat) -> np.ndarray:
        """The seat that wins each race of the heat, SHARED or STUCK."""


class TrackCourse:
    """The track."""

    heat_size = 16_384
    scripted = False

    def winners(self, heat: Heat) -> np.ndarray:
        return track_winners(heat.lineup, heat.races, heat.rng)


def heats(strategies: Sequence[Strategy], races: int, seed: int, size: int) -> Iterator[Heat]:
    """Share the races evenly among the rotations of the seats. Nothing here depends on the number of threads."""
    races = whole_number("races", races, 1, MAX_RACES)
    seed = whole_number("seed", seed, 0, 2**64)
    players = len(strategies)
    for rotation in range(players):
        entrants = np.roll(range(players), -rotation)
        lineup = Lineup([strategies[entrant] for entrant in entrants])
        share = len(range(rotation, races, players))
        for first in range(0, share, size):
            rng = np.random.default_rng([seed, rotation, first])
            yield Heat(entrants, lineup, min(size, share - first), rng)
