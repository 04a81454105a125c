"""The best-reply diagram of a 2x2 game: two curves in the unit square, which meet at the equilibria."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.games.checks import one_each
from wurmeln_theory.games.enumeration import all_equilibria
from wurmeln_theory.games.normal_form import NormalFormGame, part_of
from wurmeln_theory.games.rationals import table_as_meant

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]


class ReplyDiagram(NamedTuple):
    """A point is the chance that the first player takes their first action, and the chance that the second does.

    Attributes
    ----------
    game : NormalFormGame
        The 2x2 game that is drawn.
    curves : list of numpy.ndarray
        For each player, by [corner, 2]: the line of points at which that player makes a best reply.
    indifferent : list of bool
        For each player, whether every point is a best reply. The curve is then the outline of the square.
    equilibria : numpy.ndarray
        By [equilibrium, 2]: the extreme equilibria of `game`. Those of a part need not hold in the whole game.
    """

    game: NormalFormGame
    curves: list[np.ndarray]
    indifferent: list[bool]
    equilibria: np.ndarray


def reply_diagram(game: NormalFormGame, actions: Sequence[Sequence[object]] | None = None) -> ReplyDiagram:
    """The data for a best-reply diagram of a 2x2 game, or of a 2x2 part of any game.

    Parameters
    ----------
    game : NormalFormGame
    actions : list of lists, optional
        The labels of the part: two for each of two players, and one for every other player.

    Returns
    -------
    ReplyDiagram
        The 2x2 `game`, the players' `curves`, whether each is `indifferent` everywhere, and the `equilibria`. A point
        holds each player's chance of their first action.

    Examples
    --------
    >>> chicken = wt.NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]])
    >>> wt.reply_diagram(chicken).curves[0].tolist()
    [[1.0, 0.0], [1.0, 0.9], [0.0, 0.9], [0.0, 1.0]]
    """
    duel = _two_by_two(game if actions is None else part_of(game, _places(game, actions)))
    gains = [-np.diff(table_as_meant(duel.against_the_rest(seat)), axis=0)[0] for seat in (0, 1)]
    curves = [_curve(*gains[0]), _curve(*gains[1])[:, ::-1]]
    equilibria = [[mix[0] for mix in found.mixes] for found in all_equilibria(duel)]
    return ReplyDiagram(duel, curves, [not any(gain) for gain in gains], np.array(equilibria))


def _places(game: NormalFormGame, actions: Sequence[Sequence[object]]) -> list[list[int]]:
    """Where the labels stand among each player's actions."""
    places = []
    for known, labels in zip(game.actions, one_each("actions", actions, len(game.shape)), strict=True):
        chosen = list(dict.fromkeys(map(str, np.ravel(np.array(labels, object)))))
        for label in chosen:
            one_of("an action", label, known)
        places.append([known.index(label) for label in chosen])
    return places


def _two_by_two(game: NormalFormGame) -> NormalFormGame:
    """The game of the two players who have a choice."""
    seats = [seat for seat, count in enumerate(game.shape) if count > 1]
    if [game.shape[seat] for seat in seats] != [2, 2]:
        raise WurmelnError(
            "a best-reply diagram needs two actions for two players, and one for any other, "
            f"not {'x'.join(map(str, game.shape))}: name them in `actions`"
        )
    return NormalFormGame(
        game.payoffs[seats].reshape(2, 2, 2),
        [game.actions[seat] for seat in seats],
        [game.players[seat] for seat in seats],
        game.title,
    )


def _curve(against_first: Fraction, against_second: Fraction) -> np.ndarray:
    """The corners (own chance, other's chance), given what the first action gains against each of the other's."""
    corners: Sequence[tuple[float, float | Fraction]]
    if against_first == against_second == 0:
        corners = SQUARE
    elif against_first * against_second > 0:
        corners = [(against_first > 0, 0), (against_first > 0, 1)]
    else:
        switch = against_second / (against_second - against_first)
        before = int(against_second > against_first)
        corners = list(dict.fromkeys([(before, 0), (before, switch), (1 - before, switch), (1 - before, 1)]))
    return np.array(corners, float)
