"""Strategies against one another, in simulated races."""

from dataclasses import asdict

import pandas as pd

from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.standings import Standing
from wurmeln_theory.strategies.ordinary import Finisher, Habit, logit_thinker
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.tables.budget import table_within
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.text.figures import listed, share
from wurmeln_theory.tournaments import cross_play, tournament
from wurmeln_theory.track.strategy import Strategy

RIVALS = ("finisher", "one-turn", "level-1", "uniform")
EQUILIBRIUM_SECONDS = 10  # it joins in if its table is solved, or can be in this time
GREEDY, MODEST = (0, 0.05, 0.15, 0.25, 0.35, 0.2), (0.15, 0.2, 0.25, 0.2, 0.1, 0.1)


def strangers(rules: Rules) -> list[Strategy]:
    """Ordinary players who are not in the population that the recommended strategy was made to beat."""
    greedy = Finisher(Habit(rules, GREEDY), "greedy finisher")
    return [greedy, Habit(rules, MODEST, "modest habit"), logit_thinker(rules, 1)]


def _entrants(study: Study) -> list[Strategy]:
    solved = table_within(EquilibriumMethod(study.rules), EQUILIBRIUM_SECONDS, study.progress)
    names = [name for name in ("equilibrium",) * bool(solved) + RIVALS if name != study.strategy.name]
    return [study.strategy, *(bot(name, study.rules) for name in names)]


def _field(rules: Rules) -> list[Strategy]:
    return (strangers(rules) * 2)[: rules.players - 1]


def against_strangers(study: Study, one: Strategy) -> Standing:
    """How one seat does against the `strangers`, who fill the other seats in turn."""
    return tournament([one, *_field(study.rules)], study.rules, study.races, study.seed).seats[0]


def tournament_shares(subject: Subject = None) -> pd.DataFrame:
    """The win `share` of one seat of each `bot`, against a `field` of ordinary players."""
    study = Study.of(subject)
    frame = pd.DataFrame(asdict(against_strangers(study, one)) for one in _entrants(study))
    return study.simulated(
        frame.assign(field=listed(dict.fromkeys(other.name for other in _field(study.rules))))
    )


def tournament_finding(frame: pd.DataFrame) -> str:
    best, own = frame.loc[frame.share.idxmax()], frame.iloc[0]
    rival = f" and {best.bot} {share(best.share)}" if best.low > own.high else ""
    return (
        f"Against ordinary players, {own.bot} wins {share(own.share)} of races{rival};"
        f" a fair share is {share(1 / own.players)}"
    )


def cross_play_shares(subject: Subject = None) -> pd.DataFrame:
    """The win `share` of one seat of each `bot` against each `field`, with a quarter of the races in each cell."""
    study = Study.of(subject)
    races = study.races // 4
    return study.simulated(cross_play(_entrants(study), study.rules, races, study.seed), races=races)


def cross_play_finding(frame: pd.DataFrame) -> str:
    own = frame.bot[0]
    away = frame[(frame.bot == own) & (frame.field != own)]
    worst, beaten = away.loc[away.share.idxmin()], (away.low > 1 / frame.players[0]).sum()
    return (
        f"One seat of {own} clearly beats a fair share against {beaten} of {len(away)} other fields,"
        f" and does worst against {worst.field} ({share(worst.share)})"
    )
