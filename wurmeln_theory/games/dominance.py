"""Iterated elimination of strictly dominated actions, for two players, in exact arithmetic.

No equilibrium plays an action that some mix beats against every action of the other player. So the game without
it has just the same equilibria. That is not so for weak dominance, which removes nothing here.
"""

import numpy as np

from wurmeln_theory.games.tableau import MAX_WORK
from wurmeln_theory.games.zero_sum import maximise, row_weights


def undominated(first: np.ndarray, second: np.ndarray) -> list[list[int]]:
    """Each player's actions that survive. The payoffs are Python's whole numbers, by [own action, other's].

    Linear programs are tried only until their share of work is spent, so a huge game may keep too many.
    """
    tables = [first, second]
    ranks = [np.unique(table, return_inverse=True)[1].reshape(table.shape) for table in tables]
    kept = [list(range(len(table))) for table in tables]
    programs = Programs(allowance=MAX_WORK / 5)

    def remove_beaten(seat: int, by_program: bool) -> bool:
        own = kept[seat]
        table = (tables if by_program else ranks)[seat][:, kept[1 - seat]]
        beaten = programs.beaten if by_program else beaten_in_stages
        count = len(own)
        best_replies = (table[own] == table[own].max(axis=0)).any(axis=1)
        for action in np.compress(~best_replies, own).tolist():
            if beaten(table[action], table[[rival for rival in own if rival != action]]):
                own.remove(action)
        return len(own) < count

    shrinking = True
    while (
        shrinking
    ):  # `any` stops at the first success, so programs run only when the quick test finds nothing
        shrinking = any(remove_beaten(seat, by_program) for by_program in (False, True) for seat in (0, 1))
    return kept


def beaten_in_stages(action: np.ndarray, rivals: np.ndarray) -> bool:
    """A quick test that finds most dominated actions, among them all that a single rival beats.

    Take the rivals that are never worse. Where they only tie, take those that are never worse there, and so on.
    If no tie is left, a mix that gives each stage far less weight than the one before is better everywhere.
    """
    better = rivals > action
    worse = rivals < action
    tied = np.ones(len(action), bool)
    while tied.any():
        never_worse = ~(worse & tied).any(axis=1)
        settled = better[never_worse].any(axis=0) & tied
        if not settled.any():
            return False
        tied &= ~settled
    return True


class Programs:
    """The full test, a linear program for each action, with one `allowance` of work for them all."""

    def __init__(self, allowance: float) -> None:
        self.allowance = allowance

    def beaten(self, action: np.ndarray, rivals: np.ndarray) -> bool:
        """Whether the mix of `rivals` that is surest to gain on `action` does gain against everything."""
        if self.allowance <= 0:
            return False
        gains = rivals - action
        best, work = maximise(gains, self.allowance)
        self.allowance -= work
        return best is not None and min(np.array(row_weights(best), dtype=object) @ gains) > 0
