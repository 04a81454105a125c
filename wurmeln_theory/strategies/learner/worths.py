"""A quick look one turn ahead, for the first seat alone, so that the learner can play many races."""

from functools import cache
from itertools import permutations

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.rules import FACE_COUNT, NO_LOCK, STALL_ENDS
from wurmeln_theory.strategies.recommended.companies import company_payoffs
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.drawing import bids_of
from wurmeln_theory.track.moves import ILLEGAL, WON, advance, follow
from wurmeln_theory.track.plan import ALL_CANCELLED, Plan, plan_of
from wurmeln_theory.track.state import MAX_DISTANCE, States
from wurmeln_theory.track.state_games import in_batches

MOST_KEPT = 500_000  # positions whose payoffs are kept
BATCH = 256  # states at a time, where their payoffs are not

# The rough win chance of a seat is its share of the worms' strengths.
STEEPNESS = 2.3  # a worm's strength is exp(-STEEPNESS * sqrt(distance))
SKILL = 2.0  # the first seat's counts this many times
LOCKED = 0.85  # and a lock leaves this much of it


class LookAhead:
    """The worths of the first seat's bids, with its win chances among ordinary players after this turn.

    With three players these are the recommended strategy's own, and each position's payoffs are kept. With more,
    that would take milliseconds a state, so a rough formula stands in for them.
    """

    def __init__(self, safe: Recommended):
        self.safe = safe
        self.rules = safe.source.rules
        self.plan = plan_of(self.rules)
        reach = self.rules.line_reach
        span = self.rules.length + reach * self.rules.line_step + 1
        self._shape = (2 * reach + 1, *[span] * self.rules.players)
        positions = int(np.prod(self._shape, dtype=float))
        self.rough = self.rules.players > 3
        self._keeps = self.rules.players == 3 and positions <= MOST_KEPT
        self._known = np.zeros(positions if self._keeps else 0, bool)
        self._kept = np.zeros((len(self._known), len(self.plan.chooser)), np.float32)

    def worth(self, states: States, expected: np.ndarray, payoffs: np.ndarray | None = None) -> np.ndarray:
        """By [state, face], if the other seats play their parts of `expected` [state, seat, face].

        `payoffs` [state, outcome] may be given in place of the usual ones.
        """
        if payoffs is not None:
            return self._against(
                states, expected, np.ascontiguousarray(payoffs, np.float32), np.arange(len(states))
            )
        states = states.nearest_within(self.rules)
        if self._keeps:
            return self._against(states, expected, self._kept, self._positions(states))
        worth = np.empty((len(states), FACE_COUNT), np.float32)
        for start in range(0, len(states), BATCH):
            batch = slice(start, start + BATCH)
            worth[batch] = self.worth(states[batch], expected[batch], self._payoffs(states[batch]))
        return worth

    def payoffs(self, states: States) -> np.ndarray:
        """The first seat's, by [state, outcome]."""
        states = states.nearest_within(self.rules)
        return self._kept[self._positions(states)] if self._keeps else self._payoffs(states)

    def _positions(self, states: States) -> np.ndarray:
        """The rows of these states among the kept payoffs, which are filled in when first needed."""
        rows = self._rows(states.line, states.distances)
        unknown = states[np.flatnonzero(~self._known[rows])]
        _, first = np.unique(self._rows(unknown.line, np.sort(unknown.distances)), return_index=True)
        for batch in in_batches(self.rules, unknown[first]):
            self._keep(batch)
        return rows

    def _rows(self, line: np.ndarray, distances: np.ndarray) -> np.ndarray:
        return np.ravel_multi_index((line + self.rules.line_reach, *distances.T), self._shape)

    def _keep(self, states: States) -> None:
        """One look ahead gives the payoffs of a position with the seats in every order."""
        payoffs = self._table_payoffs(states)
        outcomes = self.plan.outcome_by_bids
        for order in permutations(range(states.players)):
            # Each outcome's number before the seats were moved.
            before = np.empty(len(self.plan.chooser), int)
            before[outcomes] = outcomes.transpose(order)
            rows = self._rows(states.line, states.distances[:, order])
            self._kept[rows] = payoffs[:, before, order[0]]
            self._known[rows] = True  # only now, since other threads read them

    def _table_payoffs(self, states: States) -> np.ndarray:
        """By [state, outcome, seat]."""
        payoffs = company_payoffs(self.rules, follow(self.plan, states), self.safe.look_up, ["ordinary"])
        return payoffs["ordinary"].astype(np.float32)

    def _payoffs(self, states: States) -> np.ndarray:
        if not self.rough:
            return self._table_payoffs(states)[:, :, 0]
        rough = np.empty((len(states), len(self.plan.chooser)), np.float32)
        _rough_payoffs(self.plan, states.cells, _strengths(), np.empty_like(states.cells[:1]), rough)
        return rough

    def _against(
        self, states: States, expected: np.ndarray, payoffs: np.ndarray, rows: np.ndarray
    ) -> np.ndarray:
        others = states.players - 1
        outcomes = self.plan.outcome.reshape(FACE_COUNT, -1)
        profiles = bids_of(np.arange(FACE_COUNT**others), others)
        stalls = (states.locks.T == NO_LOCK).all(axis=0)
        worth = np.empty((len(states), FACE_COUNT), np.float32)
        _expect(outcomes, profiles, expected, payoffs, rows, stalls, np.empty((2, FACE_COUNT)), worth)
        return worth


@cache
def _strengths() -> np.ndarray:
    """By distance."""
    return np.exp(-STEEPNESS * np.sqrt(np.arange(MAX_DISTANCE)))


@subroutine
def _rough_chance(result: int, after: np.ndarray, strengths: np.ndarray) -> float:
    """The first seat's, after a play with this `result`."""
    if result == ILLEGAL:
        return -np.inf
    if result < 0:
        return 1.0 if result == WON else 0.0
    players = after.shape[1] // 2
    own = 0.0
    total = 0.0
    for seat in range(players):
        strength = strengths[after[0, seat]] * (1.0 if after[0, players + seat] == NO_LOCK else LOCKED)
        if seat == 0:
            strength *= SKILL
            own = strength
        total += strength
    return own / total


@kernel
def _rough_payoffs(
    plan: Plan, cells: np.ndarray, strengths: np.ndarray, after: np.ndarray, payoffs: np.ndarray
) -> None:
    """The first seat's X takes its best option. Any other names the highest number and leaves the line alone."""
    for state in range(len(cells)):
        before = cells[state]
        for outcome in range(len(plan.chooser)):
            best = -np.inf
            for k in range(plan.first[outcome + 1] - 1, plan.first[outcome] - 1, -1):
                own = plan.chooser[outcome] == 0
                if own or plan.options[k, 1] == 0:
                    result = advance(plan, plan.offered[k], before, after, 0)
                    best = max(best, _rough_chance(result, after, strengths))
                    if not own:
                        break
            payoffs[state, outcome] = best


@kernel
def _expect(
    outcomes: np.ndarray,
    profiles: np.ndarray,
    expected: np.ndarray,
    payoffs: np.ndarray,
    rows: np.ndarray,
    stalls: np.ndarray,
    room: np.ndarray,
    worth: np.ndarray,
) -> None:
    """As in `StateGames.appraise`, a bid's worth is that of making it until the state changes."""
    players = expected.shape[1]
    totals = room[0]
    weights = room[1]
    for state in range(len(rows)):
        own = payoffs[rows[state]]
        totals[:] = 0
        weights[:] = 0
        for profile in range(len(profiles)):
            chance = np.float32(1)
            for other in range(players - 1):
                chance *= expected[state, other + 1, profiles[profile, other]]
            for face in range(FACE_COUNT):
                outcome = outcomes[face, profile]
                if outcome == ALL_CANCELLED and stalls[state]:
                    totals[face] += chance * STALL_ENDS / players
                    weights[face] += chance * STALL_ENDS
                else:
                    totals[face] += chance * own[np.uint64(outcome)]
                    weights[face] += chance
        for face in range(FACE_COUNT):
            worth[state, face] = totals[face] / weights[face]
