"""A belief about each of many players: a weight for each model, and what each model has learnt of their habit.

This is Bayesian model averaging. After each bid a small share of the weight goes back to the prior, so that a player
who changes their ways is not misread for long (the fixed-share rule of Herbster and Warmuth, 1998).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.records import record
from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.strategies.learner.guides import Cues, Guide, Kind
from wurmeln_theory.strategies.learner.models import FITTED_PRIOR, MODELS, Model

UNWATCHED = -1  # in place of a player, for a seat whose bids are of no interest
CHANGES = 0.005  # the chance in each turn that a player becomes another kind of player


@record
class Evidence(NamedTuple):
    """Some turns as the kernels take them."""

    players: np.ndarray  # [turn, seat] who sits there, or UNWATCHED
    guides: np.ndarray  # [guide, turn, seat, face]
    legal: np.ndarray  # [turn, seat, face]


@record
class Arrays(NamedTuple):
    """A belief as the kernels take it."""

    guides: np.ndarray  # [model] the place of its guide in the evidence
    shares: np.ndarray  # [model]
    fading: np.ndarray  # [model]
    usual: np.ndarray  # [model, face] the `habits` before any bid
    priors: np.ndarray  # [player, model]
    weights: np.ndarray  # [player, model]
    habits: np.ndarray  # [player, model, face] the parameters of a Dirichlet distribution
    changes: float


class Belief:
    """What is believed of some `players`, by number. Those who are `fitted` are expected to bid as they did before."""

    def __init__(
        self,
        players: int,
        fitted: np.ndarray | bool = False,
        models: Sequence[Model] = MODELS,
        changes: float = CHANGES,
    ):
        self.models = models
        self._guides = list(dict.fromkeys(model.guide for model in models))
        self.kinds = np.array([model.guide.kind for model in models])
        prior = np.array([model.prior for model in models])
        known = FITTED_PRIOR * np.broadcast_to(fitted, players)[:, None]
        priors = (1 - known) * prior / prior.sum() + known * (self.kinds == Kind.FITTED)
        usual = np.array([np.multiply(model.likeness, model.usual) for model in models], np.float32)
        self.weights = priors.astype(np.float32)
        self.habits = np.tile(usual, (players, 1, 1))
        self._arrays = Arrays(
            guides=np.array([self._guides.index(model.guide) for model in models]),
            shares=np.array([model.share for model in models], np.float32),
            fading=np.array([model.fading for model in models], np.float32),
            usual=usual,
            priors=self.weights.copy(),
            weights=self.weights,
            habits=self.habits,
            changes=float(changes),
        )

    def evidence(self, players: np.ndarray, cues: Cues) -> Evidence:
        """The turns of these `cues`, with the `players` who sit in them by [turn, seat]."""
        guides = np.stack([cues.mixes(guide) for guide in self._guides], dtype=np.float32)
        return Evidence(np.ascontiguousarray(players, np.int64), guides, cues.legal)

    def forecast(self, evidence: Evidence) -> np.ndarray:
        """How each seat is expected to bid, by [turn, seat, face]. It is all zeros for one that is not watched."""
        mixes = np.zeros(evidence.legal.shape, np.float32)
        _forecast(self._arrays, evidence, mixes)
        return mixes

    def observe(self, evidence: Evidence, bids: np.ndarray) -> np.ndarray:
        """Learn from the `bids` [turn, seat], turn by turn. Give each model's chance of each, by [turn, seat, model].

        A chance rests only on the bids before it, so it is a fair test of the model.
        """
        chances = np.ones((*bids.shape, len(self.models)), np.float32)
        _observe(self._arrays, evidence, np.ascontiguousarray(bids, np.int64), chances)
        return chances

    def advised(self, evidence: Evidence) -> np.ndarray:
        """The recommended strategy's mixes, which are among the guides."""
        return evidence.guides[self._guides.index(Guide(Kind.RECOMMENDED))]

    def weight_of(self, *kinds: Kind) -> np.ndarray:
        """The chance that each player is of one of these kinds."""
        return self.weights @ np.isin(self.kinds, kinds).astype(np.float32)


@subroutine
def _habit_scale(
    habit: np.ndarray, guide: np.ndarray, share: np.float32, legal: np.ndarray
) -> tuple[np.float32, np.float32]:
    """The share of a model's bids that are left to its habit, and the sum of that habit over the legal faces."""
    guided = np.float32(0)
    total = np.float32(0)
    for face in range(FACE_COUNT):
        guided += guide[face]
        total += habit[face] * np.float32(legal[face])
    return np.float32(1) - share * guided, total


@kernel
def _forecast(belief: Arrays, evidence: Evidence, mixes: np.ndarray) -> None:
    for turn in range(mixes.shape[0]):
        for seat in range(mixes.shape[1]):
            player = evidence.players[turn, seat]
            if player == UNWATCHED:
                continue
            mix = mixes[turn, seat]
            legal = evidence.legal[turn, seat]
            for model in range(len(belief.shares)):
                habit = belief.habits[player, model]
                guide = evidence.guides[belief.guides[model], turn, seat]
                left, total = _habit_scale(habit, guide, belief.shares[model], legal)
                by_guide = belief.weights[player, model] * belief.shares[model]
                by_habit = belief.weights[player, model] * left / total
                for face in range(FACE_COUNT):
                    mix[face] += by_guide * guide[face] + by_habit * habit[face]
            for face in range(FACE_COUNT):
                mix[face] *= legal[face]


@subroutine
def _learn_habit(
    belief: Arrays, player: int, model: int, guide: np.ndarray, legal: np.ndarray, bid: int
) -> np.float32:
    """Count a bid towards a model's habit, as far as its guide does not explain it. Give the model's chance of it.

    A bid says nothing of a face that was locked, so that face's count grows just enough to keep its share.
    """
    habit = belief.habits[player, model]
    usual = belief.usual[model]
    fading = belief.fading[model]
    left, total = _habit_scale(habit, guide, belief.shares[model], legal)
    by_habit = left * habit[bid] / total
    chance = by_habit + belief.shares[model] * guide[bid]
    credit = by_habit / chance
    growth = np.float32(1) + credit / total
    for face in range(FACE_COUNT):
        count = habit[face] * (np.float32(1) if legal[face] else growth)
        habit[face] = count + fading * (usual[face] - count)
    habit[bid] += credit
    return chance


@kernel
def _observe(belief: Arrays, evidence: Evidence, bids: np.ndarray, chances: np.ndarray) -> None:
    for turn in range(bids.shape[0]):
        for seat in range(bids.shape[1]):
            player = evidence.players[turn, seat]
            if player == UNWATCHED:
                continue
            weights = belief.weights[player]
            chance = chances[turn, seat]
            legal = evidence.legal[turn, seat]
            total = 0.0
            for model in range(len(weights)):
                guide = evidence.guides[belief.guides[model], turn, seat]
                chance[model] = _learn_habit(belief, player, model, guide, legal, bids[turn, seat])
                total += weights[model] * chance[model]
            kept = (1 - belief.changes) / total
            for model in range(len(weights)):
                posterior = kept * weights[model] * chance[model]
                weights[model] = posterior + belief.changes * belief.priors[player, model]
