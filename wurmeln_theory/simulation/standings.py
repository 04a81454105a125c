"""Playing a tournament's heats, and adding up the wins."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.simulation.heats import Course, Handicap, heats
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
    """

    races: int
    seats: tuple[Standing, ...]
    stand_offs: int
    stuck: int = 0
    wins: tuple[int, ...] = ()
    start: Handicap = None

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
) -> Standings:
    """Play seeded races on a course, with the seats rotated, and add up the wins."""
    schedule = list(heats(strategies, races, seed, course.heat_size))
    races = int(races)
    players = len(strategies)
    scripted = course.scripted or schedule[0].lineup.scripted
    threads = min(thread_count(threads), 1 if scripted else len(schedule))
    wins = np.zeros(players, int)
    stand_offs = 0
    stuck = 0
    pool = ThreadPoolExecutor(threads)
    try:
        with progress_bar(races, "tournament", "races", progress) as bar:
            results = pool.map(course.winners, schedule) if threads > 1 else map(course.winners, schedule)
            for heat, winners in zip(schedule, results, strict=True):
                wins[heat.entrants] += np.bincount(winners[winners >= 0], minlength=players)
                stand_offs += int((winners == SHARED).sum())
                stuck += int((winners == STUCK).sum())
                bar.update(heat.races)
    finally:
        pool.shutdown(cancel_futures=True)
    shares = ((wins + (stand_offs + stuck) / players) / races).tolist()
    seats = [
        Standing(bot.name, share, *wilson_interval(share, races))
        for bot, share in zip(strategies, shares, strict=True)
    ]
    return Standings(races, tuple(seats), stand_offs, stuck, tuple(wins.tolist()), course.handicap)
