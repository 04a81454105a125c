"""The Lemke-Howson algorithm for two players (Lemke and Howson, Journal of the SIAM 12, 1964).

Give up one label, and pivot in the two players' polytopes by turns, each time on the label that the other
just dropped. When the first label is dropped again, the two vertices are an equilibrium.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from wurmeln_theory.games.allowance import Allowance, Spent
from wurmeln_theory.games.arithmetic import Mixes
from wurmeln_theory.games.tableau import Vertex

# Walks differ hugely in length, so many short ones come before a long one. A round gives the pivots that
# each walk may take for each label of the game, and the number of walks.
ROUNDS = [(1, 400), (10, 20), (100, 3), (10_000, 1)]


def lemke_howson(origins: Sequence[Vertex]) -> Iterator[Mixes]:
    """The end of each walk from the origins of the two best-reply polytopes, while the allowance lasts."""
    labels = sum(len(origin.variables) for origin in origins)
    allowance = Allowance()
    with suppress(Spent):
        for length, walks in ROUNDS:
            for missing in range(min(walks, labels)):
                yield from walk(origins, missing, length * labels, allowance)


def walk(origins: Sequence[Vertex], missing: int, pivots: int, allowance: Allowance) -> Iterator[Mixes]:
    """The equilibrium that is reached by giving up the label `missing`, unless it takes more `pivots`."""
    vertices = list(origins)
    side = 0 if missing in origins[0].variables else 1
    label = missing
    for _ in range(pivots):
        allowance.spend(vertices[side].work)
        vertices[side], label = vertices[side].entering(label)
        if label == missing:
            yield [vertex.mix() for vertex in vertices]
            return
        side = 1 - side
