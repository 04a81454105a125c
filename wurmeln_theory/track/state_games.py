"""The games of many states at once, and what each bid in them is worth."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.records import record
from wurmeln_theory.games.homotopy.arena import Arena, lay_out
from wurmeln_theory.games.homotopy.expectation import evaluate
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.rules import FACE_COUNT, NO_LOCK, STALL_ENDS, Rules
from wurmeln_theory.track.moves import follow
from wurmeln_theory.track.one_turn import bidding_game
from wurmeln_theory.track.payoffs import fold
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.state import States

Chances = Callable[[States], np.ndarray]  # win chances by [state, seat]

# A look ahead holds every state that can follow. More than this would not fit the processor's cache.
SEQUELS_AT_A_TIME = 100_000


def in_batches(rules: Rules, states: States) -> Iterator[States]:
    """The states, as many at a time as one look ahead can hold."""
    size = SEQUELS_AT_A_TIME // len(plan_of(rules).moves)
    for start in range(0, len(states), size):
        yield states[start : start + size]


@record
class Loader(NamedTuple):
    """What a kernel needs to put each state's game into an arena."""

    source: np.ndarray  # [cell of the arena] its place in the flattened payoffs [outcome, seat]
    cancelled: np.ndarray  # the cells in which every bid is cancelled
    cells: np.ndarray  # [state, ...] as in `States`
    owner: np.ndarray
    stalls: np.ndarray  # [state]
    changes: np.ndarray  # [state] whether its payoffs differ from those of the state before it
    payoffs: np.ndarray  # [position, outcome and seat]
    legal: np.ndarray  # [state, seat, face]


class Appraisal(NamedTuple):
    """Each bid against the others' mixes, by [state, seat, face]."""

    worth: np.ndarray  # the win chance from making this bid until the state changes
    weight: np.ndarray  # the chance that the state does change

    def win_chances(self, mixes: np.ndarray) -> np.ndarray:
        """Each seat's win chance if it plays its part of `mixes`, by [state, seat]."""
        weighted = mixes * self.weight
        return np.einsum("isf,isf->is", weighted, self.worth) / np.einsum("isf->is", weighted)

    def best(self, legal: np.ndarray) -> np.ndarray:
        """The worth of each seat's best legal bid, by [state, seat]."""
        return np.max(self.worth, axis=2, where=legal, initial=0)


class StateGames(NamedTuple):
    """The games of some states. States of one position may share their payoffs."""

    rules: Rules
    states: States
    owner: np.ndarray  # [state] its position in `payoffs`
    payoffs: np.ndarray  # [position, outcome, seat]

    @classmethod
    def of(
        cls, rules: Rules, states: States, chances: Chances, prospects: Chances | None = None
    ) -> "StateGames":
        """The games that `states` make with the `chances` of the states that follow.

        X steers by the `prospects`, or else by those same chances.
        """
        plan = plan_of(rules)
        results, after = follow(plan, states)
        payoffs = fold(plan, results, chances(after), None if prospects is None else prospects(after))
        return cls(rules, states, np.arange(len(states)), payoffs)

    def for_kernel(self) -> tuple[Arena, Loader]:
        arena = Arena.empty((FACE_COUNT,) * self.rules.players)
        source, cancelled = _layout(replace(self.rules, length=1))
        arena.weights[:] = 1
        arena.weights[cancelled] = STALL_ENDS
        payoffs = self.payoffs.reshape(len(self.payoffs), self.payoffs.shape[1] * self.rules.players)
        legal = self.states.legal(self.rules)
        stalls = self.stalls
        new_position = np.diff(self.owner, prepend=-1) != 0
        changes = new_position | np.diff(stalls, prepend=False)
        return arena, Loader(
            source, cancelled, self.states.cells, self.owner, stalls, changes, payoffs, legal
        )

    def appraise(self, mixes: np.ndarray) -> Appraisal:
        """What every bid is worth, legal or not, if the others play `mixes` [state, seat, face]."""
        appraisal = Appraisal(np.empty(mixes.shape), np.empty(mixes.shape))
        _appraise(*self.for_kernel(), np.array(mixes, float, order="C"), *appraisal)
        return appraisal

    @property
    def stalls(self) -> np.ndarray:
        """Whether each state comes again when every bid is cancelled."""
        return (self.states.locks == NO_LOCK).all(axis=1)

    def against_the_rest(self, seat: int) -> np.ndarray:
        """One seat's payoffs by [state, own face, profile of the others], if each profile were bid until the state
        changes: a stall then shares the win. Profiles that the others may not bid are worth 1, so no foe wants them.
        """
        players = self.rules.players
        legal = self.states.legal(self.rules)
        outcome = np.moveaxis(plan_of(self.rules).outcome_by_bids, seat, 0)
        payoffs = self.payoffs[self.owner, :, seat]
        payoffs[self.stalls, ALL_CANCELLED] = 1 / players
        allowed = np.ones((len(legal), 1), bool)
        for other in np.delete(range(players), seat):
            joint = allowed[:, :, None] & legal[:, other, None, :]
            allowed = joint.reshape(len(legal), allowed.shape[1] * FACE_COUNT)
        return np.where(allowed[:, None], payoffs[:, outcome.reshape(FACE_COUNT, -1)], 1.0)

    def tensor(self, state: int) -> np.ndarray:
        """One state's payoffs by [seat, face of 0, face of 1, ...], locked faces included."""
        players = self.rules.players
        payoffs = self.payoffs[self.owner[state]].copy()
        if self.stalls[state]:
            payoffs[ALL_CANCELLED] += STALL_ENDS * (1 / players - payoffs[ALL_CANCELLED])
        return payoffs.T[:, plan_of(self.rules).outcome_by_bids]

    def game(self, state: int) -> NormalFormGame:
        """One state's game. A stall pays the state's own value, but for the chance that it ends the race."""
        (shown,) = self.states[state : state + 1]
        return bidding_game(
            self.rules, self.tensor(state), self.states.locks[state], f"Win chances at {shown}"
        )


@cache
def _layout(rules: Rules) -> tuple[np.ndarray, np.ndarray]:
    """The `source` and `cancelled` of a `Loader`."""
    players = rules.players
    places = np.add.outer(np.arange(players), plan_of(rules).outcome_by_bids * players)
    source = lay_out(places).astype(np.uint32)
    return source, np.flatnonzero(source // players == ALL_CANCELLED).astype(np.uint32)


@subroutine
def load_state(arena: Arena, loader: Loader, state: int) -> bool:
    """Load the states' games in turn, from the first. Return whether this one can stall.

    With no lock to clear, a turn in which every bid is cancelled comes again. Its profiles are weighted down to
    the chance that the stall ends the race. With a lock, the state without locks follows, like any other.
    """
    if loader.changes[state]:
        payoffs = loader.payoffs[loader.owner[state]]
        for cell in range(len(loader.source)):
            arena.payoffs[np.uint64(cell)] = payoffs[loader.source[np.uint64(cell)]]
        if loader.stalls[state]:
            for cell in loader.cancelled:
                arena.payoffs[cell] = STALL_ENDS / len(arena.counts)
    return loader.stalls[state]


@subroutine
def read_slots(arena: Arena, slots: np.ndarray, out: np.ndarray) -> None:
    """Copy one of the arena's arrays to `out` [seat, face]."""
    for seat in range(len(arena.counts)):
        for face in range(FACE_COUNT):
            out[seat, face] = slots[arena.start[seat] + face]


@kernel
def _appraise(arena: Arena, loader: Loader, mixes: np.ndarray, worth: np.ndarray, weight: np.ndarray) -> None:
    for state in range(len(mixes)):
        stalls = load_state(arena, loader, state)
        for seat in range(len(arena.counts)):
            for face in range(FACE_COUNT):
                arena.mix[arena.start[seat] + face] = mixes[state, seat, face]
        evaluate(arena, stalls, arena.chance[:0])
        read_slots(arena, arena.worth, worth[state])
        read_slots(arena, arena.weight, weight[state])
