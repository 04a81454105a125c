"""From the win chances of the states that follow to the payoffs of a turn.

What follows a turn does not depend on the locks before it, so all the states of a position share their
payoffs. They are worked out once for each outcome, and only then spread over the profiles of bids.
"""

from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.rules import NOBODY, X
from wurmeln_theory.track.moves import good_enough, worth
from wurmeln_theory.track.plan import Plan


class _PerPlay(NamedTuple):
    """What each play of one position leads to. Many outcomes offer the same play, so it is looked up once."""

    chances: np.ndarray  # [play, seat]
    own: np.ndarray  # [play] the prospects of the X that makes it, as it sees them
    others: np.ndarray  # [play] and as the other seats expect it to see them


@subroutine
def _best_offer(plan: Plan, outcome: int, prospects: np.ndarray) -> float:
    """The best prospects among the options of the X that stands in this outcome."""
    best = -np.inf
    for k in range(plan.first[outcome], plan.first[outcome + 1]):
        best = max(best, prospects[np.uint64(plan.offered[np.uint64(k)])])
    return best


@subroutine
def _average_the_best(
    plan: Plan,
    outcome: int,
    prospects: np.ndarray,
    chances: np.ndarray,
    first: int,
    stop: int,
    payoffs: np.ndarray,
) -> None:
    """Set the payoffs of the seats from `first` up to `stop`: their mean chances over X's best options."""
    best = _best_offer(plan, outcome, prospects)
    taken = 0
    last = 0
    for k in range(plan.first[outcome], plan.first[outcome + 1]):
        play = plan.offered[np.uint64(k)]
        good = good_enough(best, prospects[np.uint64(play)])
        taken += good
        last = play if good else last
    for seat in range(first, stop):
        total = chances[np.uint64(last), np.uint64(seat)]
        if taken > 1:
            total = 0.0
            for k in range(plan.first[outcome], plan.first[outcome + 1]):
                play = plan.offered[np.uint64(k)]
                total += chances[np.uint64(play), np.uint64(seat)] * good_enough(
                    best, prospects[np.uint64(play)]
                )
            total /= taken
        payoffs[np.uint64(seat)] = total


@kernel
def _fold(
    plan: Plan,
    results: np.ndarray,
    chances: np.ndarray,
    own: np.ndarray,
    others: np.ndarray,
    apart: bool,
    plays: _PerPlay,
    payoffs: np.ndarray,
) -> None:
    players = payoffs.shape[2]
    for position in range(len(results)):
        for play in range(results.shape[1]):
            result = results[position, play]
            chooser = NOBODY
            for seat in range(players):
                plays.chances[play, seat] = max(worth(result, seat, chances), 0.0)
                # An X that stands is always locked.
                chooser = seat if plan.locks[play, seat] == X else chooser
            plays.others[play] = 0.0 if chooser == NOBODY else worth(result, chooser, others)
            if apart and chooser != NOBODY:
                plays.own[play] = worth(result, chooser, own)
        for outcome in range(len(plan.chooser)):
            chooser = plan.chooser[outcome]
            _average_the_best(
                plan, outcome, plays.others, plays.chances, 0, players, payoffs[position, outcome]
            )
            if apart and chooser != NOBODY:
                _average_the_best(
                    plan, outcome, plays.own, plays.chances, chooser, chooser + 1, payoffs[position, outcome]
                )


def fold(
    plan: Plan, results: np.ndarray, chances: np.ndarray, prospects: np.ndarray | None = None
) -> np.ndarray:
    """The payoffs by [position, outcome, seat], given the win `chances` of the states that `results` point to.

    X takes the options with the best `prospects`, which are those same chances unless given.
    """
    prospects = chances if prospects is None else prospects
    return fold_apart(plan, results, chances, prospects, prospects)


def fold_apart(
    plan: Plan, results: np.ndarray, chances: np.ndarray, own: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """Payoffs in which each seat steers its X by the prospects `own`, but expects the others to steer by `others`."""
    count, players = plan.locks.shape
    plays = _PerPlay(np.empty((count, players)), np.empty(count), np.empty(count))
    payoffs = np.empty((len(results), len(plan.chooser), players))
    columns = [np.ascontiguousarray(column, np.float32) for column in (chances, own, others)]
    _fold(plan, results, columns[0], columns[1], columns[2], own is not others, plays, payoffs)
    return payoffs
