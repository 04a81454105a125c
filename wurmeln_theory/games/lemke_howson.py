"""The Lemke-Howson algorithm for two players (Lemke and Howson, Journal of the SIAM 12, 1964).

Give up one label, and pivot in the two players' polytopes by turns, each time on the label that the other
just dropped. When the first label is dropped again, the two vertices are an equilibrium.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Self

import numpy as np

from wurmeln_theory.games.allowance import MAX_WORK, Allowance, Spent
from wurmeln_theory.games.arithmetic import Mixes
from wurmeln_theory.games.tableau import Tableau

# Walks differ hugely in length, so many short ones come before a long one. A round gives the pivots that
# each walk may take for each label of the game, and the number of walks.
ROUNDS = [(1, 400), (10, 20), (100, 3), (10_000, 1)]


class FloatTableau:
    """A `Tableau` in floats, for payoffs from -1 to 0. It pivots in place, which is what makes it quick.

    Bounds loosened at random stand in for the lexicographic rule. The last two columns are the true and the loosened.
    """

    def __init__(self, matrix: np.ndarray, variables: Sequence[int], slacks: Sequence[int]) -> None:
        self.variables = variables
        self.nonbasic = np.array(variables)
        self.basic = np.array(slacks)
        loosened = 1 + 1e-7 * np.random.default_rng(0).random(len(matrix))
        self.rows = np.asfortranarray(np.column_stack([2 + matrix, np.ones(len(matrix)), loosened]))
        self.work = 20 + self.rows.size / 3000

    def entering(self, label: int) -> tuple[Self, int]:
        """Move to the neighbour at which `label` is basic. Give this tableau, and the label that left."""
        from scipy.linalg.blas import dger

        column = (self.nonbasic == label).argmax()
        factors = self.rows[:, column].copy()
        place = np.where(factors > 1e-10, self.rows[:, -1] / factors, np.inf).argmin()
        self.rows[:, column] = 0
        self.rows[place, column] = 1
        pivot_row = self.rows[place] / factors[place]
        self.rows = dger(-1.0, factors, pivot_row, a=self.rows, overwrite_a=True)  # less their outer product
        self.rows[place] = pivot_row
        left = int(self.basic[place])
        self.basic[place] = label
        self.nonbasic[column] = left
        return self, left

    def mix(self) -> np.ndarray:
        """The weights at this vertex, under the true bounds."""
        weights = dict(zip(self.basic, self.rows[:, -2], strict=True))
        mix = np.array([weights.get(label, 0.0) for label in self.variables])
        return np.where(mix > 1e-14, mix, 0.0)


Origins = Sequence[Tableau | FloatTableau]


def lemke_howson(origins: Origins, work: float = MAX_WORK) -> Iterator[Mixes]:
    """The end of each walk from the origins of the two best-reply polytopes, until the `work` is done."""
    labels = sum(len(origin.variables) for origin in origins)
    allowance = Allowance(work)
    with suppress(Spent):
        for length, walks in ROUNDS:
            for missing in range(min(walks, labels)):
                yield from walk(origins, missing, length * labels, allowance)


def walk(origins: Origins, missing: int, pivots: int, allowance: Allowance) -> Iterator[Mixes]:
    """The equilibrium that is reached by giving up the label `missing`, unless it takes more `pivots`."""
    vertices = deepcopy(list(origins))
    side = 0 if missing in origins[0].variables else 1
    label = missing
    for _ in range(pivots):
        allowance.spend(vertices[side].work)
        vertices[side], label = vertices[side].entering(label)
        if label == missing:
            yield [vertex.mix() for vertex in vertices]
            return
        side = 1 - side
