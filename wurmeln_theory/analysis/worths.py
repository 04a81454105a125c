"""What a lock costs and what the moving line is worth, averaged over the turns of simulated races."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.stages import stages
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, NO_LOCK, NOBODY
from wurmeln_theory.simulation.intervals import averaged, overall
from wurmeln_theory.text.figures import listed, points
from wurmeln_theory.track.drawing import weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy

STANDINGS = ["leading", "behind"]


def _locks(study: Study, turns: np.ndarray) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """A case for each lock that is held in these turns of the record, with its place in `turns` and its seat."""
    states = study.record.states[turns]
    place, seat = np.nonzero(states.locks != NO_LOCK)
    cases = {
        "race": study.record.race[turns[place]],
        "stage": stages(study.rules, states[place]),
        "lock": np.take(FACES, states.locks[place, seat]),
    }
    return pd.DataFrame(cases), place, seat


def lock_value(subject: Subject = None) -> pd.DataFrame:
    """By `stage` and `lock`, the `change` in its holder's win chance: that with the lock, less that without.

    All can see a lock and may bid differently, so it can help. `ban` leaves that out: it is the worth of the best
    legal bid less that of the best face, with the others' mixes held. `among_peers` is the change if all play alike.
    """
    study = Study.of(subject)
    cases, turn, seat = _locks(study, np.arange(len(study.record.race)))
    held, freed, each = study.record.states[turn], study.record.states[turn], np.arange(len(turn))
    freed.locks[each, seat] = NO_LOCK
    for column, chances in (("change", study.values), ("among_peers", study.chances)):
        cases[column] = (chances(held) - chances(freed))[each, seat].astype(float)
    sampled, place, seat = _locks(study, study.sample)
    worth, legal = (
        study.weighed.worth[place, seat],
        study.record.states[study.sample].legal(study.rules)[place, seat],
    )
    sampled["ban"] = worth.max(axis=1, where=legal, initial=0) - worth[:, study.rules.faces].max(axis=1)
    frame = averaged(cases, ["stage", "lock"], "change")
    for rows, column in ((sampled, "ban"), (cases, "among_peers")):
        frame = frame.join(
            rows.groupby(["stage", "lock"], observed=True)[column].mean(), on=["stage", "lock"]
        )
    return study.valued(frame)


def lock_finding(frame: pd.DataFrame) -> str:
    if frame.empty:
        return "Nobody was ever locked in these races"
    changes = {lock: overall(rows, "change") for lock, rows in frame.groupby("lock")}
    effects = [
        f"a lock on {lock} {'adds' if changes[lock] > 0 else 'costs'} {points(changes[lock])}"
        for lock in sorted(changes, key=lambda lock: -abs(changes[lock]))[:2]
    ]
    bans = frame.dropna(subset="ban")
    though = max(changes.values()) > 0 and bans.ban.any()
    return f"On average {listed(effects)}" + (
        f", though the ban alone costs {points(overall(bans, 'ban'))}" if though else ""
    )


class _Judge(Strategy):
    """The study's strategy, but with an X that rates its options by its win chances, which a habit does not know."""

    def __init__(self, study: Study):
        super().__init__(study.rules, "judge")
        self.study = study

    def mixes(self, states: States) -> np.ndarray:
        return self.study.strategy.mixes(states)

    def prospects(self, states: States) -> np.ndarray:
        return self.study.values(states)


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
    return study.valued(averaged(pd.DataFrame(cases), ["stage", "standing"], "gain"))


def line_finding(frame: pd.DataFrame) -> str:
    if not frame.gain.any():
        return "No X gained anything from shifting the line in these races"
    last = frame[frame.stage == frame.stage.iloc[-1]]
    return (
        f"The right to shift the line gains a successful X {points(overall(frame, 'gain'))} on average,"
        f" and {points(overall(last, 'gain'))} once the leader is {last.stage.iloc[0]} from the line"
    )
