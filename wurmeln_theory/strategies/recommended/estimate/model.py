"""An estimate of the recommended table: two networks that are asked as the table would be."""

import zlib
from itertools import pairwise
from math import prod
from pathlib import Path
from threading import local

import numpy as np

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.recommended.estimate import features
from wurmeln_theory.strategies.recommended.estimate.features import WIN_CHANCES
from wurmeln_theory.strategies.recommended.estimate.network import Network, outputs, untrained
from wurmeln_theory.tables.store import FLOAT
from wurmeln_theory.track.state import State, States

JUDGE, BIDDER = (128, 96, 96), (192, 160, 128, 128)  # the widths of the hidden layers
BLOCK = 768  # states at a time, so that the work stays in the processor's cache


class Estimate:
    """Estimates for the states up to the length of `rules`. `judge` gives win chances, and `bidder` mixes."""

    def __init__(self, rules: Rules, judge: Network, bidder: Network):
        self.rules, self.judge, self.bidder = rules, judge, bidder
        self._last = local()  # a look-ahead asks for each kind of win chance in turn, and the judge gives all

    def look_up(self, name: str, states: States) -> np.ndarray:
        """A column's entries by [state, seat], or by [state, seat, face] for "mixes"."""
        one_of("the column", name, [*WIN_CHANCES, "mixes"])
        if name == "mixes":
            return features.mixes(self._scores(self.bidder, states), states.legal(self.rules).T).T.copy()
        if not np.array_equal(getattr(self._last, "cells", ()), states.cells):
            self._last.chances = features.win_chances(self._scores(self.judge, states))
            self._last.cells = states.cells.copy()
        return self._last.chances[WIN_CHANCES.index(name)].T.copy()

    def _scores(self, network: Network, states: States) -> np.ndarray:
        """The network's outputs by [output, seat, state]."""
        if (length := states.length(self.rules)) > self.rules.length:
            raise WurmelnError(f"the estimate reaches length {self.rules.length}, but a state needs {length}")
        count, players = len(states), self.rules.players
        scores = np.empty((count, network[-1].shape[1]), np.float32)
        for start in range(0, count, BLOCK):
            scores[start : start + BLOCK] = outputs(
                network, features.inputs(self.rules, states[start : start + BLOCK])
            )
        by_place = scores.reshape(-1, scores.shape[1] // players)
        seated = np.take(by_place, features.places(states) + players * np.arange(count), axis=0)
        return np.moveaxis(seated, 2, 0).copy()

    def save(self, path: Path) -> None:
        """Write the weights as 32-bit floats, and then a checksum of them and of the file's name."""
        weights = b"".join(layer.astype(FLOAT).tobytes() for layer in self.judge + self.bidder)
        with replacing(path) as draft:
            draft.write_bytes(weights + _seal(path, weights))

    @classmethod
    def load(cls, rules: Rules, path: Path) -> "Estimate | None":
        """The estimate in a file, or None if that is missing, damaged or renamed."""
        content = path.read_bytes() if path.is_file() else b""
        weights, seal = content[:-4], content[-4:]
        judge, bidder = _shapes(rules)
        sizes = [prod(shape) for shape in judge + bidder]
        if len(weights) != sum(sizes) * FLOAT.itemsize or seal != _seal(path, weights):
            return None
        flat = np.split(np.frombuffer(weights, FLOAT).astype(np.float32), np.cumsum(sizes)[:-1])
        layers = [layer.reshape(shape) for layer, shape in zip(flat, judge + bidder, strict=True)]
        return cls(rules, layers[: len(judge)], layers[len(judge) :])

    @classmethod
    def blank(cls, rules: Rules) -> "Estimate":
        """An estimate that has learnt nothing."""
        rng = np.random.default_rng(0)
        return cls(rules, *(untrained(shapes, rng) for shapes in _shapes(rules)))


def _shapes(rules: Rules) -> list[list[tuple[int, int]]]:
    """The shapes of the judge's layers, and of the bidder's."""
    inputs = features.inputs(rules, States.of(State.start(rules))).size
    return [
        [(fed + 1, units) for fed, units in pairwise([inputs, *hidden, rules.players * len(heads)])]
        for hidden, heads in ((JUDGE, WIN_CHANCES), (BIDDER, FACES))
    ]


def _seal(path: Path, weights: bytes) -> bytes:
    return zlib.crc32(path.name.encode() + weights).to_bytes(4)
