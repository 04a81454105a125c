"""The one-turn game: a turn that stands alone, paid in segments."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from wurmeln_theory.errors import one_of
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.rules import FACES, Option, Rules
from wurmeln_theory.text.games import one_turn_title, seat_name
from wurmeln_theory.track.state import State, States

PAYOFFS = ("advance", "lead")


def one_turn_game(
    rules: Rules, payoff: str = "advance", locks: Sequence[object] | None = None
) -> NormalFormGame:
    """One turn as a game of its own, paid in segments. A lone X takes the highest free number.

    Parameters
    ----------
    rules : Rules
        The number of players and the faces. The length of the race plays no part.
    payoff : {"advance", "lead"}, optional
        The segments that a worm moves, or that less the mean of the others'.
    locks : list, optional
        Each seat's lock, as in ``("7", None)``. By default nobody is locked.

    Returns
    -------
    NormalFormGame
        Its actions are the faces that each seat may bid.

    Examples
    --------
    >>> game = wt.one_turn_game(wt.Rules(players=2), locks=("7", None))
    >>> game.actions[0]
    ('3', '4', '5', '6', 'X')
    >>> game.to_frame().loc["4", "6"].tolist()
    [4.0, 6.0]
    """
    one_of("payoff", payoff, PAYOFFS)
    held = States.of(State((1,) * rules.players, locks)).check(rules).locks[0]
    moved = _segments_moved(replace(rules, length=1))
    if payoff == "lead":
        moved = moved - (moved.sum(axis=0) - moved) / (rules.players - 1)
    return bidding_game(rules, moved, held, one_turn_title(payoff))


@cache
def _segments_moved(rules: Rules) -> np.ndarray:
    moved = np.zeros((rules.players, *[len(FACES)] * rules.players))
    for bids in product(rules.faces, repeat=rules.players):
        reveal = rules.reveal(bids)
        for move in rules.moves(reveal, Option(max(reveal.free, default=0))):
            moved[move.seat, *bids] = move.segments
    return moved


def bidding_game(rules: Rules, payoffs: np.ndarray, locks: Iterable[int], title: str) -> NormalFormGame:
    """Cut `payoffs` [seat, face of 0, face of 1, ...] down to the legal bids, and label them."""
    legal = [rules.legal_faces(lock) for lock in locks]
    return NormalFormGame(
        payoffs[np.ix_(range(rules.players), *legal)],
        actions=[[FACES[face] for face in faces] for faces in legal],
        players=[seat_name(seat) for seat in range(rules.players)],
        title=title,
    )


def over_all_faces(mix: Iterable[float], bids: Iterable[str]) -> np.ndarray:
    """A mix over a game's legal `bids` as six numbers, with 0 for the faces that are not among them."""
    chances = dict(zip(bids, mix, strict=True))
    return np.array([chances.get(face, 0.0) for face in FACES])
