"""Guides: the simple ways of bidding from which the models of a player are made.

A guide gives a mix by [state, seat, face]. Where it has nothing to say, such as "finish" far from the line, the mix
is all zeros.
"""

from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACE_COUNT, Rules
from wurmeln_theory.strategies.ordinary import (
    FARTHEST,
    level_k_thinker,
    logit_thinker,
    one_turn_equilibrium,
    quantal_thinker,
    uniform,
)
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy

# For each face, the mix that always bids it. The row of zeros at the end is that of NO_BID.
ALWAYS = np.eye(FACE_COUNT + 1, FACE_COUNT, dtype=np.float32)


class Kind(StrEnum):
    """The kinds of player that can be told apart."""

    POPULATION = "population"
    HABIT = "habit"
    LOGIT = "logit"
    LEVEL_K = "level_k"
    RECOMMENDED = "recommended"
    QUANTAL_LEVEL_K = "quantal_level_k"
    REPEATER = "repeater"
    SWITCHER = "switcher"
    FINISHER = "finisher"
    ONE_TURN = "one_turn"
    UNIFORM = "uniform"
    FITTED = "fitted"


class Guide(NamedTuple):
    """A kind of player, with the `level` and `precision` of those that think one turn ahead."""

    kind: Kind
    level: int = 0
    precision: float = 0


class Cues:
    """What some turns' bidders had before them: the `states`, and each seat's `last` bid or NO_BID.

    `advised` has the recommended strategy's mixes, and `fitted` those of the players who were fitted to a log.
    """

    def __init__(
        self,
        rules: Rules,
        states: States,
        last: np.ndarray,
        advised: np.ndarray | None = None,
        fitted: np.ndarray | None = None,
    ):
        self.rules = rules
        self.states = states
        self.last = last
        self.legal = states.legal(rules)
        self._advised = advised
        self._fitted = fitted
        self._ordinary = population(rules).mixes(states)

    def mixes(self, guide: Guide) -> np.ndarray:
        """How this guide would bid."""
        match guide.kind:
            case Kind.POPULATION:
                return self._ordinary
            case Kind.RECOMMENDED if self._advised is not None:
                return self._advised
            case Kind.REPEATER:
                return ALWAYS.take(self.last, axis=0) * self.legal
            case Kind.SWITCHER:
                return _as_shares(self._ordinary * (1 - ALWAYS).take(self.last, axis=0))
            case Kind.FINISHER:
                return _as_shares(self.legal & (self.states.distances[:, :, None] <= FARTHEST))
            case Kind.FITTED if self._fitted is not None:
                return self._fitted
            case Kind.RECOMMENDED | Kind.FITTED | Kind.HABIT:
                return np.zeros_like(self._ordinary)
        examples, places = self._by_locks
        return _thinker(self.rules, guide).mixes(examples).take(places, axis=0)

    @cached_property
    def _by_locks(self) -> tuple[States, np.ndarray]:
        """A state for each set of locks, which is all that a thinker looks at, and each state's place among those."""
        codes = (self.states.locks + 1) @ (FACE_COUNT + 1) ** np.arange(self.states.players)
        example = np.full((FACE_COUNT + 1) ** self.states.players, -1)
        example[codes] = np.arange(len(codes))
        met = example >= 0
        return self.states[example[met]], (met.cumsum() - 1)[codes]


@lru_cache(maxsize=512)
def _thinker(rules: Rules, guide: Guide) -> Strategy:
    match guide.kind:
        case Kind.LOGIT:
            return logit_thinker(rules, guide.precision)
        case Kind.LEVEL_K:
            return level_k_thinker(rules, guide.level)
        case Kind.QUANTAL_LEVEL_K:
            return quantal_thinker(rules, guide.level, guide.precision)
        case Kind.UNIFORM:
            return uniform(rules)
    return one_turn_equilibrium(rules)


def _as_shares(weights: np.ndarray) -> np.ndarray:
    """Each seat's weights scaled to add up to 1, unless they are all 0."""
    weights = weights.astype(np.float32, copy=False)
    return weights / np.maximum(np.einsum("isf->is", weights), 1e-30)[:, :, None]
