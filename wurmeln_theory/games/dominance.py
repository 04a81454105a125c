"""Tests of strict dominance in exact arithmetic, and the elimination that comes before a search for equilibria.

No equilibrium plays an action that some mix beats against every action of the other player. So the game without
it has just the same equilibria. That is not so for weak dominance, which removes nothing here.
"""

from contextlib import suppress

import numpy as np

from wurmeln_theory.games.allowance import MAX_WORK, Allowance, Spent
from wurmeln_theory.games.tableau import shares
from wurmeln_theory.games.zero_sum import maximise, row_weights

PERCEPTRON_STEPS = 200


def undominated(first: np.ndarray, second: np.ndarray) -> list[list[int]]:
    """Each player's actions that survive. The payoffs are Python's whole numbers, by [own action, other's].

    Linear programs are tried only until their share of work is spent, so a huge game may keep too many.
    """
    tables = [first, second]
    ranks = [ranked(table) for table in tables]
    kept = [list(range(len(table))) for table in tables]
    allowance = Allowance(MAX_WORK / 10)

    def remove_beaten(seat: int, by_program: bool) -> bool:
        own = kept[seat]
        count = len(own)
        table = (tables if by_program else ranks)[seat][:, kept[1 - seat]]
        for action in np.compress(~sometimes_best(table[own]), own).tolist():
            rivals = table[[rival for rival in own if rival != action]]
            if by_program:
                beaten = beating_mix(table[action], rivals, allowance) is not None
            else:
                beaten = not answered(table[[action]], rivals, np.ones(table.shape[1], bool)).any()
            if beaten:
                own.remove(action)
        return len(own) < count

    with suppress(Spent):
        # `any` stops at its first success, so programs run only if the quick test finds nothing.
        while any(remove_beaten(seat, by_program) for by_program in (False, True) for seat in (0, 1)):
            pass
    return kept


def sometimes_best(table: np.ndarray) -> np.ndarray:
    """For each row, whether it is a best reply to some column. Nothing dominates such a row."""
    return np.any(table == table.max(axis=0), axis=1)


def ranked(table: np.ndarray) -> np.ndarray:
    """Small numbers in the same order as those of `table`, which are quick to compare."""
    return np.unique(table, return_inverse=True)[1].reshape(table.shape).astype(np.int32)


def answered(actions: np.ndarray, rivals: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each of the `actions`, those of the `columns` that the other may play if it is to be a best reply.

    If a rival is never worse, the other cannot be playing a column in which that rival is better. Without that
    column more rivals may be never worse, and so on. An action that is left with no column is strictly dominated.
    """
    better = rivals > actions[:, None]  # [action, rival, column]
    worse = rivals < actions[:, None]
    left = np.tile(columns, (len(actions), 1))
    while True:
        never_worse = ~(worse & left[:, None]).any(axis=2)
        ruled_out = (better & never_worse[:, :, None]).any(axis=1) & left
        if not ruled_out.any():
            return left
        left &= ~ruled_out


def beating_mix(action: np.ndarray, rivals: np.ndarray, allowance: Allowance) -> np.ndarray | None:
    """The full test, a linear program: the mix of `rivals` that is surest to gain on `action`, if it always does."""
    gains = rivals - action
    if _shown_to_be_a_best_reply(gains):
        return None
    weights = row_weights(maximise(gains, allowance))
    return shares(weights) if min(np.array(weights, dtype=object) @ gains) > 0 else None


def _shown_to_be_a_best_reply(gains: np.ndarray) -> bool:
    """Whether a quick search finds a mix of the columns against which no rival gains. Then no mix of them does.

    It is the perceptron rule (Rosenblatt, 1958): shift the weights away from the columns in which the strongest rival
    gains. The search is in floats, and what it finds is checked in whole numbers.
    """
    rough = (gains / (abs(gains).max() or 1)).astype(float)
    weights = np.maximum(-rough.mean(axis=0), 0)
    for _ in range(PERCEPTRON_STEPS):
        worths = rough @ weights
        if worths.max() < 0:
            whole = np.ceil(weights / weights.max() * 2**40).astype(np.int64).astype(object)
            return max(gains @ whole) <= 0
        weights = np.maximum(weights - rough[worths.argmax()], 0)
    return False
