"""From the values of the states that follow to the payoffs of a turn.

What follows a turn does not depend on the locks before it, so all the states of a position share their
payoffs. They are worked out once for each outcome, and only then spread over the profiles of bids.
"""

import numpy as np

from wurmeln_theory._support.compiling import kernel
from wurmeln_theory.rules import NOBODY
from wurmeln_theory.track.moves import good_enough, worth
from wurmeln_theory.track.plan import Plan


@kernel
def _fold(
    plan: Plan, results: np.ndarray, guide: np.ndarray, values: np.ndarray, payoffs: np.ndarray
) -> None:
    for position in range(len(results)):
        result = results[position]
        for outcome in range(len(plan.chooser)):
            chooser, first, stop = plan.chooser[outcome], plan.first[outcome], plan.first[outcome + 1]
            best, taken = -np.inf, 0
            for k in range(first, first if chooser == NOBODY else stop):
                best = max(best, worth(result[plan.offered[k]], chooser, guide))
            for k in range(first, stop):
                if chooser == NOBODY or good_enough(best, worth(result[plan.offered[k]], chooser, guide)):
                    taken += 1
                    for seat in range(payoffs.shape[2]):
                        payoffs[position, outcome, seat] += worth(result[plan.offered[k]], seat, values)
            for seat in range(payoffs.shape[2] if taken > 1 else 0):
                payoffs[position, outcome, seat] /= taken


def fold(plan: Plan, results: np.ndarray, values: np.ndarray, guide: np.ndarray | None = None) -> np.ndarray:
    """The payoffs by [position, outcome, seat], given the `values` of the states that `results` point to.

    X takes the options that are best for it by `guide`, which is `values` unless given.
    """
    values = np.ascontiguousarray(values, np.float32)
    guide = values if guide is None else np.ascontiguousarray(guide, np.float32)
    payoffs = np.zeros((len(results), len(plan.chooser), plan.locks.shape[1]))
    _fold(plan, results, guide, values, payoffs)
    return payoffs


def fold_apart(
    plan: Plan, results: np.ndarray, values: np.ndarray, own: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """Payoffs in which each seat steers its X by the guide `own`, but expects the others to steer by `others`."""
    chooses = plan.chooser[:, None] == np.arange(plan.locks.shape[1])
    return np.where(chooses, fold(plan, results, values, own), fold(plan, results, values, others))
