"""Strategies against one another, in simulated races."""

from dataclasses import asdict
from enum import StrEnum
from itertools import product
from typing import NamedTuple

import pandas as pd

from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.simulation.heats import TrackCourse
from wurmeln_theory.simulation.mixed import mixed_standings
from wurmeln_theory.simulation.standings import Standings
from wurmeln_theory.strategies.mixed_tables import TABLES
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.tables.budget import is_quick
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import workload
from wurmeln_theory.tournaments import one_against
from wurmeln_theory.track.strategy import Strategy

RIVALS = ("finisher", "one-turn", "level-1", "uniform")
EQUILIBRIUM_SECONDS = 20  # of one core. The equilibrium joins in if its table takes no longer to solve,
EQUILIBRIUM_BYTES = 10**9  # or is solved and no larger than this: races read nearly all of a table


class Field(StrEnum):
    """The values of the column `field` of `crib_shares`."""

    MIXED = "mixed"
    POPULATION = "population"
    UNIFORM = "uniform"
    PEERS = "peers"


def _entrants(study: Study) -> list[Strategy]:
    method = EquilibriumMethod(study.rules)
    work = workload(method)
    at_hand = work.stored == work.states and work.size <= EQUILIBRIUM_BYTES
    names = ["equilibrium", *RIVALS] if at_hand or is_quick(method, EQUILIBRIUM_SECONDS) else RIVALS
    rivals = [bot(name, study.rules, study.progress) for name in names if name != study.strategy.name]
    return [study.strategy, *rivals]


def _at_mixed_tables(study: Study, one: Strategy) -> Standings:
    if one is study.strategy:
        return study.among_ordinary
    return mixed_standings(one, TrackCourse(), study.races, study.seed)


def _shares(study: Study, results: list[tuple[Field, Standings]]) -> pd.DataFrame:
    """A row for the first bot of each result."""
    frame = pd.DataFrame(
        {"field": field.value, **asdict(result.seats[0]), "stand_offs": result.stand_offs}
        for field, result in results
    )
    return study.simulated(frame, races=[result.races for _field, result in results])


def tournament_shares(subject: Subject = None) -> pd.DataFrame:
    """The win `share` of one seat of each `bot` at mixed tables, where each opponent has habits of their own."""
    study = Study.of(subject)
    return _shares(study, [(Field.MIXED, _at_mixed_tables(study, one)) for one in _entrants(study)])


class Ranking(NamedTuple):
    bot: str
    share: float
    fair: float
    better: tuple[str, float] | None  # the best bot and its share, if it is clearly better
    tables: int = TABLES

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Ranking":
        own = frame.iloc[0]
        best = frame.loc[frame.share.idxmax()]
        better = (best.bot, best.share) if best.low > own.high else None
        return cls(own.bot, own.share, 1 / own.players, better)


def cross_play_shares(subject: Subject = None) -> pd.DataFrame:
    """The win `share` of one seat of each `bot` against each `field`, with a quarter of the races in each cell.

    Mixed tables are slow to play, and `tournament_shares` has them already.
    """
    study = Study.of(subject)
    races = study.races // 4
    rows = []
    for one, field in product(_entrants(study), repeat=2):
        result = one_against(one, field, races, study.seed)
        rows.append({"field": field.name, **asdict(result.seats[0]), "stand_offs": result.stand_offs})
    return study.simulated(pd.DataFrame(rows), races=races)


def won_outright(frame: pd.DataFrame) -> pd.Series:
    """The share of the races that each row's bot won alone: its `share`, less its part of the `stand_offs`."""
    return (frame.share - frame.stand_offs / frame.races / frame.players).clip(lower=0)


class CrossPlay(NamedTuple):
    bot: str
    beaten: int  # the other fields against which it clearly wins more than a fair share
    fields: int
    worst_field: str
    worst_share: float  # won outright
    worst_stand_offs: float  # the share of those races that nobody won
    margin: float  # the widest of any cell

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "CrossPlay":
        own = frame.bot[0]
        away = frame.assign(won=won_outright(frame))[(frame.bot == own) & (frame.field != own)]
        worst = away.loc[away.share.idxmin()]
        return cls(
            bot=own,
            beaten=(away.low > 1 / frame.players[0]).sum(),
            fields=len(away),
            worst_field=worst.field,
            worst_share=worst.won,
            worst_stand_offs=worst.stand_offs / worst.races,
            margin=(frame.high - frame.low).max() / 2,
        )


def crib_shares(crib: BotSpec, subject: Subject = None) -> pd.DataFrame:
    """Play one seat of a crib sheet, and one of the full strategy, against four fields.

    Parameters
    ----------
    crib : bot
        A sheet from `draw_crib`, or anything else that `bot` takes.
    subject : Study, Rules or bot, optional
        The full strategy, and the races to simulate. By default, the recommended one for the sheet's rules.

    Returns
    -------
    pandas.DataFrame
        The win `share` of each `bot`, from `low` to `high`, against each `field`: mixed tables (``"mixed"``), the
        ordinary players that the advice was made for (``"population"``), ``"uniform"``, and the full strategy
        (``"peers"``). Against the last, the full strategy has no row. `stand_offs` counts the races that nobody
        won, which are shared.

    Examples
    --------
    >>> study = wt.Study(wt.Rules(players=3, length=10), "one-turn", races=200)
    >>> wt.crib_shares("finisher", study).field.unique().tolist()
    ['mixed', 'population', 'uniform', 'peers']
    """
    study = Study.of(subject, crib.rules if isinstance(crib, Strategy) else None)
    sheet = bot(crib, study.rules, study.progress)
    full = study.strategy
    results = [(Field.MIXED, _at_mixed_tables(study, one)) for one in (sheet, full)]
    pairings = [
        (Field.POPULATION, population(study.rules), (sheet, full)),
        (Field.UNIFORM, uniform(study.rules), (sheet, full)),
        (Field.PEERS, full, (sheet,)),
    ]
    for name, field, entrants in pairings:
        results += [(name, one_against(one, field, study.races, study.seed)) for one in entrants]
    return _shares(study, results)
