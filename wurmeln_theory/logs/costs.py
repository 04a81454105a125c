"""What each bid gave up, judged before the reveal."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.logs.replay import UNKNOWN, LoggedTurns
from wurmeln_theory.rules import FACES, NOBODY
from wurmeln_theory.strategies.recommended.settings import Settings
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.track.drawing import weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import in_batches

FACE_LABELS = np.array([*FACES, ""], object)  # the last is NO_LOCK's
X_BATCH = 5000


class Verdict(NamedTuple):
    """By [state, seat], and then by face where that applies."""

    win: np.ndarray  # if all follow the advice from here on
    worth: np.ndarray  # minus infinity for a face that may not be bid
    advised: np.ndarray


def judge_of(record: LoggedTurns, settings: Settings, progress: bool) -> Recommended:
    """The recommended strategy, far enough out for every measured distance."""
    length = max(record.rules.length, record.states.length(record.rules))
    return recommended(replace(record.rules, length=length), settings, progress)


def _verdict(judge: Recommended, states: States) -> Verdict:
    outlook = judge.outlook(states)
    return Verdict(outlook.wins, np.where(states.legal(judge.rules), outlook.worth, -np.inf), outlook.mixes)


def _verdicts(judge: Recommended, states: States, progress: bool) -> Verdict:
    distinct, places = states.distinct()
    parts = []
    with progress_bar(len(distinct), "review", "states", progress) as bar:
        for batch in in_batches(judge.rules, distinct):
            parts.append(_verdict(judge, batch))
            bar.update(len(batch))
    return Verdict(*(np.concatenate(column)[places] for column in zip(*parts, strict=True)))


def _x_costs(judge: Recommended, record: LoggedTurns) -> np.ndarray:
    """What each successful X gave up by its number and shift, by [turn, seat]; not a number for the others."""
    plan = plan_of(record.rules)
    costs = np.full(record.bids.shape, np.nan)
    choosers = plan.chooser[record.outcomes]
    chose = np.flatnonzero((choosers != NOBODY) & (record.chosen != UNKNOWN))
    for start in range(0, len(chose), X_BATCH):
        turns = chose[start : start + X_BATCH]
        worth = weigh_options(plan, judge, record.states[turns], record.outcomes[turns]).worth
        costs[turns, choosers[turns]] = worth.max(axis=1) - worth[np.arange(len(turns)), record.chosen[turns]]
    return np.where(np.isinf(costs), np.nan, costs)  # an option that only a real board allows


def judged_bids(record: LoggedTurns, judge: Recommended, progress: bool) -> pd.DataFrame:
    """The verdict on each of the record's bids, indexed like the log's entries."""
    states = record.states
    made = record.bids[..., None]
    verdict = _verdicts(judge, states, progress)
    worth = np.take_along_axis(verdict.worth, made, axis=2)[..., 0]
    best = verdict.worth.max(axis=2)
    columns = {
        "distance": states.distances,
        "lock": FACE_LABELS[states.locks],
        "line": np.repeat(states.line, states.players),
        "bid": FACE_LABELS[record.bids],
        "cancelled": (made == record.bids[:, None]).sum(axis=2) > 1,
        "win": verdict.win,
        "worth": worth,
        "best": FACE_LABELS[np.where(worth < best, verdict.worth.argmax(axis=2), record.bids)],
        "cost": best - worth,
        "x_cost": _x_costs(judge, record),
        "advised": np.take_along_axis(verdict.advised, made, axis=2).astype(float),
        "won": record.winners[:, None] == np.arange(states.players),
        "exact": np.full(worth.shape, judge.exact),
    }
    return pd.DataFrame({name: column.ravel() for name, column in columns.items()}, record.entries.ravel())
