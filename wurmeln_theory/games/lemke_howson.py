"""The Lemke-Howson algorithm for two players (Lemke and Howson, Journal of the SIAM 12, 1964).

Give up one label, and pivot in the two players' polytopes by turns, each time on the label that the other
just dropped. When the first label is dropped again, the two vertices are an equilibrium.
"""

from collections.abc import Iterator, Sequence

from wurmeln_theory.games.arithmetic import Mixes
from wurmeln_theory.games.tableau import MAX_WORK, Vertex

# Walks differ hugely in length, so many short ones come before a long one. A round gives the pivots that
# each walk may take for each label of the game, and the number of walks.
ROUNDS = [(1, 400), (10, 20), (100, 3), (10_000, 1)]


def lemke_howson(origins: Sequence[Vertex]) -> Iterator[Mixes]:
    """The end of each walk from the origins of the two best-reply polytopes, until `MAX_WORK` is spent."""
    height = len(origins[0].variables)
    labels = height + len(origins[1].variables)
    work = 0.0
    for length, walks in ROUNDS:
        for missing in range(min(walks, labels)):
            vertices = list(origins)
            side = 0 if missing < height else 1
            label = missing
            for _ in range(length * labels):
                vertices[side], label = vertices[side].entering(label)
                if label == missing:
                    yield [vertex.mix() for vertex in vertices]
                    break
                work += vertices[side].work
                if work > MAX_WORK:
                    return
                side = 1 - side
