"""Strategies against one another, in simulated races."""

from dataclasses import asdict
from enum import StrEnum
from itertools import cycle, islice
from typing import NamedTuple

import pandas as pd

from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.crib.search import one_against
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.standings import Standing
from wurmeln_theory.strategies.ordinary import Finisher, Habit, logit_thinker, uniform
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.tables.budget import table_within
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.text.figures import listed
from wurmeln_theory.tournaments import cross_play, tournament
from wurmeln_theory.track.strategy import Strategy

RIVALS = ("finisher", "one-turn", "level-1", "uniform")
EQUILIBRIUM_SECONDS = 10  # it joins in if its table is solved, or can be in this time
GREEDY = (0, 0.05, 0.15, 0.25, 0.35, 0.2)
MODEST = (0.15, 0.2, 0.25, 0.2, 0.1, 0.1)


def held_out_players(rules: Rules) -> list[Strategy]:
    """Ordinary players who were left out of the population that the recommended strategy was made to beat."""
    greedy = Finisher(Habit(rules, GREEDY), "greedy finisher")
    return [greedy, Habit(rules, MODEST, "modest habit"), logit_thinker(rules, 1)]


def _held_out_seats(rules: Rules) -> list[Strategy]:
    return list(islice(cycle(held_out_players(rules)), rules.players - 1))


def against_held_out(study: Study, one: Strategy) -> Standing:
    """How one seat does against the `held_out_players`, who fill the other seats in turn."""
    return tournament([one, *_held_out_seats(study.rules)], study.rules, study.races, study.seed).seats[0]


def _entrants(study: Study) -> list[Strategy]:
    names = list(RIVALS)
    if table_within(EquilibriumMethod(study.rules), EQUILIBRIUM_SECONDS, study.progress) is not None:
        names.insert(0, "equilibrium")
    return [study.strategy, *(bot(name, study.rules) for name in names if name != study.strategy.name)]


def tournament_shares(subject: Subject = None) -> pd.DataFrame:
    """The win `share` of one seat of each `bot`, against a `field` of ordinary players."""
    study = Study.of(subject)
    frame = pd.DataFrame(asdict(against_held_out(study, one)) for one in _entrants(study))
    frame["field"] = listed(dict.fromkeys(other.name for other in _held_out_seats(study.rules)))
    return study.simulated(frame)


class Ranking(NamedTuple):
    bot: str
    share: float
    fair: float
    field: str
    better: tuple[str, float] | None  # the best bot and its share, if it is clearly better

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Ranking":
        own = frame.iloc[0]
        best = frame.loc[frame.share.idxmax()]
        better = (best.bot, best.share) if best.low > own.high else None
        return cls(own.bot, own.share, 1 / own.players, own.field, better)


def cross_play_shares(subject: Subject = None) -> pd.DataFrame:
    """The win `share` of one seat of each `bot` against each `field`, with a quarter of the races in each cell."""
    study = Study.of(subject)
    races = study.races // 4
    return study.simulated(cross_play(_entrants(study), study.rules, races, study.seed), races=races)


class CrossPlay(NamedTuple):
    bot: str
    beaten: int  # the other fields against which it clearly wins more than a fair share
    fields: int
    worst_field: str
    worst_share: float
    margin: float  # the widest of any cell

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "CrossPlay":
        own = frame.bot[0]
        away = frame[(frame.bot == own) & (frame.field != own)]
        worst = away.loc[away.share.idxmin()]
        beaten = (away.low > 1 / frame.players[0]).sum()
        return cls(own, beaten, len(away), worst.field, worst.share, (frame.high - frame.low).max() / 2)


class Field(StrEnum):
    """The values of the column `field` of `crib_shares`."""

    HELD_OUT = "held-out"
    POPULATION = "population"
    UNIFORM = "uniform"
    PEERS = "peers"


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
        The win `share` of each `bot`, from `low` to `high`, against each `field`: ordinary players that the advice
        was not made for (``"held-out"``), those that it was (``"population"``), ``"uniform"``, and the full strategy
        (``"peers"``). Against the last, the full strategy wins a fair share and has no row.

    Examples
    --------
    >>> study = wt.Study(wt.Rules(players=3, length=10), "one-turn", races=200)
    >>> wt.crib_shares("finisher", study).field.unique().tolist()
    ['held-out', 'population', 'uniform', 'peers']
    """
    study = Study.of(subject, crib.rules if isinstance(crib, Strategy) else None)
    sheet = bot(crib, study.rules, study.progress)
    full = study.strategy
    results = [(Field.HELD_OUT, against_held_out(study, one)) for one in (sheet, full)]
    pairings = [
        (Field.POPULATION, population(study.rules), (sheet, full)),
        (Field.UNIFORM, uniform(study.rules), (sheet, full)),
        (Field.PEERS, full, (sheet,)),
    ]
    for name, field, entrants in pairings:
        results += [(name, one_against(one, field, study.races, study.seed)) for one in entrants]
    return study.simulated(pd.DataFrame({"field": name.value} | asdict(result) for name, result in results))
