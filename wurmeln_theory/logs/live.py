"""A person's race against bots, as a log and with the verdict on each bid."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from wurmeln_theory.logs.costs import Verdict, judged_bids, verdicts
from wurmeln_theory.logs.replay import LoggedTurns
from wurmeln_theory.logs.writing import WRITTEN_COLUMNS, checked_names, turn_rows
from wurmeln_theory.rules import NOBODY, Option, parse_face
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import State, States


def live_log(live: LiveRace, names: Sequence[str]) -> pd.DataFrame:
    """The race as `read_log` takes it."""
    names = checked_names(names)
    rows = [
        (1, number, *row)
        for number, turn in enumerate(live.turns, 1)
        for row in turn_rows(names, turn.bids, Option(turn.number, turn.shift), turn.winner)
    ]
    return pd.DataFrame(rows, columns=WRITTEN_COLUMNS)


@lru_cache(maxsize=4096)
def verdict_on(state: State, judge: Recommended) -> Verdict:
    """The verdict on one state. It is kept, so a race can be judged turn by turn, and its review is then quick."""
    return verdicts(judge, States.of(state))


def judged_race(live: LiveRace, judge: Recommended) -> pd.DataFrame:
    """A row for each turn and seat, as `judged_log` would give for the race's log. A `player` is a seat's number,
    and every seat has the turn's `number` and `shift`.

    The turns are known to obey the rules, so this spares the reading of a log, which takes longer than the judging.
    """
    turns, seats = np.divmod(np.arange(len(live.turns) * live.rules.players), live.rules.players)
    numbers, shifts = np.array([(turn.number, turn.shift) for turn in live.turns])[turns].T
    verdict = Verdict.joined(verdict_on(state, judge) for state in live.states)
    judged = judged_bids(_record(live), judge, verdict)
    return judged.assign(game="1", turn=turns + 1, player=seats, number=numbers, shift=shifts)


def _record(live: LiveRace) -> LoggedTurns:
    rules = live.rules
    bids = np.array([[parse_face(bid) for bid in turn.bids] for turn in live.turns])
    chosen = [
        rules.options(rules.reveal(faces)).index(Option(turn.number, turn.shift))
        for faces, turn in zip(bids.tolist(), live.turns, strict=True)
    ]
    return LoggedTurns(
        rules,
        entries=np.arange(bids.size).reshape(bids.shape),
        states=States.of(*live.states),
        bids=bids,
        outcomes=plan_of(rules).outcome_by_bids[tuple(bids.T)],
        chosen=np.array(chosen),
        winners=np.array([NOBODY if turn.winner is None else turn.winner for turn in live.turns]),
        last=np.arange(len(bids)) == len(bids) - 1,
    )
