"""What a rule of thumb may say: the situations that a player sees at a glance, and the bids to make in them."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACES, NUMBERS, SEVEN, Rules, X
from wurmeln_theory.track.state import States

NEAR = (*NUMBERS, 2 * NUMBERS[-1])  # the distances that a rule may speak of
MARGINS = (3, 5, 8)  # and the leads
MOST_FACES = 4  # to choose among at random
SURE_MOVE = np.array([*NUMBERS, 0])  # what each face is sure to move, if it stands


class Glance(NamedTuple):
    """The table as each seat sees it, by [state, seat]. The front rival is the one nearest to the line."""

    distance: np.ndarray
    rival_distance: np.ndarray  # of the front rival
    front_locks: np.ndarray  # [state, seat, face] whether a front rival is locked out of it
    rival_locks: np.ndarray  # [state, seat, face] whether any rival is
    legal: np.ndarray  # [state, seat, face]

    @classmethod
    def at(cls, states: States, rules: Rules) -> "Glance":
        others = [np.delete(range(states.players), seat) for seat in range(states.players)]
        legal = states.legal(rules)
        distances, held = states.distances[:, others], ~legal[:, others]
        nearest = distances.min(axis=2)
        in_front = (distances == nearest[..., None])[..., None]
        locks = (held & in_front).max(axis=2), held.max(axis=2)
        return cls(states.distances, nearest, *locks, legal)

    @property
    def lead(self) -> np.ndarray:
        return self.rival_distance - self.distance


class Situation(NamedTuple):
    words: str
    holds: Callable[[Glance], np.ndarray]  # by [state, seat]


class Bid(NamedTuple):
    words: str
    odds: Callable[[Glance], np.ndarray]  # by [state, seat, face], and 0 for a face that is locked
    hand: tuple[str, ...] = ()  # the faces that the words list, if they do


def situations(rules: Rules) -> list[list[Situation]]:
    """The situations by topic. A rule may join two from different topics."""
    rival = "your rival" if rules.players == 2 else "a rival"
    locks = {face: FACES[face] for face in rules.locking_faces}
    near, margins = {k: k for k in NEAR}, {k: k for k in MARGINS}
    standings = [
        Situation("you lead", lambda g: g.lead > 0),
        Situation("you trail", lambda g: g.lead < 0),
        *_each(margins, "you lead by {} or more", lambda k, g: g.lead >= k),
        *_each(margins, "you trail by {} or more", lambda k, g: g.lead <= -k),
    ]
    rival_locks = _each(locks, rival + "'s {} is locked", lambda face, g: g.rival_locks[..., face])
    if rules.players > 2:
        rival_locks += _each(
            locks, "the front rival's {} is locked", lambda face, g: g.front_locks[..., face]
        )
    return [
        _each(near, "you need {} or less", lambda k, g: g.distance <= k),
        _each(near, rival + " needs {} or less", lambda k, g: g.rival_distance <= k),
        standings,
        _each(locks, "your {} is locked", lambda face, g: ~g.legal[..., face]),
        rival_locks,
    ]


def _each(
    labels: Mapping[int, object], words: str, holds: Callable[[int, Glance], np.ndarray]
) -> list[Situation]:
    return [Situation(words.format(label), partial(holds, value)) for value, label in labels.items()]


def bids(rules: Rules) -> list[Bid]:
    """The bids that a rule may name, the shortest first: a few faces, or the high ones with 7 and X twice."""
    hands = {faces for size in range(1, MOST_FACES + 1) for faces in combinations(rules.faces, size)}
    for count, twice in product((1, 2, 3), ((SEVEN,), (X,), (SEVEN, X))):
        hands.add(tuple(sorted(rules.faces[:-2][-count:] + 2 * twice)))
    return [
        *map(one_of_the_faces, sorted(hands, key=lambda hand: (len(hand), hand))),
        Bid("the lowest number that finishes", _lowest_finisher),
        Bid("any number that finishes", _finishers),
    ]


def one_of_the_faces(hand: tuple[int, ...]) -> Bid:
    """Bid one of a `hand` of faces at random. A face that is there twice is twice as likely."""
    labels, odds = tuple(FACES[face] for face in hand), np.bincount(hand, minlength=len(FACES))
    words = f"one of {' '.join(labels)}" if len(hand) > 1 else labels[0]
    return Bid(words, lambda g: g.legal * odds.astype(np.int8), labels)


def _finishers(glance: Glance) -> np.ndarray:
    return glance.legal & (glance.distance[..., None] <= SURE_MOVE)


def _lowest_finisher(glance: Glance) -> np.ndarray:
    finishers = _finishers(glance)
    return finishers & (finishers.cumsum(axis=-1) == 1)
