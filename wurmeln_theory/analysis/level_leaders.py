"""Level leaders cancel each other: an experiment in which only the second leader's distance changes."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.simulation.history import History
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup, Strategy

BEHIND = 3  # your distance, less the leader's
GAPS = (0, 1, 2, 3)  # the second rival's distance, less the leader's
LEADER, SECOND, YOU = range(3)  # the seats


class Company(StrEnum):
    """The values of the column `company`: what all the seats play."""

    STRATEGY = "strategy"
    ORDINARY = "ordinary"


def level_leaders(subject: Subject = None) -> pd.DataFrame:
    """Your share of the wins (`win`) from 3 behind the leader, by the `gap` from the leader to a second rival.

    The leader's distance is drawn from the turns of ordinary players' races, and any further rivals stand as they did
    there. Nobody is locked. `collide` is how often the two make the same first bid, and `cases` counts the races.
    The frame is empty with two players, or if the race is too short.
    """
    study = Study.of(subject)
    rules = study.rules
    rng = np.random.default_rng([study.seed, 2])
    history = study.ordinary_history
    seen = np.sort(history.states.distances[history.states.line == 0], axis=1)
    seen = seen[seen[:, LEADER] + BEHIND <= rules.length]
    rows = []
    if rules.players > 2 and len(seen):
        distances = rng.choice(seen, study.races // 2)
        distances[:, YOU] = distances[:, LEADER] + BEHIND
        for company, strategy in {
            Company.STRATEGY: study.strategy,
            Company.ORDINARY: population(rules),
        }.items():
            for gap in GAPS:
                distances[:, SECOND] = distances[:, LEADER] + gap
                rows.append([company.value, gap, *_raced(strategy, States.from_arrays(distances), rng)])
    columns = ["company", "gap", "win", "low", "high", "collide", "cases"]
    return study.simulated(pd.DataFrame(rows, columns=columns), races=study.races // 2, behind=BEHIND)


def _raced(strategy: Strategy, starts: States, rng: np.random.Generator) -> list[float]:
    """Your share of the wins with its interval, how often the leaders collide at once, and the number of races."""
    races = len(starts)
    history = History.play(Lineup([strategy] * starts.players), races, rng, starts)
    win = float(np.mean(history.winners == YOU))
    first_bids = history.bids[:races]
    collide = float(np.mean(first_bids[:, LEADER] == first_bids[:, SECOND]))
    return [win, *wilson_interval(win, races), collide, races]


class LevelLeaders(NamedTuple):
    """If all play the strategy: with the two rivals level, and with them `gap` apart, which suits you least."""

    behind: int
    gap: int
    level_win: float
    apart_win: float
    level_collide: float
    apart_collide: float
    helps: bool  # whether you clearly do better if they are level

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "LevelLeaders | None":
        if frame.empty:
            return None
        own = frame[frame.company == Company.STRATEGY]
        level = own.iloc[0]
        apart = own[own.gap > 0].nsmallest(1, "win").iloc[0]
        return cls(
            level.behind,
            apart.gap,
            level.win,
            apart.win,
            level.collide,
            apart.collide,
            level.low > apart.high,
        )
