"""Networks that are asked as a table would be.

The *bidder* gives the mixes, and the *judge* estimates the win chances. The *scout* serves only in training: it
learns how the exploiter bids, and how often races in each company come to a state.
"""

from threading import local
from typing import NamedTuple

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import row_shares
from wurmeln_theory.rules import FACE_COUNT, Rules
from wurmeln_theory.strategies.recommended.companies import STEERING
from wurmeln_theory.strategies.recommended.network.book import Book
from wurmeln_theory.strategies.recommended.network.features import BLOCK, embed, embedding
from wurmeln_theory.strategies.recommended.network.perceptron import Layers, outputs, relu, untrained
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy

JUDGED = list(STEERING)  # the judge's outputs for each seat
SHARES = [JUDGED.index("wins"), JUDGED.index("forecast")]  # those that add up to 1 over the seats
HOPE = 0.01  # the weight of plain nearness in the prospects, which keeps an X that cannot win from choosing by noise
BATCH = 768  # states at a time, so that the work stays in the processor's cache


class Weights(NamedTuple):
    bidder: Layers
    judge: Layers
    scout: Layers

    @classmethod
    def untrained(cls, rules: Rules) -> "Weights":
        rng = np.random.default_rng(0)
        players = rules.players
        fed = players * BLOCK
        return cls(
            bidder=untrained([fed, 192, 160, 128, 128, players * FACE_COUNT], rng),
            judge=untrained([fed, 128, 96, 96, players * len(JUDGED)], rng),
            scout=untrained([fed, 96, 64, players * (FACE_COUNT + 2)], rng),
        )

    def with_another_seat(self) -> "Weights":
        """A start for one player more, who is ignored by the others and bids like the last of them."""
        widened = []
        for first, *hidden, last in self:
            players = len(first) // BLOCK
            first = np.insert(first, [-1] * BLOCK, 0, axis=0)
            last = np.hstack([last, last[:, -last.shape[1] // players :]])
            widened.append([first, *hidden, last])
        return Weights(*widened)


def seated(scores: np.ndarray, places: np.ndarray) -> np.ndarray:
    """A network's outputs, which go by the `places` at which the seats were shown, as [output, seat, state]."""
    count, players = places.shape
    by_place = scores.reshape(-1, scores.shape[1] // players)
    return np.moveaxis(np.take(by_place, places.T + players * np.arange(count), axis=0), 2, 0).copy()


def as_mixes(scores: np.ndarray, legal: np.ndarray) -> np.ndarray:
    """The softmax of `scores` by [face, seat, state] over the `legal` faces, by [state, seat, face]."""
    odds = np.exp(np.clip(scores - scores.max(axis=0), -40, 0)) * legal.T
    return (odds / odds.sum(axis=0)).T.copy()


def as_chances(scores: np.ndarray) -> np.ndarray:
    """The judge's `scores` as win chances, both by [column, seat, state]."""
    odds = np.exp(np.clip(scores, -40, 40))
    chances = odds / (1 + odds)
    for column in SHARES:
        chances[column] = odds[column] / odds[column].sum(axis=0)
    return chances


class Networks(Strategy):
    """The strategy that some `weights` and an opening `book` define, for the states up to the length of `rules`."""

    exact = False

    def __init__(self, rules: Rules, weights: Weights, book: Book | None = None):
        super().__init__(rules, "networks")
        self.weights = weights
        self.book = book
        self._embeddings = {name: embedding(layers[0]) for name, layers in weights._asdict().items()}
        self._last = local()  # a look ahead asks for each kind of win chance in turn, and the judge gives all

    def mixes(self, states: States) -> np.ndarray:
        mixes = as_mixes(self.scores("bidder", states), states.legal(self.rules))
        if self.book is not None:
            self.book.amend(states, mixes)
        return mixes

    def prospects(self, states: States) -> np.ndarray:
        nearness = row_shares(1 / states.distances.astype(np.float32))
        return (1 - HOPE) * self.look_up("ordinary", states) + HOPE * nearness

    def look_up(self, name: str, states: States) -> np.ndarray:
        """A column's entries by [state, seat], or by [state, seat, face] for "mixes"."""
        if name == "mixes":
            return self.mixes(states)
        if name == "prospects":
            return self.prospects(states)
        if not np.array_equal(getattr(self._last, "cells", ()), states.cells):
            self._last.chances = as_chances(self.scores("judge", states))
            self._last.cells = states.cells.copy()
        return self._last.chances[JUDGED.index(name)].T.copy()

    def scores(self, network: str, states: States) -> np.ndarray:
        """One network's outputs, by [output, seat, state]."""
        length = states.length(self.rules)
        if length > self.rules.length:
            raise WurmelnError(f"the estimate reaches length {self.rules.length}, but a state needs {length}")
        layers = getattr(self.weights, network)
        scores = np.empty((len(states), layers[-1].shape[1]), np.float32)
        places = np.empty(states.distances.shape, np.int64)
        for start in range(0, len(states), BATCH):
            batch = slice(start, start + BATCH)
            units, places[batch] = embed(self.rules, states[batch], self._embeddings[network])
            scores[batch] = outputs(layers[1:], relu(units))
        return seated(scores, places)
