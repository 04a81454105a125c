"""The faces of a best-reply polytope, and their vertices."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wurmeln_theory.games.allowance import Allowance
from wurmeln_theory.games.tableau import Tableau

Vertices = dict[int, np.ndarray]  # each vertex's mix, by its labels as the bits of a number


def as_bits(labels: Iterable[int]) -> int:
    """A set of small numbers as the bits of one number."""
    return sum(1 << label for label in labels)


class Face(NamedTuple):
    """The part of a polytope that can be reached from `vertex` while the `fixed` nonbasic labels stay at 0."""

    vertex: Tableau
    fixed: frozenset[int] = frozenset()

    def with_label(self, label: int, allowance: Allowance) -> "Face | None":
        """The part on which `label` is 0, if there is one. The simplex method brings its variable down."""
        vertex = self.vertex
        while label in vertex.basic:
            *row, height = vertex.rows[vertex.basic.index(label)]
            falls = dict(zip(vertex.nonbasic, row, strict=True))
            free = [other for other in falls if other not in self.fixed]
            if all(falls[other] <= 0 for other in free):
                raising = {other for other in free if falls[other] < 0}
                return Face(vertex, self.fixed | raising) if height == 0 else None
            allowance.spend(vertex.work)
            vertex, _ = vertex.entering(max(free, key=falls.__getitem__))
        return Face(vertex, self.fixed | {label})

    def vertices(self, allowance: Allowance) -> Vertices:
        """Every vertex but the origin. Lexicographic pivots reach them all, some of them by several bases.

        A basis is paid for as soon as it is seen from a neighbour. In a large polytope most neighbours are new,
        so the allowance is spent long before the work is done.
        """
        found: Vertices = {}
        vertex = self.vertex
        seen = {as_bits(vertex.nonbasic)}
        waiting: list[tuple[Tableau, int, int]] = []
        while True:
            nonbasic = as_bits(vertex.nonbasic)
            ties = as_bits(
                label for label, row in zip(vertex.basic, vertex.rows, strict=True) if row[-1] == 0
            )
            if nonbasic | ties not in found:
                found[nonbasic | ties] = vertex.mix()
            for column, label in enumerate(vertex.nonbasic):
                if label in self.fixed:
                    continue
                place = vertex.leaving_row(column)
                neighbour = nonbasic ^ (1 << label) ^ (1 << vertex.basic[place])
                if neighbour not in seen:
                    allowance.spend(vertex.work)
                    seen.add(neighbour)
                    waiting.append((vertex, place, column))
            if not waiting:
                return {labels: mix for labels, mix in found.items() if mix.any()}
            parent, place, column = waiting.pop()
            vertex = parent.pivoted(place, column)
