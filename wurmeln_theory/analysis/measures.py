"""A few numbers that say what a race is like for a player, and how far they differ between equilibria."""

from dataclasses import replace
from enum import StrEnum
from functools import partial

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.kingmaking import made_kings
from wurmeln_theory.analysis.races import Event, HalfWay, collisions, won_races
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.rules import SEVEN, Rules, X
from wurmeln_theory.simulation.intervals import Average, clustered_average
from wurmeln_theory.simulation.standings import Standings
from wurmeln_theory.tables.compiled_engine import compiled_equilibria
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import solve_in_memory
from wurmeln_theory.tables.table import Table
from wurmeln_theory.tournaments import tournament
from wurmeln_theory.track.races import SHARED, win_shares

EQUILIBRIA = 4  # that a spread is measured over
UNMEASURED = Average(np.nan, np.nan, np.nan, 0)


class Measure(StrEnum):
    """The values of the column `measure`."""

    TURNS = "turns"  # in a race that somebody wins
    CANCELLED = "cancelled"  # the share of the bids
    STALLS = "stalls"  # the share of the turns
    SEVENS = "sevens"
    XS = "Xs"
    COMEBACKS = "comebacks"  # the races that are won from behind at half way
    KINGMAKING = "kingmaking"  # the won races in which a loser's last bid picked the winner
    SKILL = "skill"  # from 0, if thinking wins only a fair share against random bids, to 1, if it always wins
    EDGE = "edge"  # the win share at mixed tables, above a fair one
    STAND_OFFS = "stand-offs"
    FIRST_SEAT = "first seat"  # its win share, above a fair one


def measures(study: Study) -> pd.DataFrame:
    """The `value` of each measure, with the `margin` of its 95% interval and who the races were `played_by`."""
    history = study.history
    won, lengths = won_races(study)
    half_way = HalfWay.of(study)
    events = collisions(study).set_index("event")[["chance", "low", "high", "cases"]]
    ended, made_king = made_kings(study.rules, history)
    races = np.arange(study.races)
    winners = study.own_history.winners
    fair = 1 / study.rules.players
    averages = {
        Measure.TURNS: clustered_average(lengths, won),
        Measure.CANCELLED: Average(*events.loc[Event.ANY_BID]),
        Measure.STALLS: Average(*events.loc[Event.STALL]),
        Measure.SEVENS: clustered_average(np.mean(history.bids == SEVEN, axis=1), history.race),
        Measure.XS: clustered_average(np.mean(history.bids == X, axis=1), history.race),
        Measure.COMEBACKS: clustered_average(half_way.comeback, half_way.race),
        Measure.KINGMAKING: clustered_average(made_king, ended),
        Measure.SKILL: UNMEASURED if study.start else _above(_thinker(study), fair, 1 - fair),
        Measure.EDGE: UNMEASURED if study.start else _above(study.among_ordinary, fair, 1),
        Measure.STAND_OFFS: clustered_average(winners == SHARED, races),
        Measure.FIRST_SEAT: clustered_average(win_shares(winners, study.rules.players)[:, 0] - fair, races),
    }
    rows = [(name.value, found.mean, (found.high - found.low) / 2) for name, found in averages.items()]
    frame = study.from_history(pd.DataFrame(rows, columns=["measure", "value", "margin"]))
    always_its_own = frame.measure.isin([Measure.SKILL, Measure.EDGE, Measure.STAND_OFFS, Measure.FIRST_SEAT])
    frame.loc[always_its_own, "played_by"] = study.strategy.name
    frame.loc[always_its_own, "stand_in"] = False
    return frame


def _thinker(study: Study) -> Standings:
    """How a player who makes the best reply in each single turn does against players who bid at random."""
    bots = ["level-1"] + ["uniform"] * (study.rules.players - 1)
    return tournament(bots, study.rules, study.races, study.seed)


def _above(result: Standings, fair: float, unit: float) -> Average:
    """The first bot's share above a `fair` one, as a part of `unit`."""
    seat = result.seats[0]
    mean, low, high = (np.array([seat.share, seat.low, seat.high]) - fair) / unit
    return Average(mean, low, high, result.races)


def equilibria(rules: Rules, count: int = EQUILIBRIA, progress: bool = False) -> list[Table]:
    """The usual equilibrium of the race and others like it, traced from other priors. Each state is certified."""
    methods = [EquilibriumMethod(rules) for _ in range(count)]
    for prior, method in enumerate(methods):
        method.engine = partial(compiled_equilibria, prior=prior)
    return [solve_in_memory(method, progress=progress) for method in methods]


def spread(tables: list[Table], length: int, races: int, seed: int) -> pd.Series:
    """For each measure, the highest value among these equilibria less the lowest, in a race of this length."""
    shorter = [Table(replace(table.rules, length=length), table.name, table.source) for table in tables]
    frames = [measures(Study(None, table, races, seed)) for table in shorter]
    values = pd.concat(frames).groupby("measure").value
    return values.max() - values.min()
