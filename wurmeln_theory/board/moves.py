"""The moves of one turn on many boards at once, place by place in the order of the bids."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory.board.batch import move_all, swing_all
from wurmeln_theory.board.geometry import SEGMENTS
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.steering import Steering
from wurmeln_theory.rules import NOBODY


class Step(NamedTuple):
    """One worm's move on each of some boards."""

    rows: np.ndarray  # which boards
    seats: np.ndarray
    segments: np.ndarray
    swings: np.ndarray  # [board, (pivot, degrees)]; the degrees are NaN where the mover could not swing
    aims: np.ndarray
    before: np.ndarray  # the boards' cells
    swung: np.ndarray
    after: np.ndarray
    won: np.ndarray


def make_moves(
    layout: Layout,
    cells: np.ndarray,
    moves: np.ndarray,
    swingers: np.ndarray,
    steerings: Sequence[Steering],
) -> Iterator[Step]:
    """Move the worms in `cells`, and yield each step. A board on which a worm has won is left as it is.

    `moves` is by [board, place in the order, (seat, segments, shift asked for in segments)]. `swingers` has
    the seat on each board that may swing the line, and `steerings` has one for each seat.
    """
    racing = np.ones(len(cells), bool)
    for place in range(moves.shape[1]):
        rows = np.flatnonzero(racing & (moves[:, place, 0] != NOBODY))
        if not len(rows):
            return
        move = moves[rows, place].astype(np.int64)
        seats, segments, _ = move.T
        before = cells[rows]

        may_swing = swingers[rows] == seats
        swings = np.zeros((len(rows), 2))
        for seat, steering in enumerate(steerings):
            own = may_swing & (seats == seat)
            swings[own] = steering.all_swings(layout, before[own], move[own])
        swung = before.copy()
        swing_all(swung, layout.limits, swings)
        swings[~may_swing, 1] = np.nan

        aims = np.zeros((len(rows), SEGMENTS), complex)
        for seat, steering in enumerate(steerings):
            own = seats == seat
            aims[own] = steering.all_aims(layout, swung[own], move[own])
        after = swung.copy()
        won = np.zeros(len(rows), bool)
        move_all(after, layout.limits, move, aims, won)

        cells[rows] = after
        racing[rows] = ~won
        yield Step(rows, seats, segments, swings, aims, before, swung, after, won)
