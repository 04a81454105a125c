"""Playing a tournament's heats, and adding up the wins."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.simulation.heats import Course, Handicap, Heat, evening_winners, evenings_of, heats
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.text.tournaments import standings_html, standings_text
from wurmeln_theory.track.races import SHARED, STUCK
from wurmeln_theory.track.strategy import Strategy

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Standing:
    """One bot's share of the wins, with a 95% Wilson interval."""

    bot: str
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Standings:
    """The result of simulated races. It prints as a table.

    Attributes
    ----------
    races : int
    seats : tuple of Standing
        For each bot in the order given, its name `bot` and its `share`, with a 95% interval from `low` to `high`.
    stand_offs, stuck : int
        The races that nobody won, because the bids went on cancelling or, on the board, no worm got through.
        Each counts as an equal share for all.
    wins : tuple of int
        The races that each bot won outright.
    start : tuple of int or None
        Each bot's distance at the start, if the races had a handicap.
    evening : int
        The races through which the bots kept their seats and memories. The intervals count whole evenings.
    """

    races: int
    seats: tuple[Standing, ...]
    stand_offs: int
    stuck: int = 0
    wins: tuple[int, ...] = ()
    start: Handicap = None
    evening: int = 1

    def to_dict(self) -> dict[str, object]:
        """The attributes, ready for JSON."""
        return asdict(self)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each bot."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.seats)).assign(races=self.races)

    def __str__(self) -> str:
        return standings_text(self)

    def _repr_html_(self) -> str:
        return standings_html(self)


def standings(
    strategies: Sequence[Strategy],
    course: Course,
    races: int,
    seed: int,
    threads: int | None = None,
    progress: bool = False,
    evening: int = 1,
) -> Standings:
    """Play seeded evenings of races on a course, with the seats rotated between them, and add up the wins."""
    schedule = list(heats(strategies, evenings_of(races, evening), seed, course.heat_size))
    return play_heats([bot.name for bot in strategies], schedule, course, int(evening), threads, progress)


def play_heats(
    names: Sequence[str],
    schedule: Sequence[Heat],
    course: Course,
    evening: int,
    threads: int | None = None,
    progress: bool = False,
) -> Standings:
    """Play each heat `evening` times over, and add up the wins of the entrants, who have these `names`."""
    evenings = sum(heat.races for heat in schedule)
    races = evenings * evening
    players = len(names)
    scripted = course.scripted or schedule[0].lineup.scripted
    threads = min(thread_count(threads), 1 if scripted else len(schedule))
    wins = np.zeros(players, int)
    squares = np.zeros(players)  # the sum over the evenings of each bot's wins, squared
    stand_offs = 0
    stuck = 0
    play = partial(evening_winners, course, evening)
    pool = ThreadPoolExecutor(threads)
    try:
        with progress_bar(races, "tournament", "races", progress) as bar:
            results = pool.map(play, schedule) if threads > 1 else map(play, schedule)
            for heat, winners in zip(schedule, results, strict=True):
                won = np.stack([(winners == seat).sum(axis=0) for seat in range(players)])
                wins[heat.entrants] += won.sum(axis=1)
                squares[heat.entrants] += ((won + (winners < 0).sum(axis=0) / players) ** 2).sum(axis=1)
                stand_offs += int((winners == SHARED).sum())
                stuck += int((winners == STUCK).sum())
                bar.update(winners.size)
    finally:
        pool.shutdown(cancel_futures=True)
    shares = ((wins + (stand_offs + stuck) / players) / races).tolist()
    seats = [
        Standing(name, share, *wilson_interval(share, _trials(share, square, evenings, evening)))
        for name, share, square in zip(names, shares, squares.tolist(), strict=True)
    ]
    return Standings(races, tuple(seats), stand_offs, stuck, tuple(wins.tolist()), course.handicap, evening)


def _trials(share: float, squares: float, evenings: int, evening: int) -> float:
    """How many independent races would tell as much as these evenings: the effective sample size (Kish, 1965).

    It is at least one for each evening, and at most one for each race.
    """
    spread = squares / evening**2 - evenings * share**2
    if evenings == 1 or spread <= 1e-9:
        return evenings
    variance = spread / (evenings - 1) / evenings
    return min(max(share * (1 - share) / variance, evenings), evenings * evening)
