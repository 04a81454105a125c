"""What each bid gave up, judged before the reveal, and what each successful X gave up by its option."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.advice.answer import LEVEL
from wurmeln_theory.logs.log import Log
from wurmeln_theory.logs.replay import UNKNOWN, LoggedTurns
from wurmeln_theory.rules import FACES, NOBODY, X_TIE
from wurmeln_theory.simulation.live import SURE
from wurmeln_theory.strategies.recommended.duel import LOST
from wurmeln_theory.strategies.recommended.settings import Settings
from wurmeln_theory.strategies.recommended.strategy import (
    Recommended,
    reaching,
    recommended,
    recommended_method,
)
from wurmeln_theory.tables.budget import is_quick
from wurmeln_theory.track.drawing import cancelled_bids, weigh_options
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.state import States, front_rivals
from wurmeln_theory.track.state_games import in_batches

FACE_LABELS = np.array([*FACES, ""], object)  # the last is NO_LOCK's
X_BATCH = 5000  # turns whose options are weighed at a time
DUEL_SECONDS = 2  # the most that lengthening a duel's table may take


class Verdict(NamedTuple):
    """By [state, seat], and then by face where that applies."""

    win: np.ndarray
    worth: np.ndarray  # minus infinity for a face that may not be bid
    advised: np.ndarray
    lost: np.ndarray
    exact: np.ndarray

    @classmethod
    def joined(cls, parts: Iterable["Verdict"]) -> "Verdict":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Options(NamedTuple):
    """The verdict on the option of each successful X, by [turn, seat]. It is not a number for the other bids."""

    x_worth: np.ndarray
    x_cost: np.ndarray
    best_number: np.ndarray
    best_shift: np.ndarray


def judge_of(record: LoggedTurns, settings: Settings, progress: bool) -> Recommended:
    """The recommended strategy at the race's length. Only a duel's table, which is quick, grows for a far worm."""
    rules = record.rules
    if rules.players == 2:
        longer = reaching(rules, record.states, settings)
        rules = longer if is_quick(recommended_method(longer), DUEL_SECONDS) else rules
    return recommended(rules, settings, progress)


def _verdict(judge: Recommended, states: States) -> Verdict:
    outlook = judge.outlook(states)
    return Verdict(
        win=outlook.wins if judge.exact else outlook.forecast,  # an estimate of `wins` is simulated, and slow
        worth=np.where(states.legal(judge.rules), outlook.worth, -np.inf),
        advised=outlook.mixes,
        lost=outlook.lost,
        exact=outlook.exact[:, None].repeat(states.players, axis=1),
    )


def verdicts(judge: Recommended, states: States, progress: bool = False) -> Verdict:
    """What the `judge` makes of each state, whatever was bid in it."""
    distinct, places = states.distinct()
    parts = []
    with progress_bar(len(distinct), "review", "states", progress) as bar:
        for batch in in_batches(judge.rules, distinct):
            parts.append(_verdict(judge, batch))
            bar.update(len(batch))
    return Verdict(*(column[places] for column in Verdict.joined(parts)))


def _barred_by_stand_off(record: LoggedTurns, verdict: Verdict) -> np.ndarray:
    """The faces that would only prolong a stand-off, by [turn, seat, face].

    Somebody has to leave a stand-off. So a seat that changes its bid after a stall is not compared with stalling again.
    """
    before = np.roll(record.bids, 1, axis=0)
    repeats = before[..., None] == np.arange(len(FACES))
    stalled = np.roll((record.outcomes == ALL_CANCELLED) & ~record.last, 1)
    sure = (verdict.advised * repeats).sum(axis=2) >= SURE
    others_sure = sure.sum(axis=1, keepdims=True) - sure == record.rules.players - 1
    level_duel = (record.rules.players == 2) & (abs(verdict.win - 0.5) < LEVEL)
    leaves = stalled[:, None] & (others_sure | level_duel) & (record.bids != before)
    return repeats & leaves[..., None]


def _option_worths(judge: Recommended, states: States, outcomes: np.ndarray) -> np.ndarray:
    """By [turn, option]. In a duel they are against perfect play or, where that beats them all, an ordinary player."""
    plan = plan_of(judge.rules)
    ordinary = weigh_options(plan, judge.prospects_in("ordinary"), states, outcomes).worth
    if judge.rules.players > 2:
        return ordinary
    perfect = weigh_options(plan, judge.prospects_in("wins"), states, outcomes).worth
    return np.where(perfect.max(axis=1, keepdims=True) < LOST, ordinary, perfect)


def _options(judge: Recommended, record: LoggedTurns) -> Options:
    plan = plan_of(record.rules)
    found = Options(*np.full((len(Options._fields), *record.bids.shape), np.nan))
    choosers = plan.chooser[record.outcomes]
    chose = np.flatnonzero((choosers != NOBODY) & (record.chosen != UNKNOWN))
    for start in range(0, len(chose), X_BATCH):
        turns = chose[start : start + X_BATCH]
        worths = _option_worths(judge, record.states[turns], record.outcomes[turns])
        offered = plan.options_of(record.outcomes[turns])
        rows = np.arange(len(turns))
        chosen = record.chosen[turns]
        top = worths.max(axis=1)

        # Of the best options, name the one that differs least from what was chosen.
        changes = (offered != offered[rows, chosen, None]).sum(axis=2)
        best = np.where(worths >= top[:, None] - X_TIE, changes, np.inf).argmin(axis=1)
        on_the_track = np.isfinite(worths[rows, chosen])  # some options only a real board allows
        judged = (worths[rows, chosen], top - worths[rows, chosen], *offered[rows, best].T)
        for column, values in zip(found, judged, strict=True):
            column[turns, choosers[turns]] = np.where(on_the_track, values, np.nan)
    return found


def judged_bids(record: LoggedTurns, judge: Recommended, verdict: Verdict) -> pd.DataFrame:
    """Each of the record's bids with its cost, indexed like the log's entries. The `verdict` is on its states."""
    states = record.states
    made = record.bids[..., None]
    worths = np.where(_barred_by_stand_off(record, verdict), -np.inf, verdict.worth)
    worth = np.take_along_axis(worths, made, axis=2)[..., 0]
    best = worths.max(axis=2)
    options = _options(judge, record)
    columns = {
        "distance": states.distances,
        "rival": front_rivals(states),
        "lock": FACE_LABELS[states.locks],
        "line": np.repeat(states.line, states.players),
        "bid": FACE_LABELS[record.bids],
        "cancelled": cancelled_bids(record.bids),
        "win": verdict.win,
        "worth": worth,
        "best": FACE_LABELS[np.where(worth < best, worths.argmax(axis=2), record.bids)],
        "cost": best - worth,
        **options._asdict(),
        "total_cost": best - worth + np.nan_to_num(options.x_cost),
        "lost": verdict.lost,
        "advised": np.take_along_axis(verdict.advised, made, axis=2).astype(float),
        "won": record.winners[:, None] == np.arange(states.players),
        "exact": verdict.exact,
    }
    return pd.DataFrame({name: column.ravel() for name, column in columns.items()}, record.entries.ravel())


def judged_log(
    log: Log, judge_for: Callable[[LoggedTurns], Recommended], progress: bool = False
) -> pd.DataFrame:
    """Every entry of a log with its verdict, bots' bids included. `Review` lists the columns."""
    parts = []
    for record in log.records:
        judge = judge_for(record)
        parts.append(judged_bids(record, judge, verdicts(judge, record.states, progress)))
    bids = log.entries[["game", "turn", "player"]].join(pd.concat(parts))
    place = bids.columns.get_loc("bid") + 1
    bids.insert(place, "shift", log.entries["shift"])
    bids.insert(place, "number", log.entries.number.astype("Int8").replace(0, pd.NA))
    bids.loc[log.entries.bot_option, list(Options._fields)] = np.nan
    bids["total_cost"] = bids.total_cost.mask(log.entries.bot_option, bids.cost)
    bids["won_inferred"] = bids.won & ~log.entries.winner
    return bids.astype({"best_number": "Int8", "best_shift": "Int8"})
