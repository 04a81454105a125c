"""Every extreme equilibrium of a two-player game, in exact arithmetic."""

from collections.abc import Iterator
from itertools import islice
from math import prod

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import table_as_meant
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.games.tableau import Tableau, best_reply_polytopes

MAX_CELLS = 200
MAX_EQUILIBRIA = 100_000

Vertices = dict[int, np.ndarray]  # each vertex's mix, by its labels as the bits of a number


def all_equilibria(game: NormalFormGame) -> list[Equilibrium]:
    """The extreme equilibria, those with the fewest actions first. Any other is a blend of some of these.

    Each payoff is read as the decimal written, and 1 / 3 or 0.1 + 0.2 as what was meant.
    """
    game.require_two_players("listing all equilibria")
    if prod(game.shape) > MAX_CELLS:
        raise WurmelnError(
            f"a {game.shape[0]}x{game.shape[1]} game is too large to list all equilibria: "
            f"the limit is {MAX_CELLS} cells, such as 14x14 or 100x2"
        )
    rows, columns = map(vertices, best_reply_polytopes([table_as_meant(table) for table in game.payoffs]))
    pairs = list(islice(fully_labelled(rows, columns, sum(game.shape)), MAX_EQUILIBRIA + 1))
    if len(pairs) > MAX_EQUILIBRIA:
        raise WurmelnError(f"the game has over {MAX_EQUILIBRIA:,} extreme equilibria, too many to list")
    pairs.sort(key=lambda pair: (np.count_nonzero(both := np.concatenate(pair)), (-both).tolist()))
    return [game.result(pair) for pair in pairs]


def vertices(origin: Tableau) -> Vertices:
    """Every vertex but the origin. Lexicographic pivots reach them all, some of them by several bases."""
    found: Vertices = {}
    start = sum(1 << label for label in origin.nonbasic)
    seen, waiting = {start}, [(start, origin)]
    while waiting:
        nonbasic, vertex = waiting.pop()
        ties = sum(1 << label for label, row in zip(vertex.basic, vertex.rows, strict=True) if not row[-1])
        if nonbasic | ties not in found:
            found[nonbasic | ties] = vertex.mix()
        for column, label in enumerate(vertex.nonbasic):
            place = vertex.leaving_row(column)
            neighbour = nonbasic ^ (1 << label) ^ (1 << vertex.basic[place])
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append((neighbour, vertex.pivoted(place, column)))
    del found[start]
    return found


def fully_labelled(rows: Vertices, columns: Vertices, count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The pairs of vertices that have all `count` labels between them."""
    column_mixes = list(columns.values())
    holders = [  # for each label, the column vertices that have it, as the bits of a number
        int("".join(str(labels >> label & 1) for labels in reversed(columns)), 2) for label in range(count)
    ]
    for labels, row_mix in rows.items():
        partners = (1 << len(columns)) - 1
        for label in range(count):
            if not labels >> label & 1:
                partners &= holders[label]
        while partners:
            place = partners.bit_length() - 1
            partners ^= 1 << place
            yield row_mix, column_mixes[place]
