"""Seeded tournaments between bots, with rotated seats."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.board.races import BoardCourse, BoardSpec, SteeringSpec
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.track.races import SHARED, STUCK, track_winners
from wurmeln_theory.track.strategy import Lineup, Strategy

if TYPE_CHECKING:
    import pandas as pd

MAX_RACES = 10**9
HEAT = 16_384  # races that are played side by side, with a random stream of their own


@dataclass(frozen=True)
class Standing:
    """One bot's share of the wins, with a 95% interval."""

    bot: str
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Standings:
    """The result of simulated races. `stand_offs` and `stuck` races count as an equal share for all."""

    races: int
    seats: tuple[Standing, ...]
    stand_offs: int
    stuck: int = 0  # only on the board

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(map(asdict, self.seats)).assign(races=self.races)

    def _text(self, style: str) -> str:
        from tabulate import tabulate

        rows = [[seat.bot, f"{seat.share:.1%}", f"{seat.low:.1%} to {seat.high:.1%}"] for seat in self.seats]
        return tabulate(
            rows, ["bot", "win share", "95% interval"], style, colalign=("left", "right", "right")
        )

    def _caption(self) -> str:
        shared = f" {self.stand_offs:,} ended with no winner, and were shared." if self.stand_offs else ""
        stuck = f" {self.stuck:,} got stuck on the board, and were shared." if self.stuck else ""
        return f"{self.races:,} simulated races, seats rotated.{shared}{stuck}"

    def __str__(self) -> str:
        return f"{self._text('simple')}\n\n{self._caption()}"

    def _repr_html_(self) -> str:
        return f"{self._text('html')}<p>{self._caption()}</p>"


class Heat(NamedTuple):
    """Some races of a tournament, all with the bots in the same seats."""

    entrants: np.ndarray  # [seat] which of the tournament's bots sits there
    lineup: Lineup
    races: int
    rng: np.random.Generator


def heats(strategies: Sequence[Strategy], races: int, seed: int, size: int = HEAT) -> Iterator[Heat]:
    """Share the races evenly among the rotations of the seats. Nothing here depends on the number of threads."""
    races, seed = whole_number("races", races, 1, MAX_RACES), whole_number("seed", seed, 0, 2**64)
    players = len(strategies)
    for rotation in range(players):
        entrants, share = np.roll(range(players), -rotation), len(range(rotation, races, players))
        lineup = Lineup([strategies[entrant] for entrant in entrants])
        for first in range(0, share, size):
            yield Heat(
                entrants, lineup, min(size, share - first), np.random.default_rng([seed, rotation, first])
            )


def standings(
    strategies: Sequence[Strategy],
    course: Callable[[Heat], np.ndarray],
    schedule: list[Heat],
    threads: int | None,
    progress: bool,
) -> Standings:
    """Play the heats on a course, which gives their winners, and add up the wins."""
    races, players = sum(heat.races for heat in schedule), len(strategies)
    wins, stand_offs, stuck = np.zeros(players, int), 0, 0
    threads = min(thread_count(threads), 1 if schedule[0].lineup.scripted else len(schedule))
    pool = ThreadPoolExecutor(threads)
    try:
        with progress_bar(races, "tournament", "races", progress) as bar:
            results = (pool.map if threads > 1 else map)(course, schedule)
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
    return Standings(races, tuple(seats), stand_offs, stuck)


def tournament(
    bots: Sequence[BotSpec],
    rules: Rules | None = None,
    races: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    board: BoardSpec = False,
    steering: SteeringSpec = None,
) -> Standings:
    """Play seeded races between `bots`, one a seat: names such as ``"recommended"``, mixes or `Bot` objects.

    They race on the track, unless `board` is True, a `Layout` or a `Board` to start from. There the worms go
    by `steering`: "blocker" (the default), "racer" or a `Steering`, for all the bots or in a list for each.
    """
    whole_number("races", races, 1, MAX_RACES)
    if steering and not board:
        raise WurmelnError("steering needs a board: on the track there is nothing to steer")
    strategies = seat_bots(bots, rules, progress)
    if not board:
        schedule = list(heats(strategies, races, seed))
        return standings(strategies, lambda heat: track_winners(*heat[1:]), schedule, threads, progress)
    course = BoardCourse(strategies[0].rules, board, steering)
    schedule, threads = list(heats(strategies, races, seed, course.heat)), 1 if course.scripted else threads
    return standings(strategies, lambda heat: course.winners(*heat), schedule, threads, progress)


def cross_play(
    bots: Sequence[BotSpec],
    rules: Rules,
    races: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    board: BoardSpec = False,
    steering: SteeringSpec = None,
) -> "pd.DataFrame":
    """The share of one seat of each `bot` against each `field` in all the other seats, with its interval."""
    import pandas as pd

    if not bots:
        raise WurmelnError("a cross-play matrix needs at least one bot")
    entered = [seat_bots([bot] * rules.players, rules, progress)[0] for bot in bots]
    rows = []
    for one in entered:
        for field in entered:
            seated = [one] + [field] * (rules.players - 1)
            result = tournament(seated, rules, races, seed, threads, progress, board, steering)
            rows.append({"bot": one.name, "field": field.name} | asdict(result.seats[0]) | {"races": races})
    return pd.DataFrame(rows)
