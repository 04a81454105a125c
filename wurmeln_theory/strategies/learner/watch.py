"""Watching the table: the learner's belief about each seat, kept up through many evenings side by side."""

from collections.abc import Collection, Sequence

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.strategies.fitted import Opponent, Seating
from wurmeln_theory.strategies.learner.belief import UNWATCHED, Belief, Evidence
from wurmeln_theory.strategies.learner.guides import Cues, Kind
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.memory import NO_BID
from wurmeln_theory.track.state import States


def check_seating(seating: Seating, players: int) -> None:
    if len(seating) != players or not all(isinstance(one, Opponent | None) for one in seating):
        raise WurmelnError(f"give a fitted opponent, or None, for each of the {players} seats")


class Watch:
    """All bids are revealed to all, so one belief about a seat serves every other seat.

    `seating` may give a fitted player for each seat. Nothing is learnt of an `unwatched` seat.
    """

    def __init__(self, safe: Recommended, evenings: int, seating: Seating = (), unwatched: int | None = None):
        self.safe = safe
        players = safe.rules.players
        if seating:
            check_seating(seating, players)
        self._fitted = {seat: one.strategy(safe.rules) for seat, one in enumerate(seating) if one}
        self._seating = list(seating) or [None] * players
        self.belief = Belief(
            evenings * players, np.tile([one is not None for one in self._seating], evenings)
        )
        self._players = np.arange(evenings * players).reshape(evenings, players)
        if unwatched is not None:
            self._players[:, unwatched] = UNWATCHED
        self._last = np.full((evenings, players), NO_BID)
        self._has_seen = np.zeros(evenings, bool)

    def start_race(self) -> None:
        self._last[:] = NO_BID

    def evidence(self, races: np.ndarray, states: States, last: np.ndarray | None = None) -> Evidence:
        """What the models make of these states, after each seat's `last` bid: by default, the last that was seen."""
        if last is None:
            last = self._last.take(races, axis=0)
        fitted = None
        if self._fitted:
            fitted = np.zeros(states.legal(self.safe.rules).shape, np.float32)
            for seat, player in self._fitted.items():
                fitted[:, seat] = player.after(states, last)[:, seat]
        cues = Cues(self.safe.rules, states, last, self.safe.mixes(states), fitted)
        return self.belief.evidence(self._players.take(races, axis=0), cues)

    def observe(self, races: np.ndarray, evidence: Evidence, bids: np.ndarray) -> None:
        self.belief.observe(evidence, bids)
        self._last[races] = bids
        self._has_seen[races] = True

    def observe_turns(self, states: States, bids: np.ndarray, race_starts: Collection[int] = ()) -> None:
        """Learn from many turns in a row of the first evening. All their evidence is worked out in one batch.

        `race_starts` are the places among them at which a new race began. ``len(bids)`` is that of the next turn.
        """
        last = np.vstack([self._last[0], bids])
        last[[start for start in race_starts if 0 <= start <= len(bids)]] = NO_BID
        if len(bids):
            races = np.zeros(len(bids), int)
            self.observe(races, self.evidence(races, states, last[:-1]), bids)
        self._last[0] = last[-1]

    def trust(self, races: np.ndarray, seat: int) -> np.ndarray:
        """How far a seat has grounds to leave the safe mix in each race, from 0 to 1.

        It is the chance that some other seat is neither an ordinary player nor one who follows the advice: the safe
        mix was made for those. Before the first bid, a player who was not fitted counts as ordinary.
        """
        kinds = (Kind.POPULATION, Kind.RECOMMENDED)
        at_first = np.where([one is None for one in self._seating], 1, self._fitted_shares(kinds))
        expected = np.where(self._has_seen[races], self._chances(races, kinds), at_first[:, None])
        return (1 - np.delete(expected, seat, axis=0).prod(axis=0)).clip(0)

    def peers(self, races: np.ndarray, seat: int) -> np.ndarray:
        """The geometric mean of the other seats' chances of following the advice."""
        chances = np.delete(self._chances(races, [Kind.RECOMMENDED]), seat, axis=0)
        return chances.prod(axis=0) ** (1 / len(chances))

    def _chances(self, races: np.ndarray, kinds: Sequence[Kind]) -> np.ndarray:
        """The chance that a seat bids as one of these kinds, by [seat, race]."""
        chances = self.belief.weight_of(*kinds).reshape(self._last.shape)
        if self._fitted:
            as_fitted = self.belief.weight_of(Kind.FITTED).reshape(chances.shape)
            chances = chances + as_fitted * self._fitted_shares(kinds)
        return chances.take(races, axis=0).T

    def _fitted_shares(self, kinds: Sequence[Kind]) -> np.ndarray:
        """The share of these kinds in each seat's fitted player; 0 where there is none."""
        return np.array([sum(one.shares[kind] for kind in kinds) if one else 0 for one in self._seating])
