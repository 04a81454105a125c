"""Every extreme equilibrium of a two-player game, by vertex enumeration in exact arithmetic.

See Avis, Rosenberg, Savani and von Stengel, "Enumeration of Nash equilibria for two-player games", Economic
Theory 42, 2010.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.checks import check_two_players
from wurmeln_theory.games.dominance import undominated
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import table_as_meant
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.games.tableau import MAX_WORK, Tableau, best_reply_polytopes, whole_numbers

FEW_CELLS = 200  # a game this small cannot have very many vertices, so its work is not counted
MAX_EQUILIBRIA = 100_000

Vertices = dict[int, np.ndarray]  # each vertex's mix, by its labels as the bits of a number


def all_equilibria(game: NormalFormGame) -> list[Equilibrium]:
    """Every extreme equilibrium of a game of two players. Any other is a blend of some of these.

    Each payoff is read as the decimal written, and 1 / 3 or 0.1 + 0.2 as what was meant. Strictly dominated
    actions are removed first. A game whose polytopes still have too many vertices is refused.

    Parameters
    ----------
    game : NormalFormGame
        A game of two players.

    Returns
    -------
    list of Equilibrium
        Those that play the fewest actions come first.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> [found.mixes[0].tolist() for found in wt.all_equilibria(chicken)]
    [[1.0, 0.0], [0.0, 1.0], [0.9, 0.1]]
    """
    check_two_players(game.shape, "listing all equilibria")
    first, second = (whole_numbers(table_as_meant(table)) for table in game.payoffs)
    rows, columns = undominated(first, second.T)
    left = np.ix_(rows, columns)
    pairs = list(islice(extreme_pairs(first[left], second[left]), MAX_EQUILIBRIA + 1))
    if len(pairs) > MAX_EQUILIBRIA:
        raise WurmelnError(f"the game has over {MAX_EQUILIBRIA:,} extreme equilibria, too many to list")
    found = []
    for row_mix, column_mix in sorted(pairs, key=simplest_first):
        mixes = [np.zeros(count) for count in game.shape]
        mixes[0][rows] = row_mix
        mixes[1][columns] = column_mix
        found.append(game.result(mixes))
    return found


def simplest_first(pair: tuple[np.ndarray, np.ndarray]) -> tuple[int, list[float]]:
    """Sort by the number of actions played, and then by the chances of the earliest actions."""
    chances = np.concatenate(pair)
    return int(np.count_nonzero(chances)), (-chances).tolist()


def extreme_pairs(first: np.ndarray, second: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The row and column mixes of each extreme equilibrium of the game with these exact payoffs."""
    row_origin, column_origin = best_reply_polytopes([first, second], Tableau)
    height, width = first.shape
    rows = vertices(row_origin)
    if (
        row_origin.rows == column_origin.rows
    ):  # a symmetric game: only the two halves of the labels change places
        columns = {(labels >> height) | (labels % 2**height << height): mix for labels, mix in rows.items()}
    else:
        columns = vertices(column_origin)
    return fully_labelled(rows, columns, height + width)


def as_bits(labels: Iterable[int]) -> int:
    """A set of small numbers as the bits of one number."""
    return sum(1 << label for label in labels)


def vertices(origin: Tableau) -> Vertices:
    """Every vertex but the origin. Lexicographic pivots reach them all, some of them by several bases.

    A basis counts towards the limit as soon as it is seen from a neighbour. In a large polytope most neighbours
    are new, so it is refused long before the work is done.
    """
    counted = len(origin.variables) * len(origin.slacks) > FEW_CELLS
    found: Vertices = {}
    start = as_bits(origin.nonbasic)
    seen = {start}
    waiting: list[tuple[Tableau, int, int]] = []
    work = 0.0
    vertex = origin
    while True:
        nonbasic = as_bits(vertex.nonbasic)
        ties = as_bits(label for label, row in zip(vertex.basic, vertex.rows, strict=True) if row[-1] == 0)
        if nonbasic | ties not in found:
            found[nonbasic | ties] = vertex.mix()
        for column, label in enumerate(vertex.nonbasic):
            place = vertex.leaving_row(column)
            neighbour = nonbasic ^ (1 << label) ^ (1 << vertex.basic[place])
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append((vertex, place, column))
                work += vertex.work
        if counted and work > MAX_WORK:
            raise WurmelnError(
                f"the game is too large to list all equilibria: even without its dominated actions, a player's "
                f"best replies have over {len(seen):,} vertices. One equilibrium can still be found"
            )
        if not waiting:
            del found[start]
            return found
        parent, place, column = waiting.pop()
        vertex = parent.pivoted(place, column)


def fully_labelled(rows: Vertices, columns: Vertices, count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The pairs of vertices that have all `count` labels between them."""
    column_mixes = list(columns.values())
    holders = []  # for each label, the column vertices that have it, as the bits of a number
    for label in range(count):
        digits = [str(labels >> label & 1) for labels in reversed(columns)]
        holders.append(int("".join(digits), base=2))
    for labels, row_mix in rows.items():
        partners = (1 << len(columns)) - 1
        for label in range(count):
            if not labels >> label & 1:
                partners &= holders[label]
        while partners:
            place = partners.bit_length() - 1
            partners ^= 1 << place
            yield row_mix, column_mixes[place]
