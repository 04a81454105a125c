"""What a bid, a lock and the moving line are worth, averaged over the turns of simulated races."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.samples import by_group, quotable
from wurmeln_theory.analysis.stages import turns_by_stage
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, NO_LOCK, NOBODY
from wurmeln_theory.track.drawing import weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States


def bid_costs(subject: Subject = None) -> pd.DataFrame:
    """The mean `cost` of each `face` by `stage`: the win chance that it gives up against the best legal bid."""
    study = Study.of(subject)
    legal = study.history.states[study.sample].legal(study.rules)
    worth = np.where(legal, study.weighed.worth, np.nan)
    cost = np.nanmax(worth, axis=2, keepdims=True) - worth
    turn, _seat, face = np.nonzero(legal)
    cases = turns_by_stage(study, study.sample[turn]).assign(face=np.take(FACES, face), cost=cost[legal])
    frame = by_group(cases, ["stage", "face"], "cost")
    return study.from_history(frame, judged=True, against=study.expects.value, sampled=len(study.sample))


class BidCosts(NamedTuple):
    costs: dict[str, float]  # by face, over all stages
    dearest: str
    cheapest: str
    negligible: bool  # whether even the dearest rounds to nothing

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "BidCosts | None":
        """None if some face was legal in too few cases."""
        costs = pd.Series({face: quotable(rows, "cost") for face, rows in frame.groupby("face")})
        if costs.isna().any():
            return None
        return cls(costs.to_dict(), costs.idxmax(), costs.idxmin(), costs.max() < 5e-4)


def _locks(study: Study, turns: np.ndarray) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """A case for each lock that is held in these turns of the history, with its place in `turns` and its seat."""
    locks = study.history.states[turns].locks
    place, seat = np.nonzero(locks != NO_LOCK)
    return turns_by_stage(study, turns[place]).assign(lock=np.take(FACES, locks[place, seat])), place, seat


def _lock_changes(study: Study) -> pd.DataFrame:
    cases, turn, seat = _locks(study, np.arange(len(study.history.race)))
    each = np.arange(len(turn))
    held = study.history.states[turn]
    freed = States(held.cells.copy())
    freed.locks[each, seat] = NO_LOCK
    for column, chances in (("change", study.expected_chances), ("among_peers", study.rough_chances)):
        cases[column] = (chances(held) - chances(freed))[each, seat].astype(float)
    return cases


def _bans(study: Study) -> pd.DataFrame:
    cases, place, seat = _locks(study, study.sample)
    worth = study.weighed.worth[place, seat]
    legal = study.history.states[study.sample].legal(study.rules)[place, seat]
    best_legal = worth.max(axis=1, where=legal, initial=0)
    return cases.assign(ban=best_legal - worth[:, study.rules.faces].max(axis=1))


def lock_value(subject: Subject = None) -> pd.DataFrame:
    """By `stage` and `lock`, the `change` in its holder's win chance: that with the lock, less that without.

    All can see a lock and may bid differently, so it can help. `ban` leaves that out: it is the worth of the best
    legal bid less that of the best face, with the others' mixes held. `among_peers` is the change if all play alike.
    """
    study = Study.of(subject)
    groups = ["stage", "lock"]
    changes = _lock_changes(study)
    frame = by_group(changes, groups, "change")
    frame = frame.join(_bans(study).groupby(groups, observed=True).ban.mean(), on=groups)
    frame = frame.join(changes.groupby(groups, observed=True).among_peers.mean(), on=groups)
    return study.from_history(frame, judged=True, against=study.expects.value)


class LockEffects(NamedTuple):
    changes: dict[str, float]  # the two largest, by locked face, of those that are common enough
    ban: float | None  # what the ban alone changes, if some lock helps all the same

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "LockEffects":
        means = {lock: quotable(rows, "change") for lock, rows in frame.groupby("lock")}
        changes = {lock: round(mean, 3) for lock, mean in means.items() if mean is not None}
        largest = sorted(changes, key=lambda lock: -abs(changes[lock]))[:2]
        bans = frame.dropna(subset="ban")
        helps = any(change > 0 for change in changes.values())
        ban = quotable(bans, "ban") if helps and bans.ban.any() else None
        return cls({lock: changes[lock] for lock in largest}, ban)


class Place(StrEnum):
    """The values of the column `standing`. A shared lead counts as leading."""

    LEADING = "leading"
    BEHIND = "behind"


def line_value(subject: Subject = None) -> pd.DataFrame:
    """The `gain` of a successful X from its right to shift the line: its best option, less its best with no shift.

    By `stage`, and by its `standing` before the turn.
    """
    study = Study.of(subject)
    plan = plan_of(study.rules)
    history = study.history
    turns = np.flatnonzero(plan.chooser[plan.outcome[history.profiles]] != NOBODY)
    states = history.states[turns]
    outcomes = plan.outcome[history.profiles[turns]]
    worth = weigh_options(plan, study.expected_chances, states, outcomes).worth
    shifts = plan.options_of(outcomes)[:, :, 1]
    behind = states.distances[np.arange(len(turns)), plan.chooser[outcomes]] > states.distances.min(axis=1)
    cases = turns_by_stage(study, turns).assign(
        standing=pd.Categorical.from_codes(behind.astype(int), [place.value for place in Place]),
        gain=worth.max(axis=1) - worth.max(axis=1, where=shifts == 0, initial=0),
    )
    frame = by_group(cases, ["stage", "standing"], "gain")
    return study.from_history(frame, judged=True, against=study.expects.value)


class LineWorth(NamedTuple):
    """A gain is None if too few Xs stood."""

    gain: float | None = 0.0
    last_gain: float | None = 0.0
    last_stage: str | None = None  # None if no X gained anything

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "LineWorth":
        if not frame.gain.any():
            return cls()
        stage = frame.stage.iloc[-1]
        return cls(quotable(frame, "gain"), quotable(frame[frame.stage == stage], "gain"), stage)
