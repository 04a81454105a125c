"""From the win chances of the states that follow to the payoffs of a turn.

What follows a turn does not depend on the locks before it, so all the states of a position share their
payoffs. They are worked out once for each outcome, and only then spread over the profiles of bids.
"""

from math import prod
from typing import Any

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.lanes import LANES, load, store, zeros
from wurmeln_theory.rules import NOBODY
from wurmeln_theory.track.moves import WON, good_enough, worth
from wurmeln_theory.track.plan import Plan


def _with_endings(chances: np.ndarray) -> np.ndarray:
    """`chances` as one flat array, after a row for each result that is no state: each seat's win, and an illegal play.

    A result's row is then its number less that of the last seat's win. Spare rows let any row be read as lanes.
    """
    players = chances.shape[1]
    rows = [np.eye(players)[::-1], np.zeros((1, players)), chances, np.zeros((LANES, players))]
    return np.concatenate(rows, dtype=np.float32).ravel()


@subroutine
def _mean_of_the_best(
    plan: Plan, outcome: int, results: np.ndarray, offers: np.ndarray, chances: np.ndarray
) -> Any:
    """The lanes of each seat's win chance, as a mean over the plays of an outcome that have the best `offers`."""
    players = plan.locks.shape[1]
    own = range(np.uint64(plan.first[outcome]), np.uint64(plan.first[outcome + 1]))
    best = -np.inf
    for k in own:
        best = max(best, offers[np.uint64(plan.offered[k])])
    sums = zeros(offers)
    taken = 0.0
    for k in own:
        play = np.uint64(plan.offered[k])
        good = np.float64(good_enough(best, offers[play]))
        row = results[play] - (WON - (players - 1))
        sums += max(load(chances, row * players), 0.0) * good
        taken += good
    return sums / taken


@kernel
def _fold(
    plan: Plan,
    results: np.ndarray,
    chances: np.ndarray,
    own: np.ndarray,
    others: np.ndarray,
    views: int,
    offers: np.ndarray,
    lanes: np.ndarray,
    payoffs: np.ndarray,
) -> None:
    """The first view is what the `others` expect X to do. A second is what X does by its `own` prospects."""
    players = plan.locks.shape[1]
    outcomes = len(plan.chooser)
    for position in range(len(results)):
        own_results = results[position]
        for view in range(views):
            prospects = own if view else others
            for play in range(len(offers)):  # many outcomes offer the same play, so it is looked up once
                chooser = plan.maker[np.uint64(play)]
                result = own_results[np.uint64(play)]
                offers[np.uint64(play)] = 0.0 if chooser == NOBODY else worth(result, chooser, prospects)
            for outcome in range(outcomes):
                chooser = plan.chooser[outcome]
                if view and chooser == NOBODY:
                    continue
                mean = _mean_of_the_best(plan, outcome, own_results, offers, chances)
                at = (position * outcomes + outcome) * players
                if view:
                    store(lanes, 0, mean)
                    payoffs[at + chooser] = lanes[chooser]
                else:
                    store(payoffs, at, mean)  # what spills over is overwritten by the next outcome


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
    plays, players = plan.locks.shape
    shape = (len(results), len(plan.chooser), players)
    payoffs = np.empty(prod(shape) + LANES)
    views = 1 if own is others else 2
    own = np.ascontiguousarray(own, np.float32)
    others = np.ascontiguousarray(others, np.float32)
    _fold(
        plan, results, _with_endings(chances), own, others, views, np.empty(plays), np.empty(LANES), payoffs
    )
    return payoffs[:-LANES].reshape(shape)
