"""A record of simulated races, and averages over it with their intervals."""

from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.tournaments import wilson_interval
from wurmeln_theory.track.drawing import bids_of
from wurmeln_theory.track.moves import WON
from wurmeln_theory.track.races import SHARED, race_turns
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup, Strategy

Z = 1.959964  # standard errors each way in a 95% interval


class History(NamedTuple):
    """Every turn of some races. Each race's turns are in their order, though not side by side."""

    race: np.ndarray  # [turn]
    states: States  # [turn] before it
    profiles: np.ndarray  # [turn]
    winners: np.ndarray  # [race] a seat, or SHARED after a stand-off

    @classmethod
    def of(cls, strategy: Strategy, races: int, seed: int) -> "History":
        """Races in which all play `strategy`."""
        lineup = Lineup([strategy] * strategy.rules.players)
        turns = list(race_turns(lineup, races, np.random.default_rng(seed)))
        race, cells, profiles, results = map(
            np.concatenate,
            zip(*((t.races, t.states.cells, t.profiles, t.results) for t in turns), strict=True),
        )
        winners = np.full(races, SHARED)
        winners[race[results < 0]] = WON - results[results < 0]
        return cls(race, States(cells), profiles, winners)

    @property
    def bids(self) -> np.ndarray:
        """The faces that were bid, by [turn, seat]."""
        return bids_of(self.profiles, self.states.players)


def stages(rules: Rules, states: States) -> pd.Categorical:
    """The leader's distance in up to five bands, from the start to the last, in which one move can win."""
    width = max(LONGEST_MOVE, ceil((rules.length - LONGEST_MOVE) / 4))
    starts = [1, *range(LONGEST_MOVE + 1, rules.length + 1, width)]
    labels = [f"{low} to {high - 1}" for low, high in zip(starts, starts[1:], strict=False)]
    band = np.digitize(states.distances.min(axis=1), starts)
    return pd.Categorical.from_codes(
        len(starts) - band, [f"{starts[-1]} or more", *labels[::-1]], ordered=True
    )


def averaged(cases: pd.DataFrame, by: list[str], column: str) -> pd.DataFrame:
    """The mean of `column` in each group of `cases`, with a 95% interval from `low` to `high`.

    Cases from one `race` are not independent, so the interval counts races, not cases.
    """
    by_race = cases.groupby([*by, "race"], observed=True)[column].agg(["sum", "size"])
    rows = []
    for group, races in by_race.groupby(by, observed=True):
        total, size = races["sum"].to_numpy(float), races["size"].to_numpy(float)
        mean = total.sum() / size.sum()
        if cases[column].dtype == bool:
            low, high = wilson_interval(mean, size.sum() ** 2 / (size @ size))
        else:
            error = np.linalg.norm(total - mean * size) / size.sum() if len(races) > 1 else np.nan
            low, high = mean - Z * error, mean + Z * error
        rows.append([*group, mean, low, high, int(size.sum())])
    frame = pd.DataFrame(rows, columns=[*by, column, "low", "high", "cases"])
    return frame.astype({name: cases[name].dtype for name in by})


def overall(frame: pd.DataFrame, column: str) -> float:
    """The mean over all the groups that `averaged` made."""
    return float(np.average(frame[column], weights=frame["cases"]))
