"""The one-turn game: a turn that stands alone, paid in segments."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice, product

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError, one_of, whole_number
from wurmeln_theory.games.checks import MAX_ACTIONS, check_size, real_array
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.rules import FACES, Rules, X
from wurmeln_theory.text.games import one_turn_title, seat_name
from wurmeln_theory.track.state import State, States

PAYOFFS = ("advance", "lead")
MAX_FACE = 1_000_000

Payoff = Callable[[np.ndarray, tuple[str, ...]], ArrayLike]


def one_turn_game(
    rules: Rules,
    payoff: str | Payoff = "advance",
    locks: Sequence[object] | None = None,
    faces: Iterable[int | str] | None = None,
) -> NormalFormGame:
    """One turn as a game of its own, paid in segments. A lone X takes the highest free number.

    Parameters
    ----------
    rules : Rules
        The number of players and the faces. The length of the race plays no part.
    payoff : {"advance", "lead"} or callable, optional
        The segments that a worm moves, or that less the mean of the others'. Or ``payoff(moved, bids)``, which is
        given an array of each seat's segments and a tuple of their bids as text, and returns each seat's payoff.
    locks : list, optional
        Each seat's lock, as in ``("7", None)``. By default nobody is locked.
    faces : list, optional
        Other dice: whole numbers from 1 up, with or without "X". They cannot be combined with `locks`.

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
    >>> cubed = wt.one_turn_game(wt.Rules(players=2), lambda moved, bids: moved**3, faces=[1, 2, "X"])
    >>> cubed.to_frame().loc["1", "X"].tolist()
    [1.0, 8.0]
    """
    if not callable(payoff):
        one_of("payoff", payoff, PAYOFFS)
    if faces is None:
        held = States.of(State((1,) * rules.players, locks)).check(rules).locks[0]
        actions = tuple(tuple(FACES[face] for face in rules.legal_faces(lock)) for lock in held)
    elif locks is None:
        actions = (_checked_faces(faces),) * rules.players
        check_size([len(own) for own in actions])
    else:
        raise WurmelnError("locks go with the dice of the rules: give either locks or faces")
    dice = tuple(FACES[face] for face in rules.faces) if faces is None else actions[0]
    moved = _segments_moved(actions, dice)
    seats = [seat_name(seat) for seat in range(rules.players)]
    if callable(payoff):
        return NormalFormGame(_paid(payoff, moved, actions), actions, seats, one_turn_title("own"))
    if payoff == "lead":
        moved = moved - (moved.sum(axis=0) - moved) / (rules.players - 1)
    return NormalFormGame(moved, actions, seats, one_turn_title(payoff))


def _checked_faces(faces: Iterable[int | str]) -> tuple[str, ...]:
    """The labels of a user's faces."""
    if not np.iterable(faces):
        raise WurmelnError(f'faces must be a list such as [1, 2, 3, "X"], not {faces!r}')
    labels = []
    for face in islice(faces, MAX_ACTIONS + 1):
        label = str(face).strip().upper()
        if label != FACES[X]:
            number = int(label) if label.isdecimal() else face
            label = str(whole_number("a face other than X", number, 1, MAX_FACE))
        if label in labels:
            raise WurmelnError(f"the face {label} is given twice")
        labels.append(label)
    return tuple(labels)


@lru_cache(maxsize=32)
def _segments_moved(actions: tuple[tuple[str, ...], ...], dice: tuple[str, ...]) -> np.ndarray:
    """By [seat, bid of 0, bid of 1, ...]. `Rules.reveal` knows only the printed faces, and this takes any `dice`."""
    highest_first = sorted((face for face in dice if face != FACES[X]), key=int, reverse=True)

    def segments(bid: str, bids: tuple[str, ...]) -> int:
        if bids.count(bid) > 1:
            return 0
        if bid == FACES[X]:
            return next((int(face) for face in highest_first if face not in bids), 0)
        return int(bid)

    moved = [[segments(bid, bids) for bid in bids] for bids in product(*actions)]
    return np.array(moved, float).T.reshape(len(actions), *map(len, actions))


def _paid(payoff: Payoff, moved: np.ndarray, actions: tuple[tuple[str, ...], ...]) -> np.ndarray:
    """What a user's function pays for each profile, in the shape of `moved`."""
    players = len(actions)
    rows = []
    for segments, bids in zip(moved.reshape(players, -1).T.copy(), product(*actions), strict=True):
        row = real_array("the payoffs", payoff(segments, bids))
        if row.shape != (players,):
            raise WurmelnError(
                f"payoff must return {players} numbers, one for each seat, for the bids {bids}"
            )
        rows.append(row.copy())
    return np.transpose(rows).reshape(moved.shape)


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
