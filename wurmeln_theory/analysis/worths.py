"""What a lock costs and what the moving line is worth, averaged over the turns of simulated races."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.simulation import averaged, overall, stages
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.analysis.wording import listed, points
from wurmeln_theory.movement.plan import plan_of
from wurmeln_theory.movement.state import States
from wurmeln_theory.play.drawing import weigh_options
from wurmeln_theory.play.strategy import Strategy
from wurmeln_theory.rules import FACES, NO_LOCK, NOBODY

STANDINGS = ["leading", "behind"]


def lock_value(subject: Subject = None) -> pd.DataFrame:
    """The `cost` of each `lock` by `stage`: its holder's win chance without it, less that with it."""
    study = Study.of(subject)
    record = study.record
    turn, seat = np.nonzero(record.states.locks != NO_LOCK)
    held, freed, each = record.states[turn], record.states[turn], np.arange(len(turn))
    freed.locks[each, seat] = NO_LOCK
    cases = {
        "race": record.race[turn],
        "stage": stages(study.rules, held),
        "lock": np.take(FACES, held.locks[each, seat]),
        "cost": (study.chances(freed) - study.chances(held))[each, seat].astype(float),
    }
    return study.recorded(averaged(pd.DataFrame(cases), ["stage", "lock"], "cost"))


def lock_finding(frame: pd.DataFrame) -> str:
    if frame.empty:
        return "Nobody was ever locked in these races"
    costs = {lock: overall(rows, "cost") for lock, rows in frame.groupby("lock")}
    dearest = sorted(costs, key=costs.__getitem__, reverse=True)[:2]
    effects = [
        f"a lock on {lock} {'costs' if costs[lock] >= 0 else 'adds'} {points(costs[lock])}"
        for lock in dearest
    ]
    return f"On average {listed(effects)} of win chance"


class _Judge(Strategy):
    """The study's strategy, but with an X that rates its options by the true win chances."""

    def __init__(self, study: Study):
        super().__init__(study.rules, "judge")
        self.study = study

    def mixes(self, states: States) -> np.ndarray:
        return self.study.strategy.mixes(states)

    def prospects(self, states: States) -> np.ndarray:
        return self.study.chances(states)


def line_value(subject: Subject = None) -> pd.DataFrame:
    """The `gain` of a successful X from its right to shift the line: its best option, less its best with no shift.

    By `stage`, and by its `standing` before the turn. A shared lead counts as leading.
    """
    study = Study.of(subject)
    record, plan = study.record, plan_of(study.rules)
    turn = np.flatnonzero(plan.chooser[plan.outcome[record.profiles]] != NOBODY)
    states, outcomes = record.states[turn], plan.outcome[record.profiles[turn]]
    worth = weigh_options(plan, _Judge(study), states, outcomes).worth
    shifts = plan.options[:, 1].take(plan.first[outcomes, None] + np.arange(worth.shape[1]), mode="clip")
    behind = states.distances[np.arange(len(turn)), plan.chooser[outcomes]] > states.distances.min(axis=1)
    cases = {
        "race": record.race[turn],
        "stage": stages(study.rules, states),
        "standing": pd.Categorical.from_codes(behind.astype(int), STANDINGS),
        "gain": worth.max(axis=1) - worth.max(axis=1, where=shifts == 0, initial=0),
    }
    return study.recorded(averaged(pd.DataFrame(cases), ["stage", "standing"], "gain"))


def line_finding(frame: pd.DataFrame) -> str:
    if not frame.gain.any():
        return "No X gained anything from shifting the line in these races"
    gains = [
        f"{points(overall(rows, 'gain'))} when {standing}"
        for standing, rows in frame.groupby("standing", observed=True, sort=False)
    ]
    return f"The right to shift the line gains a successful X {listed(gains)}"
