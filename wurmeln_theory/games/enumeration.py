"""Every extreme equilibrium of a two-player game, by vertex enumeration in exact arithmetic.

See Avis, Rosenberg, Savani and von Stengel, "Enumeration of Nash equilibria for two-player games", Economic
Theory 42, 2010.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from math import inf

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.allowance import MAX_WORK, Allowance, Spent
from wurmeln_theory.games.checks import check_two_players
from wurmeln_theory.games.dominance import undominated
from wurmeln_theory.games.faces import Face, Vertices
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import table_as_meant
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.games.supports import Branch, equilibrium_faces
from wurmeln_theory.games.tableau import Tableau, best_reply_polytopes, whole_numbers

FEW_CELLS = 200  # a game this small cannot have very many vertices, so its work is not counted
MAX_EQUILIBRIA = 100_000

Pair = tuple[np.ndarray, np.ndarray]  # the row player's mix and the column player's


def all_equilibria(game: NormalFormGame) -> list[Equilibrium]:
    """Every extreme equilibrium of a game of two players. Any other is a blend of some of these.

    Each payoff is read as the decimal written, and 1 / 3 or 0.1 + 0.2 as what was meant. Strictly dominated
    actions are removed first. A game that would still take too much work is refused.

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
    pairs = extreme_pairs(first[left], second[left])
    if len(pairs) > MAX_EQUILIBRIA:
        raise WurmelnError(f"the game has over {MAX_EQUILIBRIA:,} extreme equilibria, too many to list")
    found = []
    for row_mix, column_mix in sorted(pairs, key=simplest_first):
        mixes = [np.zeros(count) for count in game.shape]
        mixes[0][rows] = row_mix
        mixes[1][columns] = column_mix
        found.append(game.result(mixes))
    return found


def simplest_first(pair: Pair) -> tuple[int, list[float]]:
    """Sort by the number of actions played, and then by the chances of the earliest actions."""
    chances = np.concatenate(pair)
    return int(np.count_nonzero(chances)), (-chances).tolist()


def extreme_pairs(first: np.ndarray, second: np.ndarray) -> list[Pair]:
    """The extreme equilibria of the game with these exact payoffs, by whichever method suits it."""
    origins = best_reply_polytopes([first, second], Tableau)
    if first.size <= FEW_CELLS:
        return by_vertices(origins, inf)
    with suppress(Spent):
        return by_supports(Branch([first, second.T], origins, Allowance(MAX_WORK / 3)))
    with suppress(Spent):
        return by_vertices(origins, MAX_WORK)
    raise WurmelnError(
        f"the game is too large to list all equilibria: {first.shape[0]}x{first.shape[1]} actions are left after "
        "dominance, with too many ways to mix them. One equilibrium can still be found"
    )


def by_vertices(origins: Sequence[Tableau], work: float) -> list[Pair]:
    """List the vertices of both polytopes, with `work` allowed for each, and pair them. It stops past the limit."""
    height = len(origins[0].variables)
    width = len(origins[1].variables)
    rows = Face(origins[0]).vertices(Allowance(work))
    if (
        origins[0].rows == origins[1].rows
    ):  # a symmetric game: only the two halves of the labels change places
        columns = {(labels >> height) | (labels % 2**height << height): mix for labels, mix in rows.items()}
    else:
        columns = Face(origins[1]).vertices(Allowance(work))
    return list(islice(fully_labelled(rows, columns, height + width), MAX_EQUILIBRIA + 1))


def by_supports(root: Branch) -> list[Pair]:
    """List only the vertices of the faces that a search through the supports leaves."""
    pairs = {}
    for faces in equilibrium_faces(root):
        rows, columns = (face.vertices(root.allowance) for face in faces)
        root.allowance.spend(10 * len(rows) * len(columns))
        for row, column in product(rows, columns):
            pairs[row, column] = rows[row], columns[column]
    return list(pairs.values())


def fully_labelled(rows: Vertices, columns: Vertices, count: int) -> Iterator[Pair]:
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
