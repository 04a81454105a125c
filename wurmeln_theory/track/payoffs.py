"""From the win chances of the states that follow to the payoffs of a turn.

What follows a turn does not depend on the locks before it, so all the states of a position share their
payoffs. They are worked out once for each outcome, and only then spread over the profiles of bids.
"""

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.rules import NOBODY
from wurmeln_theory.track.moves import good_enough, worth
from wurmeln_theory.track.plan import Plan


@subroutine
def _best_offer(plan: Plan, result: np.ndarray, outcome: int, prospects: np.ndarray) -> float:
    """The best prospects among the options of the X that stands in this outcome."""
    best = -np.inf
    for k in range(plan.first[outcome], plan.first[outcome + 1]):
        best = max(best, worth(result[plan.offered[k]], plan.chooser[outcome], prospects))
    return best


@kernel
def _fold(
    plan: Plan, results: np.ndarray, prospects: np.ndarray, chances: np.ndarray, payoffs: np.ndarray
) -> None:
    players = payoffs.shape[2]
    for position in range(len(results)):
        result = results[position]
        for outcome in range(len(plan.chooser)):
            chooser = plan.chooser[outcome]
            best = -np.inf if chooser == NOBODY else _best_offer(plan, result, outcome, prospects)
            taken = 0
            for k in range(plan.first[outcome], plan.first[outcome + 1]):
                sequel = result[plan.offered[k]]
                if chooser == NOBODY or good_enough(best, worth(sequel, chooser, prospects)):
                    taken += 1
                    for seat in range(players):
                        payoffs[position, outcome, seat] += worth(sequel, seat, chances)
            if taken > 1:
                for seat in range(players):
                    payoffs[position, outcome, seat] /= taken


def fold(
    plan: Plan, results: np.ndarray, chances: np.ndarray, prospects: np.ndarray | None = None
) -> np.ndarray:
    """The payoffs by [position, outcome, seat], given the win `chances` of the states that `results` point to.

    X takes the options with the best `prospects`, which are those same chances unless given.
    """
    chances = np.ascontiguousarray(chances, np.float32)
    prospects = chances if prospects is None else np.ascontiguousarray(prospects, np.float32)
    payoffs = np.zeros((len(results), len(plan.chooser), plan.locks.shape[1]))
    _fold(plan, results, prospects, chances, payoffs)
    return payoffs


def fold_apart(
    plan: Plan, results: np.ndarray, chances: np.ndarray, own: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """Payoffs in which each seat steers its X by the prospects `own`, but expects the others to steer by `others`."""
    chooses = plan.chooser[:, None] == np.arange(plan.locks.shape[1])
    return np.where(chooses, fold(plan, results, chances, own), fold(plan, results, chances, others))
