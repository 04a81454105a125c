"""What a rule of thumb may say: the situations that a player sees at a glance, and the bids to make in them."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACES, NUMBERS, SEVEN, Rules, X
from wurmeln_theory.track.state import States, front_rivals

NEAR = (*NUMBERS, 2 * NUMBERS[-1])  # the distances that a rule may speak of
MARGINS = (3, 5, 8)  # and the leads
MOST_FACES = 4  # to choose among at random
SURE_MOVE = np.array([*NUMBERS, 0])  # what each face is sure to move, if it stands


class Glance:
    """The race as each seat sees it, by [state, seat]. The front rival is the one nearest to the line."""

    def __init__(self, states: States, rules: Rules):
        seats = np.arange(states.players)
        self._rivals = [(seats + step) % states.players for step in seats[1:]]  # each seat's next, and so on
        self.legal = states.legal(rules)  # [state, seat, face]
        self.distance = states.distances
        self.rival_distance = front_rivals(states)
        self.lead = self.rival_distance - self.distance

    def rival_locked(self, face: int, in_front: bool = False) -> np.ndarray:
        """Whether any rival, or any front rival, may not bid this face."""
        locked = np.zeros(self.distance.shape, bool)
        for rival in self._rivals:
            counts = self.distance[:, rival] == self.rival_distance if in_front else True
            locked |= counts & ~self.legal[:, rival, face]
        return locked


class Cue(StrEnum):
    """What a player looks at."""

    NEED = "need"
    RIVAL_NEED = "rival-need"
    LEAD = "lead"
    TRAIL = "trail"
    LOCK = "lock"
    RIVAL_LOCK = "rival-lock"
    FRONT_LOCK = "front-lock"


class Situation(NamedTuple):
    """A cue with its `amount`: the most that is needed, the least gap, or the place in `FACES` of a locked face."""

    cue: Cue
    amount: int

    def holds(self, glance: Glance) -> np.ndarray:
        """By [state, seat]."""
        match self.cue:
            case Cue.NEED:
                return glance.distance <= self.amount
            case Cue.RIVAL_NEED:
                return glance.rival_distance <= self.amount
            case Cue.LEAD:
                return glance.lead >= self.amount
            case Cue.TRAIL:
                return glance.lead <= -self.amount
            case Cue.LOCK:
                return ~glance.legal[..., self.amount]
            case Cue.RIVAL_LOCK:
                return glance.rival_locked(self.amount)
            case Cue.FRONT_LOCK:
                return glance.rival_locked(self.amount, in_front=True)


class Pick(StrEnum):
    """How a rule names the faces to bid."""

    HAND = "hand"
    LOWEST_FINISHER = "lowest-finisher"
    ANY_FINISHER = "any-finisher"


class Bid(NamedTuple):
    """What to bid. A `hand` holds places in `FACES`, and a face that is there twice is twice as likely."""

    pick: Pick
    hand: tuple[int, ...] = ()

    def odds(self, glance: Glance) -> np.ndarray:
        """By [state, seat, face], and 0 for a face that is locked."""
        if self.pick is Pick.HAND:
            return glance.legal * np.bincount(self.hand, minlength=len(FACES)).astype(np.int8)
        finishers = glance.legal & (glance.distance[..., None] <= SURE_MOVE)
        if self.pick is Pick.LOWEST_FINISHER:
            return finishers & (finishers.cumsum(axis=-1) == 1)
        return finishers


def situations(rules: Rules) -> list[list[Situation]]:
    """The situations by topic. A rule may join two from different topics."""

    def each(cue: Cue, amounts: Iterable[int]) -> list[Situation]:
        return [Situation(cue, amount) for amount in amounts]

    standings = [Situation(Cue.LEAD, 1), Situation(Cue.TRAIL, 1)]
    standings += each(Cue.LEAD, MARGINS) + each(Cue.TRAIL, MARGINS)
    rival_locks = each(Cue.RIVAL_LOCK, rules.locking_faces)
    if rules.players > 2:
        rival_locks += each(Cue.FRONT_LOCK, rules.locking_faces)
    return [
        each(Cue.NEED, NEAR),
        each(Cue.RIVAL_NEED, NEAR),
        standings,
        each(Cue.LOCK, rules.locking_faces),
        rival_locks,
    ]


def bids(rules: Rules) -> list[Bid]:
    """The bids that a rule may name, the shortest first: a few faces, or the high ones with 7 and X twice."""
    hands = {faces for size in range(1, MOST_FACES + 1) for faces in combinations(rules.faces, size)}
    below_seven = rules.faces[:-2]
    for count, doubled in product((1, 2, 3), ((SEVEN,), (X,), (SEVEN, X))):
        hands.add(tuple(sorted(below_seven[-count:] + doubled + doubled)))
    shortest_first = sorted(hands, key=lambda hand: (len(hand), hand))
    return [
        *(Bid(Pick.HAND, hand) for hand in shortest_first),
        Bid(Pick.LOWEST_FINISHER),
        Bid(Pick.ANY_FINISHER),
    ]
